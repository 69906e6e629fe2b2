//! The places for grids on a page, and how large a puzzle can be in one.

use super::Entry;
use super::frame::Section;
use super::geometry::{Geometry, LEADING, Rect};
use super::paper::MILLIMETRE;
use super::paragraph::Paragraph;
use super::shaping::{Fonts, Style};
use crate::rules::sketch::CELL;

/// A small grid on a large page grows no further.
const LARGEST_CELL: f32 = 28.0 * MILLIMETRE;

#[derive(Clone, Copy)]
pub(super) struct Slots<'a> {
    fonts: &'a Fonts,
    section: Section,
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// The width of one, and its height below the caption.
    across: f32,
    down: f32,
    /// The height of a caption, and the least distance of two grids.
    pub(super) caption: f32,
    pub(super) gap: f32,
    /// The type of a variant's rules.
    pub(super) rules_size: f32,
}

/// A puzzle in its slot: a square, which has the grid and any clues around it, and then lines of rules.
pub(super) struct Fit {
    pub(super) square: f32,
    /// The room before the grid, and the side of a cell.
    pub(super) before: f32,
    pub(super) cell: f32,
    pub(super) lines: Vec<String>,
    /// Those of the whole.
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Section {
    /// The sizes of a caption's number and of its remarks.
    pub(super) fn caption_sizes(self, geometry: Geometry) -> [f32; 2] {
        let share = if self == Self::Answers { 0.75 } else { 1.0 };
        [share, 0.88 * share].map(|share| geometry.type_size(share))
    }
}

impl<'a> Slots<'a> {
    /// The columns and rows that give so many grids the most room.
    pub(super) fn arranged(
        geometry: Geometry<'a>,
        section: Section,
        room: Rect,
        count: usize,
    ) -> Self {
        let [size, _] = section.caption_sizes(geometry);
        let gap = size * if geometry.design.is_large_print { 1.2 } else { 2.4 };
        let (caption, rules_size, fonts) = (1.7 * size, geometry.type_size(0.7), geometry.fonts);
        let with_columns = |columns: usize| {
            let rows = count / columns;
            let across = (room.width + gap) / columns as f32 - gap;
            let down = (room.height + gap) / rows as f32 - gap - caption;
            Self { fonts, section, columns, rows, across, down, caption, gap, rules_size }
        };
        let choices = (2..=count).filter(|&it| count.is_multiple_of(it)).map(with_columns);
        choices.fold(with_columns(1), |best, it| if it.side() > best.side() { it } else { best })
    }

    pub(super) fn count(&self) -> usize {
        self.columns * self.rows
    }

    /// The side of the largest square that fits one.
    pub(super) fn side(&self) -> f32 {
        self.across.min(self.down)
    }

    /// Rules that leave no room for their grid give it a side of 0.
    pub(super) fn fit(&self, entry: &Entry) -> Fit {
        let diagram = entry.diagram.as_ref().filter(|_| self.section == Section::Puzzles);
        let [before, after] =
            diagram.map_or([0; 2], |it| it.margins).map(|it| it as f32 / CELL as f32);
        let span = before + entry.givens.shape().size() as f32 + after;
        let fit = |square: f32, lines, width: f32, below: f32| {
            let cell = square / span;
            Fit { square, before: before * cell, cell, lines, width, height: square + below }
        };
        let (largest, size) = (self.side().min(LARGEST_CELL * span), self.rules_size);
        let Some(diagram) = diagram else { return fit(largest, Vec::new(), largest, 0.0) };
        let rules = diagram.sentences.join(" ");
        // No character is narrower than a quarter of its size, so these need not be measured.
        if largest <= 0.0
            || rules.chars().count() as f32 * size * size / 4.0 > self.across * self.down
        {
            return fit(0.0, Vec::new(), 0.0, 0.0);
        }
        // The rules are as wide as the square, which they may shrink. Many of them take the whole slot's width.
        let rules = Paragraph::new(&rules, Style::Regular, self.fonts);
        let within = |width: f32| {
            let lines = rules.lines(width / size);
            let below = (lines.len() as f32 + 0.4) * LEADING * size;
            fit(largest.min(self.down - below).max(0.0), lines, width, below)
        };
        let widest = within(self.across);
        let narrow = [1.0, 0.97].into_iter().map(|share| share * widest.square);
        let mut narrow = narrow.filter(|&width| width > 0.0).map(|width| (width, within(width)));
        match narrow.find(|(width, it)| it.square >= *width) {
            Some((width, it)) => fit(width, it.lines, width, it.height - it.square),
            None => widest,
        }
    }
}
