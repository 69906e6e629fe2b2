//! A run of rows with no gap between them, and the grids that rows make.

use super::Row;
use crate::formats::alphabet::BLANKS;
use crate::formats::error::counted;
use crate::formats::record::{Hints, OBLONG_SIZES, doubt};
use crate::formats::{ReadError, cells};
use crate::grid::{Puzzle, Shape};

pub(super) struct Segment {
    pub(super) rows: Vec<Row>,
    /// The size of grid that most of its rows fit.
    pub(super) size: usize,
    /// The longest run of blank lines before it; 0 after a ruled line alone.
    pub(super) gap: usize,
}

impl Segment {
    /// `None` if the lines turn out to be rules. Lines at either end that spoil whole grids are
    /// handed back: those before them, and those after.
    pub(super) fn new(mut rows: Vec<Row>, gap: usize) -> Option<(Vec<Row>, Self, Vec<Row>)> {
        rows.first()?;
        let size = size_beside_nine(&rows).or_else(|| most_common_size(&rows))?;
        settle_blank_rows(&mut rows, size);
        let is_odd = |row: &&Row| row.len() != size;
        let leading = rows.iter().take_while(is_odd).count();
        let trailing = rows[leading..].iter().rev().take_while(is_odd).count();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        if leading < rows.len() && (rows.len() - leading - trailing).is_multiple_of(size) {
            after = rows.split_off(rows.len() - trailing);
            before = rows.drain(..leading).collect();
        }
        (!rows.is_empty()).then_some((before, Self { rows, size, gap }, after))
    }
}

/// 8 or 10, if the rows make a band or whole grids of that size, and are no 9×9 with margins.
fn size_beside_nine(rows: &[Row]) -> Option<usize> {
    let has_margin = |column| rows.iter().all(|row| row.tokens().nth(column) == Some(&[]));
    [8, 10].into_iter().find(|&size| {
        let fitting = rows.iter().filter(|row| row.len() == size).count();
        let is_band = fitting == rows.len() && [2, size / 2].contains(&fitting);
        let are_grids = rows.len().is_multiple_of(size) && fitting + 1 >= rows.len();
        let is_framed_nine =
            size == 10 && (has_margin(0) || has_margin(9) || rows[0].is_heading(1));
        (is_band || are_grids) && !is_framed_nine
    })
}

/// Boxes that are not square may lie either way, and bars between the cells show which.
fn shape_of(rows: &[Row], hints: &Hints) -> Option<Shape> {
    let size = rows.len();
    let width = rows[0].drawn_box_width().filter(|&width| size.is_multiple_of(width));
    let drawn = width.and_then(|width| Shape::with_boxes(size / width, width).ok());
    let is_open = OBLONG_SIZES.contains(&size) && hints.shape.is_none_or(|it| it.size() != size);
    drawn.filter(|_| is_open).or_else(|| hints.shape_of_size(size))
}

fn most_common_size(rows: &[Row]) -> Option<usize> {
    let mut votes = [0; Shape::MAX_SIZE + 1];
    rows.iter().filter_map(|row| row.size).for_each(|size| votes[size] += 1);
    (0..votes.len()).max_by_key(|&size| votes[size]).filter(|&size| votes[size] > 0)
}

/// Drops the empty columns beside a spreadsheet's range, unless it is unclear which those are.
fn drop_empty_margins(rows: &mut [Row], size: usize) {
    let width = rows.iter().map(Row::len).max().unwrap_or(size);
    let wide = || rows.iter().filter(|row| row.len() == width);
    let is_empty = |&column: &usize| {
        wide().all(|row| row.tokens().nth(column).is_some_and(<[char]>::is_empty))
    };
    let Some(excess @ 1..) = width.checked_sub(size) else { return };
    let (left, right) =
        ((0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count());
    let is_clear =
        left + right == excess || left == width || left.min(right) == 0 && left + right > excess;
    // One row with a field too many is damaged, and its last field is no margin.
    if is_clear && (wide().count() == rows.len() || left == 0) {
        let start = left.min(excess);
        rows.iter_mut()
            .filter(|row| row.len() == width)
            .for_each(|row| row.keep(start..start + size));
    }
}

/// Whether a symbol stands twice in a column, as it mostly does in rows of two different grids.
pub(super) fn has_clash<'a>(rows: impl Iterator<Item = &'a Row>) -> bool {
    let mut seen = std::collections::HashSet::new();
    let is_symbol = |(_, token): &(usize, &[char])| matches!(token, [it] if !BLANKS.contains(it));
    !rows.flat_map(|row| row.tokens().enumerate()).filter(is_symbol).all(|it| seen.insert(it))
}

