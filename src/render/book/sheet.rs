//! A page of puzzles or of answers: how many it takes, and their captions.

use super::frame::{Frame, Section, smallest_type};
use super::geometry::{Geometry, Heading, LEADING, PageNumber, Rect};
use super::page::{Anchor, Mark, Text};
use super::paper::MILLIMETRE;
use super::shaping::Style;
use super::slots::{Fit, Slots};
use super::{BookError, Entry};
use crate::grid::{Shape, Symbols};

/// No cell is printed smaller than this, and a variant's clues cannot be read in cells under the second.
const SMALLEST_CELL: f32 = 2.0 * MILLIMETRE;
const SMALLEST_VARIANT_CELL: f32 = 5.0 * MILLIMETRE;
/// Unless told how many puzzles a page takes, it takes as many as leave a 9×9 cells this large to write in.
const WRITABLE_CELL: f32 = 8.5 * MILLIMETRE;
const LARGE_WRITABLE_CELL: f32 = 12.0 * MILLIMETRE;
/// And as many answers as leave them this large to read.
const READABLE_CELL: f32 = 4.8 * MILLIMETRE;
/// No page's number is wider. Captions are measured with it, before their pages are known.
const WIDEST_PAGE: PageNumber = 8888;

/// All that decides the layout of a page of grids, but for the grids.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub(super) geometry: Geometry<'a>,
    pub(super) section: Section,
    pub(super) page: PageNumber,
    pub(super) heading: Heading<'a>,
    /// The publisher's choice for puzzles.
    pub(super) per_page: Option<usize>,
    /// The position in the book of its first entry.
    pub(super) first: usize,
}

impl<'a> Sheet<'a> {
    /// Whether a grid of this shape has room, whatever its rules.
    pub(super) fn admits(&self, shape: Shape) -> Result<(), BookError> {
        let cell = self.arranged(self.room(), self.chosen_count().unwrap_or(1)).side()
            / shape.size() as f32;
        if cell >= SMALLEST_CELL { Ok(()) } else { Err(BookError::CellsTooSmall(shape.size())) }
    }

