//! Tells the lines that hold no cells, such as titles and comments, from those that were meant to.

use super::ReadError;
use super::error::excerpt;
use super::lines::Line;
use super::one_line;
use super::record::Hints;

/// A line that starts with `#`, unless it is rather a puzzle with that symbol.
pub(super) fn is_comment(text: &str, hints: &Hints) -> bool {
    let is_puzzle = || {
        hints.shape_of_cells(text.chars().count()).is_some()
            && text.contains("..")
            && !text.contains(' ')
    };
    text.starts_with('#') && !hints.is_symbol('#') && !is_puzzle()
}

/// Whether most of the line is digits and blank marks. Beside a word, dashes and stars are rather
/// ornaments, and it takes a clear majority.
pub(super) fn is_mostly_cells(text: &str, hints: &Hints) -> bool {
    let marks = text.chars().filter(|&it| hints.is_cell_mark(it));
    let is_letter = |&it: &char| it.is_alphabetic() && !hints.is_cell_mark(it);
    let letters = text.chars().filter(is_letter).count();
    let is_word = |run: &str| run.chars().filter(is_letter).count() >= 2;
    match text.split(|it: char| !it.is_alphabetic()).any(is_word) {
        true => marks.filter(|it| !"-*_".contains(*it)).count() > 2 * letters,
        false => marks.count() > letters,
    }
}

/// What is wrong with a line that is no puzzle and no row; `None` if it is a title.
pub(super) fn fault(line: &Line, hints: &Hints) -> Option<ReadError> {
    let (text, mut start): (Vec<char>, _) = (line.text.chars().collect(), 0);
    for field in text.split(|&it| it.is_whitespace() || ",;:\"".contains(it)) {
        let is_all =
            field.len() == text.len() && field.len() > 3 && is_mostly_cells(&line.text, hints);
        if is_all || is_fragment(field, hints) || one_line::is_scientific(field) {
            return one_line::read_field(field, start, line, hints).err();
        }
        start += field.len() + 1;
    }
    // `invalid` holds a bad record's place in our own output, and goes on holding it.
    let is_title = !is_mostly_cells(&line.text, hints)
        && line.text != "invalid"
        && !line.text.starts_with('#');
    (!is_title).then(|| no_puzzle(line))
}

/// Whether a field is a piece of a puzzle's line, in digits or in capitals.
fn is_fragment(field: &[char], hints: &Hints) -> bool {
    let count =
        |is_counted: &dyn Fn(char) -> bool| field.iter().filter(|&&it| is_counted(it)).count();
    let (marks, dots) = (count(&|it| hints.is_cell_mark(it)), count(&|it| it == '.'));
    let has_digits =
        count(&char::is_numeric) > 0 && 4 * marks > 3 * field.len() && (marks > 14 || dots > 4);
    let capitals = count(&|it| it.is_ascii_uppercase() && it != 'X');
    let has_blanks = field.split_last().is_some_and(|(_, rest)| rest.contains(&'.'))
        || field.contains(&'-') && 2 * capitals > field.len();
    has_digits || field.len() > 13 && capitals > 1 && has_blanks && capitals + marks == field.len()
}

pub(super) fn no_puzzle(line: &Line) -> ReadError {
    line.error(0, format!("expected a puzzle, but found {}", excerpt(&line.text)))
}
