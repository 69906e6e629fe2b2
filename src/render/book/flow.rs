//! Text that flows down a page, and on to the next.

use super::geometry::{Geometry, LEADING, PageNumber, Rect};
use super::minimums::THINNEST_LINE;
use super::page::{Anchor, BLACK, Mark};
use super::paragraph::Paragraph;
use super::shaping::Style;

/// A part of a text, which is one line long until it is set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Paragraph(String),
    Item(String),
    Subheading(String),
}

/// An empty line ends a paragraph, and a line that starts with `- ` is an item of a list.
pub(super) fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut is_open) = (Vec::new(), false);
    for line in text.lines().map(str::trim) {
        match (line.strip_prefix("- "), blocks.last_mut()) {
            _ if line.is_empty() => {}
            (Some(item), _) => blocks.push(Block::Item(item.to_owned())),
            (_, Some(Block::Paragraph(text) | Block::Item(text))) if is_open => {
                let is_unspaced =
                    text.ends_with(is_ideographic) && line.starts_with(is_ideographic);
                text.extend([if is_unspaced { "" } else { " " }, line]);
            }
            _ => blocks.push(Block::Paragraph(line.to_owned())),
        }
        is_open = !line.is_empty();
    }
    blocks
}

/// Chinese and Japanese, with their punctuation, have no spaces that a line break could stand for.
fn is_ideographic(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff9f}')
}

/// Consecutive pages, which are filled from the top.
pub(super) struct Flow<'a> {
    geometry: Geometry<'a>,
    first: PageNumber,
    /// The marks of each. There is at least one.
    pages: Vec<Vec<Mark>>,
    /// How much of the last one's body is used.
    used: f32,
}

impl<'a> Flow<'a> {
    pub(super) fn new(geometry: Geometry<'a>, first: PageNumber) -> Self {
        Self { geometry, first, pages: vec![Vec::new()], used: 0.0 }
    }

    /// The type of running text.
    pub(super) fn text_size(geometry: Geometry) -> f32 {
        match geometry.design.is_large_print {
            true => geometry.type_size(1.125),
            false => geometry.type_size(1.0).max(10.0),
        }
    }

    pub(super) fn finish(self) -> Vec<Vec<Mark>> {
        self.pages
    }

    /// The room that is left on the last page.
    pub(super) fn room(&self) -> Rect {
        self.geometry.body(self.first + self.pages.len() - 1).without_top(self.used)
    }

    pub(super) fn skip(&mut self, height: f32) {
        self.used += height;
    }

    /// Starts a page, unless this one has so much room or is still empty.
    fn need(&mut self, height: f32) {
        if self.room().height < height {
            if self.pages.last().is_some_and(|marks| !marks.is_empty()) {
                self.pages.push(Vec::new());
            }
            self.used = 0.0;
        }
    }

    fn add(&mut self, mark: Mark) {
        let last = self.pages.len() - 1;
        self.pages[last].push(mark);
    }

    /// Takes the room for a line, and gives its baseline.
    fn next_line(&mut self, size: f32) -> f32 {
        self.need(LEADING * size);
        let baseline = self.room().top + size;
        self.skip(LEADING * size);
        baseline
    }

    /// Sets a line so far in from one side, or in the middle.
    fn put(
        &mut self,
        line: &str,
        style: Style,
        size: f32,
        y: f32,
        (anchor, indent): (Anchor, f32),
    ) {
        let x = match anchor {
            Anchor::Left => self.room().left + indent,
            Anchor::Middle => self.room().middle(),
            Anchor::Right => self.room().right() - indent,
        };
        self.add(Mark::Text(self.geometry.text(line, style, size, [x, y], anchor)));
    }

    /// It shrinks as far as it may to keep its words whole, and to take about three lines at most.
    pub(super) fn centred(&mut self, text: &str, style: Style, largest: f32) {
        let (fonts, width) = (self.geometry.fonts, self.room().width);
        let paragraph = Paragraph::new(text, style, fonts);
        let needed = paragraph.widest_word().max(fonts.line(text, style).width / 2.5);
        let size = (0.99 * width / needed).clamp(self.geometry.least_type(), largest);
        for line in paragraph.lines(width / size) {
            let y = self.next_line(size);
            self.put(&line, style, size, y, (Anchor::Middle, 0.0));
        }
    }

    /// A short line across the middle, with so much room above it and below.
    pub(super) fn divider(&mut self, gap: f32) {
        self.need(2.0 * gap);
        let room = self.room().without_top(gap);
        let path = [-1.0, 1.0].map(|side| [room.middle() + side * room.width / 8.0, room.top]);
        self.add(Mark::lines(vec![path.into()], 1.6 * THINNEST_LINE, BLACK));
        self.skip(2.0 * gap);
    }

    /// It starts at the side that its script does. A bullet hangs before its first line.
    pub(super) fn paragraph(&mut self, text: &str, style: Style, size: f32, has_bullet: bool) {
        let paragraph = Paragraph::new(text, style, self.geometry.fonts);
        let side = if paragraph.is_from_right { Anchor::Right } else { Anchor::Left };
        let indent = if has_bullet { 1.2 * size } else { 0.0 };
        let lines = paragraph.lines((self.room().width - indent) / size);
        for (at, line) in lines.iter().enumerate() {
            // Neither its first line nor its last stands alone on a page.
            if at == 0 && lines.len() > 1 || at + 2 == lines.len() {
                self.need(2.0 * LEADING * size);
            }
            let y = self.next_line(size);
            if at == 0 && has_bullet {
                self.put("•", style, size, y, (side, 0.0));
            }
            self.put(line, style, size, y, (side, indent));
        }
    }

    pub(super) fn blocks(&mut self, blocks: &[Block]) {
        let size = Self::text_size(self.geometry);
        for block in blocks {
            match block {
                Block::Paragraph(text) => self.paragraph(text, Style::Regular, size, false),
                Block::Item(text) => self.paragraph(text, Style::Regular, size, true),
                Block::Subheading(text) => {
                    self.skip(0.6 * size);
                    self.need(4.0 * LEADING * size);
                    self.paragraph(text, Style::Bold, size, false);
                }
            }
            self.skip(0.6 * size);
        }
    }

    /// A line of the contents, with dots that lead to its page.
    pub(super) fn listed(&mut self, title: &str, page: PageNumber) {
        let (fonts, size) = (self.geometry.fonts, Self::text_size(self.geometry));
        let paragraph = Paragraph::new(title, Style::Regular, fonts);
        let (side, other_side) = match paragraph.is_from_right {
            true => (Anchor::Right, Anchor::Left),
            false => (Anchor::Left, Anchor::Right),
        };
        // The number has this room whatever it is, so the contents' length does not depend on it.
        let (indent, mut last) = (3.2 * size, None);
        let room = (self.room().width - indent) / size;
        for line in paragraph.lines(room) {
            let y = self.next_line(size);
            self.put(&line, Style::Regular, size, y, (side, 0.0));
            last = Some((y, fonts.line(&line, Style::Regular).width));
        }
        if let Some((y, width)) = last {
            let dots = ((room - width - 0.3) / fonts.line(" .", Style::Digit).width) as usize;
            if dots > 0 {
                self.put(&vec!["."; dots].join(" "), Style::Digit, size, y, (other_side, indent));
            }
            self.put(&page.to_string(), Style::Digit, size, y, (other_side, 0.0));
        }
        self.skip(0.7 * size);
    }
}
