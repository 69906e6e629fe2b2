//! What every renderer paints for a variant, without knowing any rule.

use serde::Serialize;

/// An x and a y from the grid's top left corner. Like every length here, they are in hundredths of a cell.
pub(crate) type Point = [i32; 2];

pub(crate) const CELL: i32 = 100;
/// That of the lines around boxes and regions. Those of cages are thinner.
pub(crate) const WALL_WIDTH: i32 = 6;

/// A variant's empty grid, and its rules in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Drawn"))]
pub(crate) struct Diagram {
    /// In the order of painting, with the grid's own lines. Lengths are in hundredths of a cell.
    pub(crate) figures: Vec<Figure>,
    /// So many of them lie under any highlighting of cells. The others are small, and would be lost there.
    pub(crate) background: usize,
    /// The room that clues take above and to the left of the grid, and below and to the right.
    pub(crate) margins: [i32; 2],
    /// The room that pencil marks must leave at the top of a cell, and at its other sides.
    pub(crate) padding: [i32; 2],
    /// All that a player must be told beside the figures.
    pub(crate) sentences: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Figure {
    /// Its ends and corners are round, so one from a point to itself is a disc. Unless the gap is
    /// 0, it has dashes.
    Stroke { points: Vec<Point>, width: i32, dash: i32, gap: i32, tone: Tone },
    /// Filled polygons. One that runs the other way round is a hole.
    Area { outlines: Vec<Vec<Point>>, tone: Tone },
    /// The point is its middle.
    Text { text: String, at: Point, size: i32, tone: Tone },
}

/// From the paper's colour to the ink's. A hue is as dark as `Grey`, and never carries a meaning alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Tone {
    Paper,
    Faint,
    Pale,
    Grey,
    Dark,
    Ink,
    /// These two stay as they are on dark paper, as a dot is known by its colour.
    White,
    Black,
    Green,
    Purple,
    Blue,
    Yellow,
    Orange,
    Teal,
    Pink,
}

impl Figure {
    pub(crate) fn tone(&self) -> Tone {
        let (Self::Stroke { tone, .. } | Self::Area { tone, .. } | Self::Text { tone, .. }) = self;
        *tone
    }

    pub(crate) fn stroke(points: &[Point], width: i32, tone: Tone) -> Self {
        Self::dashed(points, width, [0, 0], tone)
    }

    pub(crate) fn dashed(points: &[Point], width: i32, [dash, gap]: [i32; 2], tone: Tone) -> Self {
        let points = if points.len() == 1 { points.repeat(2) } else { points.to_vec() };
        Self::Stroke { points, width, dash, gap, tone }
    }

    pub(crate) fn text(text: &str, at: Point, size: i32, tone: Tone) -> Self {
        Self::Text { text: text.to_owned(), at, size, tone }
    }

    pub(crate) fn rectangle(centre: Point, width: i32, height: i32, tone: Tone) -> Self {
        let ([x, y], across, down) = (centre, width / 2, height / 2);
        let (left, right) = (x - across, x + across);
        let points = vec![[left, y - down], [right, y - down], [right, y + down], [left, y + down]];
        Self::Area { outlines: vec![points], tone }
    }

    /// An arrow's head, which points away from `tail`.
    pub(crate) fn chevron(tip: Point, tail: Point, [length, spread]: [i32; 2], tone: Tone) -> Self {
        let [left, right] = [spread, -spread].map(|aside| moved(tip, tail, length, aside));
        Self::stroke(&[left, tip, right], 4, tone)
    }
}

/// Goes so far towards another point, and then so far to the left.
pub(crate) fn moved(from: Point, towards: Point, ahead: i32, aside: i32) -> Point {
    let [x, y] = [towards[0] - from[0], towards[1] - from[1]];
    let length = (x * x + y * y).isqrt().max(1);
    [from[0] + (x * ahead + y * aside) / length, from[1] + (y * ahead - x * aside) / length]
}
