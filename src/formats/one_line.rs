//! A puzzle on one line, row by row, perhaps after an id and before a comment.

use std::ops::Range;

use super::alphabet::{self, BLANKS};
use super::lines::Line;
use super::record::{Hints, Labels, Record};
use super::{ReadError, marks};
use crate::grid::{Grid, Puzzle, Shape, Symbols};

/// A field of cell marks that is longer than this is a puzzle, even a damaged one, and never an id.
const MAX_ID: usize = 40;
/// The cells of a 4×4 puzzle, which is as short as an id or as a row of a 16×16.
pub(super) const SMALL_PUZZLE: usize = 16;

/// The common case, straight from the bytes: 81 digits and dots, and nothing else.
#[inline]
pub(super) fn read_bare(bytes: &[u8]) -> Option<Grid> {
    let bytes: &[u8; 81] = bytes.try_into().ok()?;
    let (mut values, mut highest) = ([0; 81], 0);
    for (value, &byte) in values.iter_mut().zip(bytes) {
        *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        highest = highest.max(*value);
    }
    let shape = Shape::CLASSIC;
    let is_clear = highest == 9 || highest < 9 && !(bytes.contains(&b'0') && bytes.contains(&b'.'));
    is_clear.then(|| Grid::from_values(shape, Symbols::standard(shape), values.into()))
}

/// A space is a blank only in a line of exactly 81 digits and spaces. Nine groups of rising digits
/// are rather a row of pencil marks.
pub(super) fn read_spaced(whole_line: &str) -> Option<Grid> {
    let cell = |it: char| match it {
        ' ' | '\u{a0}' => Some(b'.'),
        _ => it.is_ascii_digit().then_some(it as u8),
    };
    let cells: Vec<u8> = whole_line.chars().map(cell).collect::<Option<_>>()?;
    let groups = whole_line.split_whitespace();
    let is_row = groups.clone().count() == 9 && groups.clone().all(|it| it.as_bytes().is_sorted());
    (!is_row && groups.count() > 0).then(|| read_bare(&cells))?
}

/// The line's record, if one of its fields is a puzzle or was meant to be one.
pub(super) fn find(line: &Line, hints: &Hints) -> Option<Record> {
    // The usual line, a 9×9 puzzle and then a comment, needs no search.
    if let Some((cells, rest)) =
        line.text.split_at_checked(81).filter(|_| hints.symbols.is_none() && !hints.wants_rows())
        && rest.starts_with(is_separator)
        && let Some(grid) = read_bare(cells.as_bytes()).filter(|it| it.filled_count() < 81)
    {
        let labels = Labels::new("", unquoted(rest.trim_start_matches(is_separator)));
        return Some(Record { line: line.number, labels, puzzle: Ok(grid.into()) });
    }
    let text: Vec<char> = line.text.chars().collect();
    let separates = |it: char| is_separator(it) && !hints.is_symbol(it);
    let end = text.iter().position(|&it| it == '#' && separates(it)).unwrap_or(text.len());
    let fields = fields(&text[..end], separates, hints);
    let cells = |field: &Range<usize>| &text[field.clone()];
    let long = fields.iter().position(|it| is_long_puzzle(cells(it), hints));
    let mut at = long.or_else(|| fields.iter().position(|it| is_small_puzzle(cells(it), hints)))?;
    let is_full = |at: usize| {
        !cells(&fields[at]).iter().any(|&it| BLANKS.contains(&it) && !hints.is_symbol(it))
    };
    // A full grid beside a puzzle is its solution, whichever comes first and whatever state that is in.
    if is_full(at) {
        let is_remnant = |field: &[char]| {
            is_scientific(field)
                || field.len() > 12 && field.iter().all(|&it| hints.is_cell_mark(it))
        };
        let later = (at + 1..fields.len())
            .find(|&it| is_long_puzzle(cells(&fields[it]), hints) && !is_full(it));
        let before = &text[..fields[at].start];
        if let [.., last @ (',' | ';')] = before
            && before[..before.len() - 1].last().is_none_or(|it| it == last)
        {
            let cause = "the field before this solution is empty, where its puzzle should be";
            return Some(Record::failed(line.error(before.len() - 1, cause)));
        }
        at = later.or((0..at).find(|&it| is_remnant(cells(&fields[it])))).unwrap_or(at);
    }
    let Range { start, end } = fields[at];
    let label = |part: &[char]| {
        String::from_iter(part)
            .trim_start_matches(separates)
            .trim_end_matches(|it| separates(it) || "='".contains(it))
            .to_owned()
    };
    let comment = String::from_iter(&text[end..]);
    Some(Record {
        line: line.number,
        labels: Labels::new(
            &label(&text[..start]),
            unquoted(comment.trim_start_matches(separates)),
        ),
        puzzle: read_field(&text[start..end], start, line, hints),
    })
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | ':' | '#' | '"' | '|') || character.is_whitespace()
}

/// Without the quote that closes a quoted field, whose opening one went with the separators.
fn unquoted(text: &str) -> &str {
    text.strip_suffix('"').filter(|rest| !rest.contains('"')).unwrap_or(text)
}

