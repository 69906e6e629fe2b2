//! Text as the outlines of its glyphs, for the formats that carry no font.

use rustybuzz::ttf_parser::{Face, OutlineBuilder};
use tiny_skia::{Path, PathBuilder};

use crate::render::book::page::{Point, Text};
use crate::render::book::shaping::{FontId, Fonts};

pub(super) struct Outlines<'a> {
    /// In the order of [`FontId`].
    faces: [Face<'a>; 4],
}

impl<'a> Outlines<'a> {
    pub(super) fn new(fonts: &'a Fonts) -> Self {
        let ids = [FontId::Regular, FontId::Bold, FontId::OwnRegular, FontId::OwnBold];
        Self { faces: ids.map(|id| fonts.get(id).face()) }
    }

    /// In points from the page's top left corner. `None` if the text has no ink.
    pub(super) fn of(&self, text: &Text) -> Option<Path> {
        let (mut path, [x, y]) = (PathBuilder::new(), text.origin());
        for glyph in &text.line.glyphs {
            let face = &self.faces[glyph.font as usize];
            let origin = [x + text.size * glyph.at[0], y - text.size * glyph.at[1]];
            let unit = text.size / f32::from(face.units_per_em());
            face.outline_glyph(glyph.id, &mut Pen { path: &mut path, origin, unit });
        }
        path.finish()
    }
}

/// Takes a glyph's points, whose y runs upwards, to their place on the page.
struct Pen<'a> {
    path: &'a mut PathBuilder,
    origin: Point,
    unit: f32,
}

impl Pen<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        [self.origin[0] + x * self.unit, self.origin[1] - y * self.unit]
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2], [x, y]) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
