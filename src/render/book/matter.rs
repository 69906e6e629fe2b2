//! The pages without grids: the title, the copyright, the contents and texts.

use super::Outline;
use super::flow::{Block, Flow};
use super::geometry::{Geometry, LEADING, PageNumber};
use super::page::Mark;
use super::paragraph::Paragraph;
use super::shaping::Style;

/// The marks of consecutive pages.
pub(super) type Pages = Vec<Vec<Mark>>;

/// The subtitle of loose sheets.
pub(super) fn summary(count: usize, has_answers: bool) -> String {
    let plural = if count == 1 { "" } else { "s" };
    let answers = if has_answers { format!(" with answer{plural}") } else { String::new() };
    format!("{count} puzzle{plural}{answers}")
}

pub(super) fn title_page(geometry: Geometry, outline: &Outline) -> Pages {
    let (mut flow, size) = (Flow::new(geometry, 1), Flow::text_size(geometry));
    let scale = if geometry.design.is_large_print { 2.0 } else { 2.8 };
    flow.skip(0.25 * flow.room().height);
    flow.centred(geometry.design.name(), Style::Bold, scale * size);
    flow.divider(1.5 * size);
    if let Some(subtitle) = &outline.subtitle {
        flow.centred(subtitle, Style::Regular, 1.3 * size);
    }
    if let Some(author) = &outline.author {
        flow.skip(0.4 * flow.room().height);
        flow.centred(author, Style::Regular, 1.3 * size);
    }
    flow.finish()
}

/// It stands at the foot of its page, if it fits one.
pub(super) fn copyright(geometry: Geometry, page: PageNumber, text: &str) -> Pages {
    let (mut flow, size) = (Flow::new(geometry, page), geometry.type_size(0.9));
    let room = flow.room();
    let line_count =
        |line| Paragraph::new(line, Style::Regular, geometry.fonts).lines(room.width / size).len();
    let lines: usize = text.lines().map(|line| line_count(line).max(1)).sum();
    flow.skip((room.height - (lines + 1) as f32 * LEADING * size).max(0.0));
    for line in text.lines() {
        match line {
            "" => flow.skip(LEADING * size),
            _ => flow.paragraph(line, Style::Regular, size, false),
        }
    }
    flow.finish()
}

pub(super) fn contents(
    geometry: Geometry,
    page: PageNumber,
    listed: &[(&str, PageNumber)],
) -> Pages {
    let mut flow = titled(geometry, page, &geometry.design.words.contents, 0.04);
    listed.iter().for_each(|&(title, page)| flow.listed(title, page));
    flow.finish()
}

pub(super) fn text(geometry: Geometry, page: PageNumber, title: &str, blocks: &[Block]) -> Pages {
    let mut flow = titled(geometry, page, title, 0.04);
    flow.blocks(blocks);
    flow.finish()
}

/// The first page of a chapter, with the numbers of its puzzles; or of the answers.
pub(super) fn opening(
    geometry: Geometry,
    page: PageNumber,
    title: &str,
    numbers: &str,
    blocks: &[Block],
) -> Pages {
    let (mut flow, size) = (titled(geometry, page, title, 0.25), Flow::text_size(geometry));
    flow.centred(numbers, Style::Digit, 1.3 * size);
    flow.skip(2.0 * size);
    flow.blocks(blocks);
    flow.finish()
}

/// The title stands so far down the page, as a share of its height.
fn titled<'a>(geometry: Geometry<'a>, page: PageNumber, title: &str, drop: f32) -> Flow<'a> {
    let (mut flow, size) = (Flow::new(geometry, page), Flow::text_size(geometry));
    flow.skip(drop * flow.room().height);
    flow.centred(title, Style::Bold, size * if geometry.design.is_large_print { 1.6 } else { 2.0 });
    flow.divider(1.2 * size);
    flow
}