/// The runs between separators, without the apostrophe with which a spreadsheet marks text.
fn fields(text: &[char], separates: impl Fn(char) -> bool, hints: &Hints) -> Vec<Range<usize>> {
    let (mut fields, mut start) = (Vec::new(), 0);
    for run in text.split(|&it| separates(it)) {
        let prefix = usize::from(run.first().is_some_and(|&it| it == '\'' && !hints.is_symbol(it)));
        fields.extend((run.len() > prefix).then(|| start + prefix..start + run.len()));
        start += run.len() + 1;
    }
    fields
}

fn is_long_puzzle(field: &[char], hints: &Hints) -> bool {
    let count =
        |is_counted: &dyn Fn(char) -> bool| field.iter().filter(|&&it| is_counted(it)).count();
    let is_puzzle_sized = field.len() > SMALL_PUZZLE && shape_of(field.len()).is_some();
    let is_rule = || {
        count(&|it| it.is_alphanumeric() || it == '.' || hints.is_symbol(it)) == 0
            || count(&|it| "-=+".contains(it)) > 20 && count(&char::is_alphanumeric) == 0
    };
    let is_cells = || {
        let marks = count(&|it| hints.is_cell_mark(it) || field.len() > 200 && it.is_alphabetic());
        4 * marks >= 3 * field.len()
            || is_puzzle_sized && count(&|it| it == '.' || it.is_alphanumeric()) == field.len()
    };
    field.len() > MAX_ID && !hints.wants_rows() && is_cells() && !is_rule()
}

/// Whether the cells are a 4×4 puzzle's, and could not be only those of a larger grid's row.
pub(super) fn is_small_puzzle(field: &[char], hints: &Hints) -> bool {
    let fits = |&it: &char| match hints.size() {
        Some(size) => size == 4 && (hints.is_symbol(it) || BLANKS.contains(&it)),
        None => ('1'..='4').contains(&it) || BLANKS.contains(&it),
    };
    let is_rule = || field.iter().all(|&it| it == field[0] && "-_*".contains(it));
    field.len() == SMALL_PUZZLE && !hints.wants_rows() && field.iter().all(fits) && !is_rule()
}

/// `4.8E+78`, or `4,8e78`: what a spreadsheet makes of 81 digits.
pub(super) fn is_scientific(field: &[char]) -> bool {
    let Some(at) = field.iter().position(|it| it.eq_ignore_ascii_case(&'e')) else { return false };
    let (mantissa, exponent) = (&field[..at], &field[at + 1..]);
    let digits = exponent.strip_prefix(&['+']).unwrap_or(exponent);
    mantissa.first().is_some_and(char::is_ascii_digit)
        && mantissa.iter().all(|it| it.is_ascii_digit() || ".,".contains(*it))
        && (digits.len() < exponent.len() || mantissa.len() > 1 && !mantissa[1].is_ascii_digit())
        && (2..=3).contains(&digits.len())
        && digits.iter().all(char::is_ascii_digit)
}

pub(super) fn shape_of(cell_count: usize) -> Option<Shape> {
    Shape::square(cell_count.isqrt()).ok().filter(|shape| shape.cell_count() == cell_count)
}

/// Reads cells that stand `start` characters into a line.
pub(super) fn read_field(
    cells: &[char],
    start: usize,
    line: &Line,
    hints: &Hints,
) -> Result<Puzzle, ReadError> {
    let blame = |index: usize, cause| line.error(start + index, cause);
    match shape_of(cells.len()) {
        Some(shape) if cells.len() > 1 || cells == ['.'] || hints.size() == Some(1) => {
            alphabet::read_grid(cells, shape, hints, &blame).map(Puzzle::from)
        }
        _ if cells.len() == marks::SUKAKU_LENGTH => marks::read_sukaku(cells, &blame),
        _ => Err(wrong_length(cells, start, line)),
    }
}

fn wrong_length(cells: &[char], start: usize, line: &Line) -> ReadError {
    const AS_TEXT: &str = "export the puzzles again, with their column formatted as text";
    if is_scientific(cells) {
        let number = String::from_iter(cells.iter().take(MAX_ID));
        let cause = format!(
            "a spreadsheet has rounded the puzzle to the number {number}, and its cells are lost"
        );
        return line.error(start, cause).with_help(Some(AS_TEXT));
    }
    let count = super::error::counted(cells.len(), "cell");
    let cause = format!("the line has {count}, but a puzzle has 16, 81, 256, 625 or another k⁴");
    let is_number =
        cells.iter().all(char::is_ascii_digit) && cells.first().is_some_and(|&it| it != '0');
    if is_number && cells.contains(&'0') && (MAX_ID..81).contains(&cells.len()) {
        let cause = format!("{cause}; a spreadsheet may have dropped its leading zeros");
        return line.error(start, cause).with_help(Some(AS_TEXT));
    }
    line.error(start, cause)
}

/// An id must not pass for a comment or a puzzle, and a label must keep to its line.
pub(super) fn write(grid: &Grid, labels: &Labels) -> String {
    let id = labels.id().replace('#', "").split_whitespace().collect::<Vec<_>>().join(" ");
    let comment =
        if labels.comment.is_some() { format!(" # {}", labels.comment()) } else { String::new() };
    format!("{id}{}{grid}{comment}\n", if id.is_empty() { "" } else { " " })
}
