//! A variant's figures as marks. Whatever would be too thin or too small to print is made larger, if it can be.

use super::Entry;
use super::frame::{Frame, Section};
use super::minimums::THINNEST_LINE;
use super::page::{BLACK, Ink, Mark, Stroke, Text};
use super::shaping::Style;
use crate::rules::sketch::{CELL, Diagram, Figure, Point, Tone, WALL_WIDTH};

/// A total that has its cell to itself may grow so many times, to less than half of the cell's height.
const MOST_GROWTH: f32 = 1.9;

/// An answer has the shading and the lines by which a reader knows it. Labels and other small marks
/// would be too small to print there, and cages would crowd its digits.
pub(super) fn shown(diagram: &Diagram, section: Section) -> Vec<&Figure> {
    let is_of_a_cage = |figure: &&Figure| match figure {
        Figure::Stroke { tone: Tone::Ink, width, .. } => *width < WALL_WIDTH,
        _ => is_patch(figure),
    };
    match section {
        Section::Puzzles => diagram.figures.iter().collect(),
        Section::Answers => {
            diagram.figures[..diagram.background].iter().filter(|it| !is_of_a_cage(it)).collect()
        }
    }
}

/// The size of the smallest label among them, in sides of a cell.
pub(super) fn smallest_label(figures: &[&Figure]) -> Option<f32> {
    let sizes = figures.iter().filter_map(|figure| match figure {
        Figure::Text { size, .. } => Some(*size),
        _ => None,
    });
    sizes.min().map(|size| size as f32 / CELL as f32)
}

/// What a label stands on, to clear the lines under it.
fn is_patch(figure: &Figure) -> bool {
    matches!(figure, Figure::Area { tone: Tone::Paper, .. })
}

impl Frame<'_> {
    /// They include the grid's lines.
    pub(super) fn figures(self, entry: &Entry, figures: &[&Figure]) -> Vec<Mark> {
        let (unit, growth) = (self.cell / CELL as f32, self.growth_of_labels(entry, figures));
        // A label grows away from the top left corner of its cell.
        let place = |point: &Point, growth: f32| {
            let corner = point.map(|it| it.div_euclid(CELL) * CELL);
            let offset =
                |axis: usize| corner[axis] as f32 + growth * (point[axis] - corner[axis]) as f32;
            self.at([0, 1].map(|axis| offset(axis) / CELL as f32))
        };
        let path = |points: &[Point], growth| {
            points.iter().map(|it| place(it, growth)).collect::<Vec<_>>()
        };
        let mut marks = Vec::new();
        for (at, &figure) in figures.iter().enumerate() {
            let (ink, earlier) = (ink_of(figure.tone()), &figures[..at]);
            match *figure {
                Figure::Text { ref text, at, size, .. } => {
                    let label = self.centred(
                        text,
                        Style::Digit,
                        growth * size as f32 * unit,
                        place(&at, growth),
                    );
                    marks.push(Mark::Text(Text { ink, ..label }));
                }
                Figure::Stroke { ref points, width, dash, gap, .. } => {
                    // A white stroke on a wider one leaves two lines of that, or a ring.
                    let outer = (ink == 0.0).then(|| width_under(points, earlier)).flatten();
                    let most =
                        outer.map_or(f32::INFINITY, |it| it as f32 * unit - 2.0 * THINNEST_LINE);
                    let printed = (width as f32 * unit).min(most).max(least_width(width));
                    let dashes =
                        (gap > 0).then(|| [dash, gap].map(|it| it as f32 * printed / width as f32));
                    let paths = vec![path(points, 1.0)];
                    marks.push(Mark::Stroke(Stroke {
                        paths,
                        width: printed,
                        ink,
                        is_round: true,
                        dashes,
                    }));
                }
                Figure::Area { ref outlines, .. } => {
                    let growth = if is_patch(figure) { growth } else { 1.0 };
                    let outlines: Vec<_> = outlines.iter().map(|it| path(it, growth)).collect();
                    marks.push(Mark::Area { outlines: outlines.clone(), ink });
                    // So does a white square on a black one leave a frame.
                    if is_patch(figure)
                        && matches!(earlier, [.., Figure::Area { tone: Tone::Ink, .. }])
                    {
                        let closed = outlines.iter().map(|it| [it, &it[..1]].concat()).collect();
                        marks.push(Mark::lines(closed, THINNEST_LINE, BLACK));
                    }
                }
            }
        }
        marks
    }

    /// Only a plain killer's totals can grow. In any other puzzle they could hide a digit or a clue.
    fn growth_of_labels(self, entry: &Entry, figures: &[&Figure]) -> f32 {
        let mut rules = entry.givens.rules().into_iter().flat_map(|rules| rules.iter());
        let is_plain = entry.givens.filled_count() == 0 && rules.all(|(id, _)| id == "killer");
        let smallest = smallest_label(figures).filter(|_| is_plain);
        smallest.map_or(1.0, |size| (self.least_type / (size * self.cell)).clamp(1.0, MOST_GROWTH))
    }
}

/// That of the last of the figures that is a stroke through these points.
fn width_under(points: &[Point], figures: &[&Figure]) -> Option<i32> {
    figures.iter().rev().find_map(|figure| match figure {
        Figure::Stroke { points: own, width, .. } if own == points => Some(*width),
        _ => None,
    })
}

/// In points, for a stroke of so many hundredths of a cell. A wall stays twice as thick as a cell's line.
fn least_width(width: i32) -> f32 {
    THINNEST_LINE * (2.0 * width as f32 / WALL_WIDTH as f32).clamp(1.0, 2.0)
}

fn ink_of(tone: Tone) -> Ink {
    match tone {
        Tone::Paper | Tone::White => 0.0,
        Tone::Faint => 0.11,
        Tone::Pale => 0.19,
        Tone::Dark => 0.58,
        Tone::Ink | Tone::Black => BLACK,
        _ => 0.29,
    }
}