/// Drops the lines of dashes or of empty fields, unless they are needed as rows of blanks.
fn settle_blank_rows(rows: &mut Vec<Row>, size: usize) {
    let is_doubtful = |row: &Row| row.doubtful_blank().is_some();
    let sure: Vec<&Row> = rows.iter().filter(|row| !is_doubtful(row)).collect();
    let Some(blank) = rows.iter().find_map(Row::doubtful_blank) else { return };
    let is_empty_sheet = sure.is_empty() && blank.is_empty() && rows.len() == size;
    let is_used = sure.iter().any(|row| row.tokens().any(|token| token == blank));
    if !is_empty_sheet && (!is_used || sure.len().is_multiple_of(size)) {
        return rows.retain(|row| !is_doubtful(row));
    }
    if rows.len() <= size || rows.len().is_multiple_of(size) {
        return;
    }
    // Some are rows, and the others stand between grids or around one.
    let (mut index, count) = (0, rows.len());
    let leading = rows.iter().take_while(|row| is_doubtful(row)).count();
    let trailing = rows.iter().rev().take_while(|row| is_doubtful(row)).count();
    let are_between = (count + 1).is_multiple_of(size + 1)
        && rows.iter().skip(size).step_by(size + 1).all(is_doubtful);
    rows.retain(|_| {
        index += 1;
        if are_between {
            index % (size + 1) != 0
        } else {
            index > leading && index <= count - trailing
        }
    });
}

/// Rows that were meant as one grid of this size.
pub(super) fn read_grid(rows: &mut [Row], size: usize, hints: &Hints) -> Result<Puzzle, ReadError> {
    drop_empty_margins(rows, size);
    let rows = &*rows;
    if rows.len() != size {
        let (count, last) = (counted(rows.len(), "row"), rows[rows.len() - 1].line.number);
        let cause = format!(
            "the grid from here to line {last} has {count}, but a {size}×{size} has {size}"
        );
        let help = match rows[0].tokens().any(<[char]>::is_empty) {
            _ if rows.len() >= 2 * size - 2 => {
                Some("put a blank line between grids, to show which one is at fault")
            }
            true => Some("an empty row at its edge passes for a gap; put a 0 in one of its cells"),
            false => None,
        };
        return Err(rows[0].error(0, cause).with_help(help));
    }
    if let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.len() != size) {
        let cause = format!(
            "row {number} has {}, but a {size}×{size} has {size}",
            counted(row.len(), "cell")
        );
        return Err(row.error(size.min(row.len()), cause));
    }
    let shape = shape_of(rows, hints)
        .ok_or_else(|| rows[0].error(0, format!("no boxes fit a grid of {size} rows")))?;
    let tokens: Vec<&[char]> = rows.iter().flat_map(Row::tokens).collect();
    let blame = |index: usize, cause| rows[index / size].error(index % size, cause);
    let puzzle = cells::read(&tokens, shape, hints, &blame)?;
    // A 9×9 among a spreadsheet's margins and headings has no digit above 9.
    let highest = puzzle.grid().filled().map(|it| it.digit.number()).max();
    let may_be_nine = rows[0].is_delimited
        && hints.size().is_none()
        && highest.is_some_and(|it| it <= 9)
        && (size == 12 || size == 10 && puzzle.grid().has_clash());
    if may_be_nine {
        Err(doubt(shape, rows[0].line.number, "a 9×9 with margins or headings"))
    } else {
        Ok(puzzle)
    }
}
