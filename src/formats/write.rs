//! Writes a puzzle in any format, and finds out what that loses by reading it back.

use std::borrow::Cow;
use std::fmt;

use super::hints::{Hints, OBLONG_SIZES};
use super::line::{Line, Place};
use super::text::{self, one_line};
use super::{
    FileFormat, Labels, assignment, drawing, hodoku, json, marks, opensudoku, parser, sdk,
    simple_sudoku, strict, table, variant,
};
use crate::grid::{Candidate, Grid, Puzzle, Shape, Symbols};
use crate::rules::Layout;

/// One puzzle as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// Its lines, each with its line end.
    pub text: String,
    /// What a [`Reader`](crate::Reader) of the text would not get back.
    pub losses: Vec<Loss>,
}

/// Something that a format cannot hold. It displays as a noun phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The symbols became 1 to 9, or must be named to read the text.
    Symbols,
    /// The boxes must be named to read the text.
    Boxes,
    /// A player's entries became givens.
    Entries,
    /// Erased candidates came back.
    Erasures,
    /// A cell with one candidate became filled, or the other way round.
    LoneCandidates,
    /// The id is gone or changed.
    Id,
    /// The comment is gone or changed.
    Comment,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Symbols => "the puzzle's own symbols",
            Self::Boxes => "the shape of the boxes",
            Self::Entries => "the difference between givens and placed digits",
            Self::Erasures => "erased candidates",
            Self::LoneCandidates => "the difference between a filled cell and a lone candidate",
            Self::Id => "the id as it is",
            Self::Comment => "the comment as it is",
        })
    }
}

/// The format has no way to write this size of grid, or one of its rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot hold {what}")]
pub struct Unwritable {
    format: FileFormat,
    what: String,
}

