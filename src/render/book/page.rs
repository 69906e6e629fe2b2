//! A page as marks, in points from its top left corner.

use std::sync::Arc;

use super::Paper;
use super::shaping::Line;

pub(super) type Point = [f32; 2];

/// How dark a mark is, from 0 for white to 1 for black. Grey alone keeps a print run to one ink.
pub(super) type Ink = f32;

pub(super) const BLACK: Ink = 1.0;

pub(super) struct Page {
    pub(super) paper: Paper,
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone)]
pub(super) enum Mark {
    Stroke(Stroke),
    /// Filled polygons. One that runs the other way round is a hole.
    Area {
        outlines: Vec<Vec<Point>>,
        ink: Ink,
    },
    Text(Text),
}

#[derive(Clone)]
pub(super) struct Stroke {
    pub(super) paths: Vec<Vec<Point>>,
    pub(super) width: f32,
    pub(super) ink: Ink,
    /// Whether its ends are round rather than square. Its corners always are.
    pub(super) is_round: bool,
    /// The lengths of a dash and of a gap.
    pub(super) dashes: Option<[f32; 2]>,
}

impl Mark {
    /// Solid strokes with square ends.
    pub(super) fn lines(paths: Vec<Vec<Point>>, width: f32, ink: Ink) -> Self {
        Self::Stroke(Stroke { paths, width, ink, is_round: false, dashes: None })
    }
}

/// One line of text.
#[derive(Clone)]
pub(super) struct Text {
    pub(super) line: Arc<Line>,
    pub(super) size: f32,
    pub(super) ink: Ink,
    /// Where its anchor stands on its baseline.
    pub(super) at: Point,
    pub(super) anchor: Anchor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    Left,
    Middle,
    Right,
}

impl Text {
    pub(super) fn new(line: Arc<Line>, size: f32, at: Point, anchor: Anchor) -> Self {
        Self { line, size, ink: BLACK, at, anchor }
    }

    pub(super) fn width(&self) -> f32 {
        self.size * self.line.width
    }

    /// The left end of its baseline.
    pub(super) fn origin(&self) -> Point {
        let before = match self.anchor {
            Anchor::Left => 0.0,
            Anchor::Middle => self.width() / 2.0,
            Anchor::Right => self.width(),
        };
        [self.at[0] - before, self.at[1]]
    }

    /// Makes it smaller, if it is wider than the room.
    pub(super) fn within(self, room: f32) -> Self {
        Self { size: self.size.min(room / self.line.width), ..self }
    }
}
