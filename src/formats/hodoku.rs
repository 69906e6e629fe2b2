//! A line of HoDoKu's library: `:code:digits:grid:deleted:…`.
//!
//! In the grid, `+` marks the next digit as placed, not given. `deleted` lists erased candidates as
//! digit, row and column. The later fields hold an expected result, which is no part of the position.

use super::ReadError;
use super::error::{counted, excerpt};
use super::line::{Line, Place};
use super::marks;
use super::record::Record;
use crate::grid::{Candidate, Cell, Digit, Grid, Puzzle, Shape};

pub(super) fn is_library_line(text: &str) -> bool {
    let code = text.strip_prefix(':').and_then(|rest| rest.split_once(':')).map(|(code, _)| code);
    code.is_some_and(|code| code.starts_with(|it: char| it.is_ascii_digit()) && !code.contains(' '))
}

pub(super) fn read(line: &Line) -> Result<Puzzle, ReadError> {
    let mut fields = with_offsets(line.text(), ':').skip(3);
    let Some((start, cells)) = fields.next() else {
        return Err(line.error(0, "a HoDoKu library line needs the fields :code:digits:grid:"));
    };
    let mut puzzle = read_grid(cells, line.start().ahead(start))?;
    let (start, deleted) = fields.next().unwrap_or_default();
    erase(deleted, line.start().ahead(start), &mut puzzle)?;
    Ok(puzzle)
}

/// Takes the erased candidates that other solvers write after a line's cells, as in `:512 513`. `after`
/// is the end of the line, and it gives what is left of that.
pub(super) fn with_erasures<'a>(
    mut record: Record,
    after: &'a str,
    line: &Line,
) -> (Record, &'a str) {
    let list =
        after.strip_prefix(':').and_then(|rest| rest.split([':', '#']).next()).unwrap_or_default();
    let is_triple =
        |word: &&str| word.len() == 3 && word.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
    let triples = list.split_whitespace().take_while(is_triple).count();
    // Words after the list are a comment.
    let list =
        if triples > 1 { list.split(char::is_alphabetic).next().unwrap_or(list) } else { list };
    let is_lone = triples == 1 && list.trim_end().len() == 3;
    let Some(puzzle) = record
        .puzzle
        .as_mut()
        .ok()
        .filter(|puzzle| puzzle.grid().shape() == Shape::CLASSIC && (triples > 1 || is_lone))
    else {
        return (record, after);
    };
    // One number alone might be a rating.
    let note = (is_lone && puzzle.is_fresh())
        .then_some("three digits after a colon are read as an erased candidate");
    record.puzzle =
        erase(list, line.place_of(line.whole.len() - after.len() + 1), puzzle).and(record.puzzle);
    (record.noting(note), &after[1 + list.len()..])
}

fn erase(list: &str, place: Place, puzzle: &mut Puzzle) -> Result<(), ReadError> {
    for (offset, triple) in with_offsets(list.trim_end(), ' ').filter(|(_, it)| !it.is_empty()) {
        let erased = match *triple.as_bytes() {
            [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => Some(Candidate::new(
                Cell::new(row - b'1', column - b'1'),
                Digit::from_index(digit - b'1'),
            )),
            _ => None,
        };
        erased.and_then(|it| puzzle.erase(it).ok()).ok_or_else(|| {
            let cause = format!(
                "a deleted candidate is a digit, row and column, such as 712, not {}",
                excerpt(triple)
            );
            place.ahead(offset).error(cause)
        })?;
    }
    Ok(())
}

pub(super) fn read_grid(text: &str, place: Place) -> Result<Puzzle, ReadError> {
    let mut contents = Vec::new();
    let mut characters = text.chars().enumerate();
    while let Some((offset, character)) = characters.next() {
        let is_placed = character == '+';
        let mark =
            if is_placed { characters.next().map(|(_, next)| next) } else { Some(character) };
        contents.push(match mark {
            Some(digit @ '1'..='9') => Some((Digit::from_index(digit as u8 - b'1'), is_placed)),
            _ if is_placed => {
                return Err(place.ahead(offset).error("'+' must stand before a digit from 1 to 9"));
            }
            Some('.' | '0') => None,
            _ => {
                return Err(place
                    .ahead(offset)
                    .error(format!("{character:?} is neither a digit nor a blank")));
            }
        });
    }
    let shape = Shape::CLASSIC;
    if contents.len() != shape.cell_count() {
        return Err(
            place.error(format!("the grid has {}, not 81", counted(contents.len(), "cell")))
        );
    }
    let filled =
        || shape.cells().zip(&contents).filter_map(|(cell, content)| Some((cell, (*content)?)));
    let mut givens = Grid::new(shape);
    filled().for_each(|(cell, (digit, _))| givens.put(cell, Some(digit)));
    let mut puzzle = Puzzle::from(givens);
    for (cell, (digit, _)) in filled().filter(|&(_, (_, is_placed))| is_placed) {
        puzzle.place(Candidate::new(cell, digit)).expect("the cell and digit are a 9×9 grid's");
    }
    Ok(puzzle)
}

/// The pieces of `text`, each with its offset in characters.
fn with_offsets(text: &str, separator: char) -> impl Iterator<Item = (usize, &str)> {
    text.split(separator).scan(0, |next, piece| {
        Some((std::mem::replace(next, *next + piece.chars().count() + 1), piece))
    })
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    let (grid, mut cells) = (puzzle.grid(), String::new());
    for (cell, mark) in grid.shape().cells().zip(grid.to_string().chars()) {
        cells.extend((mark != '.' && !puzzle.is_given(cell)).then_some('+'));
        cells.push(mark);
    }
    let triple = |it: Candidate| {
        format!("{}{}{}", it.digit.index() + 1, it.cell.row() + 1, it.cell.column() + 1)
    };
    format!(
        ":0000:x:{cells}:{}::\n",
        marks::erasures(puzzle).map(triple).collect::<Vec<_>>().join(" ")
    )
}