    /// The slots of the page that starts with these entries, which have one size. If they are all that
    /// the book has, one or two of them get the whole page.
    pub(super) fn slots(&self, entries: &[Entry], is_all: bool) -> Result<Slots<'a>, BookError> {
        let room = self.room();
        let counts: &[usize] = match self.section {
            Section::Puzzles => &[6, 4, 2],
            Section::Answers => &[12, 6, 4, 2],
        };
        let suits = |slots: &Slots| {
            let mut shown = entries.iter().take(slots.count()).zip(self.first..);
            shown.all(|(entry, position)| self.is_comfortable(entry, position, &slots.fit(entry)))
        };
        let slots = match self.chosen_count() {
            Some(count) => self.arranged(room, count),
            None => {
                let fullest = counts.iter().map(|&count| self.arranged(room, count)).find(suits);
                let whole_page =
                    (is_all && entries.len() <= 2).then(|| self.arranged(room, entries.len()));
                whole_page.filter(suits).or(fullest).unwrap_or(self.arranged(room, 1))
            }
        };
        for entry in entries.iter().take(slots.count()) {
            self.admits(entry.givens.shape())?;
            let has_clues = entry.diagram.is_some() && self.section == Section::Puzzles;
            if has_clues && slots.fit(entry).cell < SMALLEST_VARIANT_CELL {
                return Err(BookError::RulesTooLong);
            }
        }
        Ok(slots)
    }

    /// `other_pages` has the page of each entry's other grid, in a book that points to those.
    pub(super) fn marks(
        &self,
        slots: Slots,
        entries: &[Entry],
        other_pages: &[PageNumber],
    ) -> Vec<Mark> {
        let (geometry, fonts) = (self.geometry, self.geometry.fonts);
        let (mut marks, room) = geometry.headed(self.page, self.heading);
        let fits: Vec<Fit> = entries.iter().map(|entry| slots.fit(entry)).collect();
        let tallest = slots.caption + fits.iter().map(|fit| fit.height).fold(0.0, f32::max);
        // The grids keep their gap, and share what room is left with the page's edges.
        let place = |at: usize, count: usize, room: f32, own: f32| {
            let spare = (room + slots.gap) / count as f32 - slots.gap - own;
            at as f32 * (own + slots.gap + spare) + spare / 2.0
        };
        for (at, (entry, fit)) in entries.iter().zip(&fits).enumerate() {
            let left = room.left + place(at % slots.columns, slots.columns, room.width, fit.width);
            let x = left + (fit.width - fit.square) / 2.0;
            let y = room.top
                + place(at / slots.columns, slots.rows, room.height, tallest)
                + slots.caption;
            let position = self.first + at;
            let remarks = self.remarks(entry, other_pages.get(position).copied());
            marks.extend(self.caption(&self.number(position), &remarks, [x, y], fit.square));
            let frame = Frame {
                corner: [x + fit.before, y + fit.before],
                cell: fit.cell,
                least_type: geometry.least_type(),
                fonts,
            };
            marks.extend(frame.marks(entry, self.section));
            for (above, line) in fit.lines.iter().enumerate() {
                let at = [left, y + fit.square + (above as f32 + 1.2) * LEADING * slots.rules_size];
                let line = geometry.text(line, Style::Regular, slots.rules_size, at, Anchor::Left);
                marks.push(Mark::Text(line));
            }
        }
        marks
    }

    fn room(&self) -> Rect {
        self.geometry.headed(self.page, self.heading).1
    }

    fn arranged(&self, room: Rect, count: usize) -> Slots<'a> {
        Slots::arranged(self.geometry, self.section, room, count)
    }

    fn chosen_count(&self) -> Option<usize> {
        self.per_page.filter(|_| self.section == Section::Puzzles)
    }

    /// Whether its cells are large enough to use, and its clues and its caption to print.
    fn is_comfortable(&self, entry: &Entry, position: usize, fit: &Fit) -> bool {
        let Geometry { design, fonts, is_bound, .. } = self.geometry;
        let writable = if design.is_large_print { LARGE_WRITABLE_CELL } else { WRITABLE_CELL };
        let least = match self.section {
            Section::Puzzles => {
                writable * (9.0 / entry.givens.shape().size() as f32).max(1.0).sqrt()
            }
            Section::Answers => READABLE_CELL,
        };
        let caption = || {
            let [number_size, remarks_size] = self.section.caption_sizes(self.geometry);
            let remarks =
                self.remarks(entry, (is_bound && design.has_answers).then_some(WIDEST_PAGE));
            (fonts.line(&self.number(position), Style::BoldDigit).width + 0.5) * number_size
                + fonts.line(&remarks, Style::Regular).width * remarks_size
        };
        fit.cell >= least
            && fit.cell * smallest_type(entry, self.section) >= self.geometry.least_type()
            && caption() <= fit.square
    }

    /// It is empty if the puzzles have none.
    fn number(&self, position: usize) -> String {
        let number = self.geometry.design.first_number.map(|it| u128::from(it) + position as u128);
        number.map(|number| number.to_string()).unwrap_or_default()
    }

    fn remarks(&self, entry: &Entry, other_page: Option<PageNumber>) -> String {
        let words = &self.geometry.design.words;
        let (label, pointer) = (entry.label(words), |text: &str| {
            other_page.map(|page| text.replace("{}", &page.to_string()))
        });
        let remarks = match self.section {
            Section::Puzzles => {
                [legend(entry.givens.symbols()), label, pointer(&words.answer_page)]
            }
            Section::Answers => [None, None, pointer(&words.puzzle_page).or(label)],
        };
        remarks.into_iter().flatten().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// Above a square with this corner and side.
    fn caption(&self, number: &str, remarks: &str, [x, y]: [f32; 2], side: f32) -> Vec<Mark> {
        let [number_size, remarks_size] = self.section.caption_sizes(self.geometry);
        let y = y - 0.6 * number_size;
        let number =
            self.geometry.text(number, Style::BoldDigit, number_size, [x, y], Anchor::Left);
        let remarks =
            self.geometry.text(remarks, Style::Regular, remarks_size, [x + side, y], Anchor::Right);
        // If they do not fit, both shrink alike.
        let share = (side / (number.width() + 0.5 * number_size + remarks.width())).min(1.0);
        let texts = [number, self.geometry.muted(remarks)]
            .into_iter()
            .filter(|text| !text.line.text.is_empty());
        texts.map(|text| Mark::Text(Text { size: share * text.size, ..text })).collect()
    }
}

/// Which symbols a player must use, unless they are the plain digits: `1–9 A–G`.
pub(super) fn legend(symbols: &Symbols) -> Option<String> {
    let all = symbols.as_slice();
    let runs = all.chunk_by(|&a, &b| a.is_ascii_alphanumeric() && u32::from(a) + 1 == u32::from(b));
    let spell = |run: &[char]| match run {
        [first, _, .., last] => vec![format!("{first}–{last}")],
        _ => run.iter().map(char::to_string).collect(),
    };
    let is_plain = "123456789".starts_with(&symbols.to_string());
    (!is_plain).then(|| runs.flat_map(spell).collect::<Vec<_>>().join(" "))
}
