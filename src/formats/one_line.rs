//! A puzzle on one line, row by row, perhaps after an id and before a comment.

use super::ReadError;
use super::error::{counted, excerpt};
use super::lines::Line;
use crate::grid::{Grid, Shape, Symbols};

/// The marks of an empty cell, unless they are symbols.
pub(super) const BLANKS: [char; 7] = ['.', '0', '_', '*', '-', 'X', 'x'];

/// A first field up to this long may be an id. A longer one is a puzzle, even a damaged one.
const MAX_ID: usize = 40;
/// The cells of a 4×4 puzzle, which is as short as an id.
const SMALL_PUZZLE: usize = 16;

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

/// A space is a blank only in a line of exactly 81 digits and spaces.
pub(super) fn read_spaced(bytes: &[u8]) -> Option<Grid> {
    let is_spaced = bytes.len() == 81 && bytes.iter().all(|&it| it == b' ' || it.is_ascii_digit());
    let dotted = || bytes.iter().map(|&it| if it == b' ' { b'.' } else { it }).collect::<Vec<_>>();
    is_spaced.then(|| read_bare(&dotted()))?
}

pub(super) fn read(line: &Line, symbols: Option<&Symbols>) -> Result<Grid, ReadError> {
    let characters: Vec<char> = line.text.chars().collect();
    let (start, cells) = puzzle_field(&characters, symbols);
    // A lone character is far more often an id, a title or a rule than a 1×1 puzzle.
    let shape = (Shape::square(cells.len().isqrt()).ok())
        .filter(|shape| shape.cell_count() == cells.len() && (cells.len() > 1 || line.text == "."))
        .ok_or_else(|| wrong_length(line, start, cells))?;
    let symbols = match symbols {
        Some(symbols) if symbols.as_slice().len() == shape.size() => symbols.clone(),
        Some(symbols) => {
            let (size, given) = (shape.size(), counted(symbols.as_slice().len(), "symbol"));
            return Err(
                line.error(start, format!("the puzzle is {size}×{size}, but {given} were given"))
            );
        }
        None => infer_symbols(cells, shape)
            .map_err(|doubt| line.error(start, doubt).with_help(Some(NAME_THEM)))?,
    };
    let value_of = |(offset, &character): (usize, &char)| match symbols.digit(character) {
        Some(digit) => Ok(digit.index() as u8 + 1),
        None if BLANKS.contains(&character)
            && (shape.size() <= 16 || !character.is_alphabetic()) =>
        {
            Ok(0)
        }
        None => {
            let cause =
                format!("{character:?} is neither a blank nor one of the symbols {symbols}");
            Err(line.error(start + offset, cause).with_help(Some(NAME_THEM)))
        }
    };
    let values = cells.iter().enumerate().map(value_of).collect::<Result<_, _>>()?;
    Ok(Grid::from_values(shape, symbols, values))
}

const NAME_THEM: &str = "name the puzzle's symbols, in order, with --symbols";

/// The characters that should be the cells, and where they start.
fn puzzle_field<'a>(line: &'a [char], symbols: Option<&Symbols>) -> (usize, &'a [char]) {
    let separates = |&it: &char| {
        (it.is_whitespace() || ",;:#".contains(it))
            && symbols.is_none_or(|known| known.digit(it).is_none())
    };
    let field_at =
        |start: usize| (start, line[start..].split(separates).next().unwrap_or_default());
    let first = field_at(0).1;
    let second =
        field_at(first.len() + line[first.len()..].iter().take_while(|it| separates(it)).count());
    let in_comment = line[..second.0].contains(&'#');
    let is_wordy = 2 * second.1.iter().filter(|it| it.is_lowercase()).count() > second.1.len();
    let first_is_id = match (first.len(), second.1.len()) {
        (SMALL_PUZZLE, _) if is_wordy => false,
        (..=MAX_ID, length) if length > MAX_ID => true,
        (length, SMALL_PUZZLE) => length <= SMALL_PUZZLE / 2,
        _ => false,
    };
    if first_is_id && !in_comment { second } else { (0, first) }
}

/// Whether a line that starts with `#` is rather a puzzle with that symbol, and must not be skipped.
pub(super) fn has_puzzle_length(text: &str) -> bool {
    let length = text.chars().count();
    length > 1
        && length.isqrt().isqrt().pow(4) == length
        && text.contains("..")
        && !text.contains(' ')
}

fn wrong_length(line: &Line, start: usize, cells: &[char]) -> ReadError {
    let numerals = cells.iter().filter(|it| it.is_ascii_digit() || BLANKS.contains(it)).count();
    if cells.len() <= MAX_ID && (cells.len() < 4 || 2 * numerals < cells.len()) {
        return line.error(start, format!("expected a puzzle, but found {}", excerpt(&line.text)));
    }
    let cause = format!(
        "the line has {} cells, but a puzzle has 16, 81, 256, 625 or another k⁴",
        cells.len()
    );
    let help = "put the rows on one line, or start the file with a line `9` and a line `123456789`";
    line.error(start, cause).with_help((cells.len() == 9).then_some(help))
}

/// The one customary alphabet that the cells fit. If they fit none, the one that they fit best, so
/// that the stray character gets the blame.
fn infer_symbols(cells: &[char], shape: Shape) -> Result<Symbols, String> {
    let mut alphabets = vec![Symbols::standard(shape)];
    if (10..=26).contains(&shape.size()) {
        alphabets.extend(('A'..='Z').take(shape.size()).collect::<String>().parse());
    }
    if shape.size() == 16 {
        alphabets.extend("0123456789ABCDEF".parse());
    }
    let highest = alphabets[0].as_slice()[shape.size() - 1];
    if shape.size() <= 9
        && cells.contains(&'0')
        && cells.contains(&'.')
        && !cells.contains(&highest)
    {
        return Err("the line has both '.' and '0', so 0 could be a blank or a symbol".into());
    }
    // A line has one kind of blank, so beside another mark a 0 is a symbol.
    let zero_is_symbol =
        cells.iter().any(|it| ".*_-".contains(*it)) || is_zero_as_rare_as_a_symbol(cells, shape);
    let is_blank = |it: char| if it == '0' { !zero_is_symbol } else { BLANKS.contains(&it) };
    let strays = |known: &Symbols| {
        cells.iter().filter(|&&it| known.digit(it).is_none() && !is_blank(it)).count()
    };
    alphabets.sort_by_key(strays);
    let is_empty = cells.iter().all(|&it| is_blank(it));
    match &alphabets[..] {
        [first, second, ..] if strays(second) == 0 && !is_empty => {
            Err(format!("the symbols could be {first} or {second}"))
        }
        _ => Ok(alphabets.swap_remove(0)),
    }
}

/// In a full grid written in `0`–`F`, each symbol stands once per row, and there is no `G`.
fn is_zero_as_rare_as_a_symbol(cells: &[char], shape: Shape) -> bool {
    !cells.contains(&'G') && cells.iter().filter(|&&it| it == '0').count() == shape.size()
}
