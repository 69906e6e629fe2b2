//! One grid on a page: its lines and its digits.

use super::Entry;
use super::figures::{shown, smallest_label};
use super::font::CAP_HEIGHT;
use super::minimums::THINNEST_LINE;
use super::page::{Anchor, BLACK, Ink, Mark, Point, Text};
use super::shaping::{Fonts, Style};
use crate::grid::{Cell, Grid, Shape};

const LINE_GREY: Ink = 0.55;
/// The size of a digit's type, in sides of its cell.
const DIGIT_SIZE: f32 = 0.64;

/// Which of its two grids a page shows of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Puzzles,
    Answers,
}

/// The size of the smallest type in a grid, in sides of its cell.
pub(super) fn smallest_type(entry: &Entry, section: Section) -> f32 {
    let label = entry.diagram.as_ref().and_then(|diagram| smallest_label(&shown(diagram, section)));
    label.map_or(DIGIT_SIZE, |size| size.min(DIGIT_SIZE))
}

/// A grid's top left corner, and the side of its cells.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) corner: Point,
    pub(super) cell: f32,
    pub(super) least_type: f32,
    pub(super) fonts: &'a Fonts,
}

impl Frame<'_> {
    pub(super) fn marks(self, entry: &Entry, section: Section) -> Vec<Mark> {
        let mut marks = match &entry.diagram {
            Some(diagram) => self.figures(entry, &shown(diagram, section)),
            None => self.lines(entry.givens.shape()).into(),
        };
        let solution = entry.solution.as_ref().ok().filter(|_| section == Section::Answers);
        marks.extend(self.digits(&entry.givens, solution));
        marks
    }

    /// The point so many cells to the right of the corner, and so many down.
    pub(super) fn at(self, [across, down]: Point) -> Point {
        [self.corner[0] + across * self.cell, self.corner[1] + down * self.cell]
    }

    pub(super) fn centred(self, text: &str, style: Style, size: f32, [x, y]: Point) -> Text {
        let at = [x, y + CAP_HEIGHT * size / 2.0];
        Text::new(self.fonts.line(text, style), size, at, Anchor::Middle)
    }

    /// The cells' lines, and then the boxes' over them.
    fn lines(self, shape: Shape) -> [Mark; 2] {
        let side = shape.size() as f32;
        let paths = |of_boxes: bool| {
            let offsets = |period: usize| {
                let lines =
                    (0..=shape.size()).filter(move |it| it.is_multiple_of(period) == of_boxes);
                lines.map(|it| it as f32)
            };
            let across = offsets(shape.box_height()).map(|y| [[0.0, y], [side, y]]);
            let down = offsets(shape.box_width()).map(|x| [[x, 0.0], [x, side]]);
            across.chain(down).map(|ends| ends.map(|end| self.at(end)).into()).collect()
        };
        [
            Mark::lines(paths(false), (self.cell / 55.0).clamp(THINNEST_LINE, 1.0), LINE_GREY),
            Mark::lines(paths(true), (self.cell / 14.0).clamp(2.0 * THINNEST_LINE, 2.8), BLACK),
        ]
    }

    /// In an answer, the givens are bold.
    fn digits(self, givens: &Grid, solution: Option<&Grid>) -> Vec<Mark> {
        let grid = solution.unwrap_or(givens);
        let centre =
            move |cell: Cell| self.at([cell.column(), cell.row()].map(|it| f32::from(it) + 0.5));
        let marks = grid.filled().map(|filled| {
            let is_bold = solution.is_some() && givens.get(filled.cell).is_some();
            let style = if is_bold { Style::BoldDigit } else { Style::Digit };
            let symbol = grid.symbols().symbol(filled.digit).to_string();
            let digit = self.centred(&symbol, style, DIGIT_SIZE * self.cell, centre(filled.cell));
            Mark::Text(digit.within(0.85 * self.cell))
        });
        marks.collect()
    }
}