impl FileFormat {
    /// What a file has before its first puzzle.
    pub const fn opening(self) -> &'static str {
        match self {
            Self::Csv => "id,puzzle,comment\n",
            Self::OpenSudoku => opensudoku::OPENING,
            _ => "",
        }
    }

    /// What a file has between two puzzles.
    pub const fn separator(self) -> &'static str {
        if self.is_rows() || matches!(self, Self::Assignment) { "\n" } else { "" }
    }

    /// What a file has after its last puzzle.
    pub const fn closing(self) -> &'static str {
        if matches!(self, Self::OpenSudoku) { opensudoku::CLOSING } else { "" }
    }

    /// One puzzle of a file, with as much of its progress and labels as the format holds.
    ///
    /// ```
    /// use nonetto::{FileFormat, Labels, Loss, Puzzle};
    ///
    /// let puzzle: Puzzle = "1...24....3....2".parse()?;
    /// let written = FileFormat::Assignment.write(&puzzle, &Labels::new("p7", ""))?;
    /// assert_eq!(written.text, "4\n1234\n1...\n24..\n..3.\n...2\n");
    /// assert_eq!(written.losses, [Loss::Id]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the format cannot hold a grid of this size, or one of its rules.
    pub fn write(self, puzzle: &Puzzle, labels: &Labels) -> Result<Written, Unwritable> {
        let shape = puzzle.grid().shape();
        if puzzle.grid().rules().is_some() {
            return self.write_variant(puzzle, labels);
        }
        let is_classic_only = matches!(
            self,
            Self::Sukaku | Self::Hodoku | Self::Sdk | Self::Sdx | Self::Ss | Self::OpenSudoku
        );
        if is_classic_only && shape != Shape::CLASSIC
            || self.is_rows() && shape.size() == 1
            || self == Self::PencilMarks && shape.size() > 25
            || self.is_for_variants() && shape.size() > Layout::MAX_SIZE
        {
            return Err(Unwritable {
                format: self,
                what: format!("a {0}×{0} puzzle", shape.size()),
            });
        }
        let standard = Symbols::standard(shape);
        let is_plain =
            puzzle.is_fresh() && shape == Shape::CLASSIC && *puzzle.grid().symbols() == standard;
        let spelled = if (is_classic_only || self.is_for_variants()) && !is_plain {
            Cow::Owned(puzzle.with_symbols(standard))
        } else {
            Cow::Borrowed(puzzle)
        };
        if is_plain && self == Self::Line && *labels == Labels::default() {
            return Ok(Written { text: self.spell(puzzle, labels)?, losses: Vec::new() });
        }
        let mut kept = match self {
            Self::Json => labels.clone(),
            // One cell could not be told from a word of them.
            Self::Line if shape.size() == 1 => Labels::default(),
            _ => Labels::new(&printable(labels.id()), &printable(labels.comment())),
        };
        kept.id = kept.id.and_then(|id| self.safe_id(id, spelled.grid()));
        let text = self.spell(&spelled, &kept)?;
        let (needs_symbols, read) = self.read_back(&text, spelled.grid());
        let mut losses =
            Vec::from_iter((needs_symbols || *spelled != *puzzle).then_some(Loss::Symbols));
        losses.extend(self.hides_boxes(shape).then_some(Loss::Boxes));
        // Only a cell with no candidate left can make the text unreadable.
        losses.extend(read.map_or(vec![Loss::Erasures], |read| differences(puzzle, labels, &read)));
        Ok(Written { text, losses })
    }

    /// It is not read back, as only the registry that read its rules may know them.
    fn write_variant(self, puzzle: &Puzzle, labels: &Labels) -> Result<Written, Unwritable> {
        if let Some(rules) = puzzle.grid().rules().filter(|_| !self.holds_rules()) {
            let what = format!("variant rules, and this puzzle has: {rules}");
            return Err(Unwritable { format: self, what });
        }
        let (id, comment) = (printable(labels.id()), printable(labels.comment()));
        let kept = match self {
            Self::Json => labels.clone(),
            Self::Iss => Labels::default(),
            Self::Line => Labels::new(&variant::plain_id(&line_id(&id)), &comment),
            Self::Csv => Labels::new(&id, &comment),
            _ => Labels::new(&id, if comment.starts_with("by ") { &comment } else { "" }),
        };
        let findings = [
            (Loss::Entries, self != Self::Json && puzzle.entries().next().is_some()),
            (Loss::Erasures, self != Self::Json && puzzle.exclusions().next().is_some()),
            (Loss::Id, kept.id != labels.id),
            (Loss::Comment, kept.comment != labels.comment),
        ];
        Ok(Written { text: self.spell(puzzle, &kept)?, losses: lost(findings) })
    }

    /// An id that could pass for cells or markup would spoil the puzzle after it, so it is put behind a
    /// word, or else left out.
    fn safe_id(self, id: String, grid: &Grid) -> Option<String> {
        let is_standard = *grid.symbols() == Symbols::standard(grid.shape());
        let symbols = (!is_standard).then(|| grid.symbols().clone());
        let hints = Hints { symbols, ..Hints::default() };
        let is_safe = |id: &String| match self {
            Self::Line => leaves_cells_alone(&line_id(id), grid, &hints),
            Self::Grid | Self::PencilMarks => is_title(id, &hints),
            _ => true,
        };
        [id.clone(), format!("Puzzle {id}")].into_iter().find(is_safe)
    }

    fn spell(self, puzzle: &Puzzle, labels: &Labels) -> Result<String, Unwritable> {
        let grid = puzzle.grid();
        let title = labels.id.as_ref().map(|id| format!("{id}\n")).unwrap_or_default();
        let refusal = |rule| Unwritable { format: self, what: format!("the rule {rule}") };
        Ok(match self {
            Self::Line => write_line(grid, labels),
            Self::Assignment => assignment::write(grid),
            Self::Grid => title + &drawing::grid(grid),
            Self::PencilMarks => title + &drawing::pencil_marks(puzzle),
            Self::Sukaku => marks::write_sukaku(puzzle),
            Self::Hodoku => hodoku::write(puzzle),
            Self::Sdk => format!("{}{}", sdk::write_headers(labels), grid.rows()),
            Self::Sdx => drawing::sdx(puzzle),
            Self::Ss => {
                let moves = simple_sudoku::write_moves(puzzle);
                drawing::simple_sudoku(&puzzle.givens())
                    + if moves.is_empty() { "" } else { "\n" }
                    + &moves
            }
            Self::Csv => table::write_row([labels.id(), &grid.to_string(), labels.comment()]),
            Self::OpenSudoku => opensudoku::write(puzzle, labels),
            Self::Json => json::write(puzzle, labels),
            Self::FPuzzles | Self::SudokuPad => {
                variant::f_puzzles::write_link(self, grid, labels).map_err(refusal)?
            }
            Self::Iss => variant::iss::write(grid).map_err(refusal)?,
        })
    }

    fn hides_boxes(self, shape: Shape) -> bool {
        let is_drawn =
            matches!(self, Self::Grid | Self::PencilMarks) && OBLONG_SIZES.contains(&shape.size());
        let is_implied = self == Self::Assignment && Shape::of_size(shape.size()) == Ok(shape);
        !shape.is_detected()
            && self != Self::Json
            && !self.is_for_variants()
            && !is_drawn
            && !is_implied
    }

    /// Whether a reader must be told the symbols and format, and the text's one record if it has one.
    fn read_back(self, text: &str, grid: &Grid) -> (bool, Option<(Puzzle, Labels)>) {
        let symbols = grid.symbols();
        let file = [self.opening(), text, self.closing()].concat();
        let only_record = |hints: Hints| {
            let mut records = parser::records(file.as_bytes(), Place::START, hints);
            let record = records.next().filter(|_| records.next().is_none())?;
            let puzzle = record.puzzle.ok().filter(|puzzle| puzzle.grid().symbols() == symbols)?;
            Some((puzzle, record.details.labels))
        };
        let hints =
            Hints { shape: Some(grid.shape()).filter(|it| !it.is_detected()), ..Hints::default() };
        match only_record(hints.clone()) {
            Some(read) => (false, Some(read)),
            None => {
                let read = only_record(Hints {
                    symbols: Some(symbols.clone()),
                    format: Some(self),
                    ..hints
                });
                (read.is_some(), read)
            }
        }
    }
}

