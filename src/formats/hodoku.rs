//! A line of HoDoKu's library: `:code:digits:grid:deleted:…`.
//!
//! In the grid, `+` marks the next digit as placed, not given. `deleted` lists erased candidates as
//! digit, row and column. The later fields hold an expected result, which is no part of the position.

use super::ReadError;
use super::error::{counted, excerpt};
use super::lines::Line;
use super::marks;
use crate::grid::{Candidate, Cell, Digit, Grid, Puzzle, Shape};

pub(super) fn is_library_line(text: &str) -> bool {
    let code = text.strip_prefix(':').and_then(|rest| rest.split_once(':')).map(|(code, _)| code);
    code.is_some_and(|code| code.starts_with(|it: char| it.is_ascii_digit()) && !code.contains(' '))
}

pub(super) fn read(line: &Line) -> Result<Puzzle, ReadError> {
    let mut fields = with_offsets(&line.text, ':', 0).skip(3);
    let Some((start, cells)) = fields.next() else {
        return Err(line.error(0, "a HoDoKu library line needs the fields :code:digits:grid:"));
    };
    let mut puzzle = read_grid(cells, start, line)?;
    let (start, deleted) = fields.next().unwrap_or_default();
    for (offset, triple) in with_offsets(deleted, ' ', start).filter(|(_, it)| !it.is_empty()) {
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
            line.error(offset, cause)
        })?;
    }
    Ok(puzzle)
}

fn read_grid(text: &str, start: usize, line: &Line) -> Result<Puzzle, ReadError> {
    let mut contents = Vec::new();
    let mut characters = (start..).zip(text.chars());
    while let Some((offset, character)) = characters.next() {
        let is_placed = character == '+';
        let mark =
            if is_placed { characters.next().map(|(_, next)| next) } else { Some(character) };
        contents.push(match mark {
            Some(digit @ '1'..='9') => Some((Digit::from_index(digit as u8 - b'1'), is_placed)),
            _ if is_placed => {
                return Err(line.error(offset, "'+' must stand before a digit from 1 to 9"));
            }
            Some('.' | '0') => None,
            _ => {
                return Err(
                    line.error(offset, format!("{character:?} is neither a digit nor a blank"))
                );
            }
        });
    }
    let shape = Shape::CLASSIC;
    if contents.len() != shape.cell_count() {
        return Err(
            line.error(start, format!("the grid has {}, not 81", counted(contents.len(), "cell")))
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

/// The pieces of `text`, each with its offset in characters; the text itself is at `start`.
fn with_offsets(text: &str, separator: char, start: usize) -> impl Iterator<Item = (usize, &str)> {
    text.split(separator).scan(start, |next, piece| {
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
