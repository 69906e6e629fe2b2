//! A book as PDF, with the glyphs that it uses embedded. The same book gives the same bytes.

use std::collections::BTreeMap;

use pdf_writer::types::{LineCapStyle, LineJoinStyle, PageLayout};
use pdf_writer::{Content, Filter, Pdf, Rect, Ref, Str, TextStr};

use super::embedding::{GLYPH_UNITS, Subset, compress, resource_name};
use crate::render::book::page::{Mark, Page, Point, Stroke, Text};
use crate::render::book::shaping::FontId;
use crate::render::book::{Book, BookError};

pub(in crate::render::book) fn pdf(
    book: &Book,
    pages: impl Iterator<Item = Page>,
) -> Result<Vec<u8>, BookError> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info] = [(); 3].map(|()| next.bump());
    let (mut subsets, mut kids) = (BTreeMap::new(), Vec::new());
    for page in pages {
        let (id, content) = (next.bump(), next.bump());
        let trim = Rect::new(0.0, 0.0, page.paper.width, page.paper.height);
        pdf.page(id).parent(tree).media_box(trim).trim_box(trim).contents(content);
        let canvas =
            Canvas { content: Content::new(), height: page.paper.height, subsets: &mut subsets };
        pdf.stream(content, &compress(&canvas.draw(&page.marks))).filter(Filter::FlateDecode);
        kids.push(id);
    }
    let mut fonts = Vec::new();
    for (&id, subset) in &subsets {
        fonts.push((resource_name(id), subset.embed(book.fonts.get(id), &mut pdf, &mut next)?));
    }
    // The pages inherit their resources from the tree.
    pdf.pages(tree).count(kids.len() as i32).kids(kids).resources().fonts().pairs(fonts);
    let spreads =
        if book.outline.is_some() { PageLayout::TwoPageRight } else { PageLayout::SinglePage };
    pdf.catalog(catalog).pages(tree).page_layout(spreads);
    let mut about = pdf.document_info(info);
    about.title(TextStr(book.design.name())).producer(TextStr("nonetto"));
    if let Some(author) = book.outline.as_ref().and_then(|outline| outline.author.as_deref()) {
        about.author(TextStr(author));
    }
    drop(about);
    Ok(pdf.finish())
}

/// A hundredth of a point is finer than any press.
fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// The contents of one page.
struct Canvas<'a> {
    content: Content,
    height: f32,
    subsets: &'a mut BTreeMap<FontId, Subset>,
}

impl Canvas<'_> {
    fn draw(mut self, marks: &[Mark]) -> Vec<u8> {
        self.content.set_line_join(LineJoinStyle::RoundJoin);
        for mark in marks {
            match mark {
                Mark::Stroke(stroke) if stroke.paths.is_empty() => {}
                Mark::Stroke(stroke) => self.stroke(stroke),
                Mark::Area { outlines, ink } => {
                    self.content.set_fill_gray(round(1.0 - ink));
                    self.trace(outlines).fill_nonzero();
                }
                Mark::Text(text) => self.show(text),
            }
        }
        self.content.finish().to_vec()
    }

    /// PDF's y runs upwards.
    fn placed(&self, [x, y]: Point) -> Point {
        [round(x), round(self.height - y)]
    }

    fn trace(&mut self, paths: &[Vec<Point>]) -> &mut Content {
        for (at, &point) in paths.iter().flat_map(|points| points.iter().enumerate()) {
            let ([x, y], go) =
                (self.placed(point), if at == 0 { Content::move_to } else { Content::line_to });
            go(&mut self.content, x, y);
        }
        &mut self.content
    }

    fn stroke(&mut self, Stroke { paths, width, ink, is_round, dashes }: &Stroke) {
        let cap =
            if *is_round { LineCapStyle::RoundCap } else { LineCapStyle::ProjectingSquareCap };
        self.content
            .set_line_cap(cap)
            .set_line_width(round(*width))
            .set_stroke_gray(round(1.0 - ink));
        self.content.set_dash_pattern(dashes.iter().flatten().copied().map(round), 0.0);
        self.trace(paths).stroke();
    }

    fn show(&mut self, text: &Text) {
        let ([left, baseline], size) = (text.origin(), text.size);
        self.content.set_fill_gray(round(1.0 - text.ink));
        for run in text.line.glyphs.chunk_by(|a, b| (a.font, a.at[1]) == (b.font, b.at[1])) {
            let (font, [mut pen, rise]) = (run[0].font, run[0].at);
            let [x, y] = self.placed([left + size * pen, baseline - size * rise]);
            let subset = self.subsets.entry(font).or_default();
            self.content.begin_text().set_font(resource_name(font), round(size)).next_line(x, y);
            let mut operation = self.content.show_positioned();
            let mut items = operation.items();
            for glyph in run {
                let shift = round((pen - glyph.at[0]) * GLYPH_UNITS);
                if shift != 0.0 {
                    items.adjust(shift);
                }
                items.show(Str(&subset.number(glyph, &text.line.text).to_be_bytes()));
                pen = glyph.at[0] + glyph.advance;
            }
            drop(items);
            drop(operation);
            self.content.end_text();
        }
    }
}