/// Whether an id is no markup, and could not be taken for the puzzle or for what is left of one.
fn leaves_cells_alone(id: &str, grid: &Grid, hints: &Hints) -> bool {
    let line = Line { place: Place::START, whole: format!("{id} .") };
    let is_full = grid.filled_count() == grid.shape().cell_count();
    let is_remnant =
        |word: &str| word.len() > 12 && hints.are_cell_marks(word) || id.ends_with([',', ';']);
    let is_markup = strict::is_marked_up(&line.whole, hints)
        || id.starts_with(['"', ',', '>'])
        || id.contains(['[', '{']) && !id.ends_with([']', '}']);
    !(is_markup || is_full && id.split([' ', ',', ';', ':']).any(is_remnant))
        && one_line::find(&line, hints).is_none()
}

/// Whether the text is words, which no reader takes for part of a puzzle.
fn is_title(text: &str, hints: &Hints) -> bool {
    let letters = text.matches(char::is_alphabetic).count();
    let marks = text.matches(|it: char| it.is_numeric() || it == '.').count();
    let line = Line { place: Place::START, whole: text.to_owned() };
    let is_markup = sdk::section(text).is_some_and(|section| section != sdk::Section::Other)
        || opensudoku::opens(format!("{text} ").as_bytes());
    (letters > 0 && marks <= letters * letters.min(2) || one_line::is_comment(text, hints))
        && !is_markup
        && text::row_width(&line, hints).is_none()
        && parser::records(text.as_bytes(), Place::START, hints.clone()).next().is_none()
}

fn write_line(grid: &Grid, labels: &Labels) -> String {
    let id = line_id(labels.id());
    let comment =
        labels.comment.as_ref().map(|comment| format!(" # {comment}")).unwrap_or_default();
    format!("{id}{}{grid}{comment}\n", if id.is_empty() { "" } else { " " })
}

/// An id must not pass for a comment.
fn line_id(id: &str) -> String {
    id.replace('#', "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A label must keep to its line, and must not drive a terminal.
fn printable(label: &str) -> String {
    label.replace(|it: char| it.is_control() || ['\u{fffe}', '\u{ffff}'].contains(&it), " ")
}

fn differences(
    puzzle: &Puzzle,
    labels: &Labels,
    (read, read_labels): &(Puzzle, Labels),
) -> Vec<Loss> {
    let (own, back) = (puzzle.grid(), read.grid());
    let is_open_in_both = |it: &Candidate| {
        back.get(it.cell).is_none() && marks::allowed(it.cell, back).contains(&it.digit)
    };
    let kept: Vec<_> = read.erased().collect();
    let findings = [
        (Loss::Entries, puzzle.entries().any(|it| read.is_given(it.cell))),
        (
            Loss::Erasures,
            marks::erasures(puzzle)
                .filter(is_open_in_both)
                .any(|it| kept.binary_search(&it).is_err()),
        ),
        (Loss::LoneCandidates, own.numbers() != back.numbers()),
        (Loss::Id, labels.id != read_labels.id),
        (Loss::Comment, labels.comment != read_labels.comment),
    ];
    lost(findings)
}

fn lost(findings: impl IntoIterator<Item = (Loss, bool)>) -> Vec<Loss> {
    findings.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
}
