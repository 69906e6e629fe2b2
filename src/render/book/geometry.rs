//! A book's margins and sizes of type, and its pages' headings and numbers.

use super::minimums::{SMALLEST_LARGE_TYPE, SMALLEST_TYPE, THINNEST_LINE, least_gutter};
use super::page::{Anchor, BLACK, Ink, Mark, Point, Text};
use super::paper::INCH;
use super::paragraph::Paragraph;
use super::shaping::{Fonts, Style};
use super::{Book, Design, Length};

/// Half of the thickest line around a grid, and more than any letter overhangs. With it, no ink is in a margin.
const OVERHANG: f32 = 2.5;
const DARK_GREY: Ink = 0.68;
/// The distance of the lines of a text, in sizes of their type.
pub(super) const LEADING: f32 = 1.35;

/// A page's number, from 1. Odd ones are on the right.
pub(super) type PageNumber = usize;

pub(super) fn is_on_right(page: PageNumber) -> bool {
    page % 2 == 1
}

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Rect {
    pub(super) fn right(self) -> f32 {
        self.left + self.width
    }

    pub(super) fn middle(self) -> f32 {
        self.left + self.width / 2.0
    }

    pub(super) fn without_top(self, height: f32) -> Self {
        Self { top: self.top + height, height: self.height - height, ..self }
    }
}

/// The measures that all the pages of a book share.
#[derive(Clone, Copy)]
pub(super) struct Geometry<'a> {
    pub(super) design: &'a Design,
    pub(super) fonts: &'a Fonts,
    pub(super) is_bound: bool,
    margin: f32,
    pub(super) gutter: f32,
}

/// The top of a page of grids.
#[derive(Clone, Copy)]
pub(super) struct Heading<'a> {
    pub(super) title: Option<&'a str>,
    /// At the other end of the line.
    pub(super) aside: Option<&'a str>,
}

impl<'a> Geometry<'a> {
    /// For a book of so many pages.
    pub(super) fn of(book: &'a Book, pages: usize) -> Self {
        let (design, is_bound) = (&book.design, book.outline.is_some());
        let usual = (0.08 * design.paper.width.min(design.paper.height)).max(INCH / 2.0);
        let margin = design.margin.map_or(usual, |Length(given)| given);
        let gutter = match design.gutter {
            Some(Length(given)) => given,
            // At the printers' very limit, a pencil could not reach the nearest cells.
            None if is_bound => margin.max(least_gutter(pages)) + INCH / 8.0,
            None if design.margin.is_some() => margin,
            None => margin.max(least_gutter(pages)),
        };
        Self { design, fonts: &book.fonts, is_bound, margin, gutter }
    }

    pub(super) fn least_type(self) -> f32 {
        if self.design.is_large_print { SMALLEST_LARGE_TYPE } else { SMALLEST_TYPE }
    }

    /// A share of the size of a puzzle's number. Type grows with the page, within the sizes that read well.
    pub(super) fn type_size(self, share: f32) -> f32 {
        let side = self.design.paper.width.min(self.design.paper.height);
        (share * (side / 52.0).clamp(self.least_type(), 24.0)).max(self.least_type())
    }

    pub(super) fn text(
        self,
        text: &str,
        style: Style,
        size: f32,
        at: Point,
        anchor: Anchor,
    ) -> Text {
        Text::new(self.fonts.line(text, style), size, at, anchor)
    }

    /// Makes a side remark grey, except in large print, whose readers need all the contrast.
    pub(super) fn muted(self, text: Text) -> Text {
        Text { ink: if self.design.is_large_print { BLACK } else { DARK_GREY }, ..text }
    }

    /// What the margins and the page number leave.
    pub(super) fn body(self, page: PageNumber) -> Rect {
        let Design { paper, has_page_numbers, .. } = *self.design;
        let foot = if has_page_numbers { 2.0 * self.type_size(1.0) } else { OVERHANG };
        Rect {
            left: OVERHANG + if is_on_right(page) { self.gutter } else { self.margin },
            top: self.margin,
            width: paper.width - self.margin - self.gutter - 2.0 * OVERHANG,
            height: paper.height - 2.0 * self.margin - foot,
        }
    }

    /// The heading's marks, and the room that is left under it.
    pub(super) fn headed(self, page: PageNumber, heading: Heading) -> (Vec<Mark>, Rect) {
        let (body, unit) = (self.body(page), self.type_size(1.0));
        let Some(title) = heading.title else { return (Vec::new(), body) };
        // A bound book has a small running head at the outer edge, and a sheet has a bold title.
        let (style, largest, gap) = match self.is_bound {
            true => (Style::Regular, unit, unit),
            false => (Style::Bold, 1.45 * unit, 1.5 * unit),
        };
        let ends = [(body.left, Anchor::Left), (body.right(), Anchor::Right)];
        let is_turned = self.is_bound && is_on_right(page);
        let [(x, anchor), (other_x, other_anchor)] =
            if is_turned { [ends[1], ends[0]] } else { ends };
        let mut y = body.top + 1.2 * unit;
        let aside = heading.aside.map(|aside| {
            let text = self.text(aside, Style::Regular, unit, [other_x, y], other_anchor);
            self.muted(text).within(body.width / 2.0)
        });
        let room = body.width - aside.as_ref().map_or(0.0, |aside| aside.width() + unit);
        let mut marks: Vec<Mark> = aside.map(Mark::Text).into_iter().collect();
        // A long title shrinks as far as it may, and then takes more lines, unless the page is too small for them.
        let fitting = 0.99 * room / self.fonts.line(title, style).width;
        let mut size = fitting.clamp(self.least_type(), largest);
        let mut lines = Paragraph::new(title, style, self.fonts).lines(room / size);
        if lines.len() > 1 && lines.len() as f32 * LEADING * size > body.height / 6.0 {
            (size, lines) = (fitting, vec![title.to_owned()]);
        }
        for line in lines {
            marks.push(Mark::Text(self.text(&line, style, size, [x, y], anchor)));
            y += LEADING * size;
        }
        let rule = y - LEADING * size + 0.7 * unit;
        let path = vec![[body.left, rule], [body.right(), rule]];
        marks.push(Mark::lines(vec![path], THINNEST_LINE, BLACK));
        (marks, body.without_top(rule + gap - body.top))
    }

    pub(super) fn page_number(self, page: PageNumber) -> Option<Mark> {
        let (body, size) = (self.body(page), self.type_size(if self.is_bound { 1.0 } else { 0.8 }));
        let (x, anchor) = match (self.is_bound, is_on_right(page)) {
            (false, _) => (body.middle(), Anchor::Middle),
            (true, true) => (body.right(), Anchor::Right),
            (true, false) => (body.left, Anchor::Left),
        };
        // Round digits dip a little under their baseline.
        let y = self.design.paper.height - self.margin - 0.05 * size;
        let number = self.text(&page.to_string(), Style::Digit, size, [x, y], anchor);
        self.design.has_page_numbers.then_some(Mark::Text(number))
    }
}
