//! Splits one line into cells.

use std::ops::Range;

use crate::formats::alphabet::BLANKS;
use crate::formats::cells::{self, HIGHLIGHTS};
use crate::formats::lines::Line;
use crate::formats::record::{Hints, Record};
use crate::formats::{ReadError, one_line, prose};
use crate::grid::{Puzzle, Shape};

pub(in crate::formats) struct Row {
    pub(super) line: Line,
    /// The whole line, white space included.
    text: Vec<char>,
    cells: Vec<Range<usize>>,
    /// Whether each cell is a field between delimiters, and so may be empty.
    is_delimited: bool,
}

fn is_bar(character: char) -> bool {
    "|!¦".contains(character) || ('\u{2500}'..='\u{257f}').contains(&character)
}

/// A ruled line, or part of a frame.
pub(in crate::formats) fn is_rule(text: &str, hints: &Hints) -> bool {
    let is_stroke = |it: char| "-=_~*—–".contains(it) || is_bar(it) && !"|!¦│┃║".contains(it);
    let is_drawn =
        |it: char| is_stroke(it) || is_bar(it) || it.is_whitespace() || "+.:'`,/\\".contains(it);
    let strokes = text.chars().filter(|&it| is_stroke(it)).count();
    strokes > text.matches('.').count()
        && text.chars().all(|it| is_drawn(it) && !hints.is_symbol(it))
}

impl Row {
    /// Splits any line. Whether it is a row at all is for [`is_plausible`](Self::is_plausible) to say.
    pub(in crate::formats) fn new(mut line: Line, hints: &Hints) -> Self {
        // What follows the frame of a row is a remark.
        let is_frame = |it: char| is_bar(it) && !hints.is_symbol(it);
        let frame_end = |text: &str| text.trim_end_matches(|it| !is_frame(it)).len();
        if line.text.starts_with(is_frame)
            && line.text.matches(is_frame).count() > 3
            && line.text[frame_end(&line.text)..]
                .contains(|it: char| it.is_alphabetic() || it == '<')
        {
            line.text.truncate(frame_end(&line.text));
            line.whole.truncate(frame_end(&line.whole));
        }
        let text: Vec<char> = line.whole.chars().collect();
        let delimited =
            ['\t', ',', ';', '|'].into_iter().find_map(|it| delimited(&text, it, hints));
        let is_delimited = delimited.is_some();
        Self { cells: delimited.unwrap_or_else(|| spaced(&text, hints)), line, text, is_delimited }
    }

    pub(in crate::formats) fn into_line(self) -> Line {
        self.line
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = &[char]> + Clone {
        self.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    /// An error at one of its cells.
    pub(super) fn error(&self, cell: usize, cause: impl Into<String>) -> ReadError {
        let column = self.cells.get(cell).map_or(self.text.len(), |it| it.start);
        ReadError::at(self.line.number, column + 1, cause)
    }

    /// The size of the grid whose row this is, or is a cell or two away from being.
    pub(super) fn size(&self) -> Option<usize> {
        let slack = if self.len() < 7 { 1 } else { 2 };
        let sizes = self.len().saturating_sub(slack).max(4)..=self.len() + slack;
        sizes
            .filter(|&size| Shape::square(size).is_ok())
            .min_by_key(|size| size.abs_diff(self.len()))
    }

    /// Whether it is a row, perhaps a damaged one, and not a title.
    pub(in crate::formats) fn is_plausible(&self, hints: &Hints) -> bool {
        let Some(size) = self.size() else { return false };
        let text = &self.line.text;
        // Letters are cells in a large grid, where they are all capitals or all small.
        let is_lettered = || {
            let has_one_case =
                !text.contains(char::is_lowercase) || !text.contains(char::is_uppercase);
            let is_spelt_out =
                self.tokens().all(|it| it.len() <= 1) && text.split_whitespace().count() > 1;
            let is_words =
                is_spelt_out && text.split_whitespace().any(|it| it.len() > size.isqrt());
            size > 9
                && self.len() == size
                && (has_one_case || size > 25)
                && !is_words
                && self.tokens().flatten().all(|&it| it.is_alphanumeric() || hints.is_cell_mark(it))
                && self.tokens().all(|it| it.len() <= 1 || !it.iter().any(|it| it.is_lowercase()))
        };
        let is_number = self
            .text
            .split(|&it| it.is_whitespace() || ",;\"".contains(it))
            .any(one_line::is_scientific);
        !is_number
            && (self.is_empty_fields() || prose::is_mostly_cells(text, hints) || is_lettered())
    }

    fn is_empty_fields(&self) -> bool {
        self.is_delimited && self.tokens().all(<[char]>::is_empty)
    }

    /// For a line that may be a row of blanks or else a rule or a gap, the token that it repeats.
    pub(in crate::formats) fn doubtful_blank(&self) -> Option<&[char]> {
        let first = self.tokens().next()?;
        let is_doubtful =
            matches!(first, [] | ['-' | '_' | '*']) && self.size() == Some(self.len());
        (is_doubtful && !self.line.text.contains('+') && self.tokens().all(|it| it == first))
            .then_some(first)
    }

    /// Whether it is 16 characters that could be a 4×4 puzzle.
    pub(super) fn is_small_puzzle(&self, hints: &Hints) -> bool {
        one_line::is_small_puzzle(&self.line.text.chars().collect::<Vec<_>>(), hints)
    }

    /// Whether a symbol stands in it twice, as none can in a row.
    pub(super) fn repeats_a_symbol(&self, hints: &Hints) -> bool {
        let symbols: Vec<_> = self
            .tokens()
            .flatten()
            .filter(|&&it| hints.is_symbol(it) || !BLANKS.contains(&it))
            .collect();
        (1..symbols.len()).any(|at| symbols[..at].contains(&symbols[at]))
    }

    /// The line as a puzzle of its own, or as the reason why it is none.
    pub(super) fn into_record(self, hints: &Hints) -> Record {
        let cells: Vec<char> = self.line.text.chars().collect();
        let puzzle = match cells.len() == self.len() {
            true => one_line::read_field(&cells, 0, &self.line, hints),
            false => Err(prose::no_puzzle(&self.line)),
        };
        Record::new(self.line.number, puzzle)
    }

    /// The puzzle, if the line has a token for each of its cells, or a group for each of its rows.
    pub(in crate::formats) fn whole_puzzle(
        &self,
        hints: &Hints,
    ) -> Option<Result<Puzzle, ReadError>> {
        let has_blank = || self.tokens().flatten().any(|it| ['.', '0'].contains(it));
        let is_grouped = self.len() == 9 && self.tokens().all(|it| it.len() == 9) && has_blank();
        let tokens: Vec<&[char]> = match is_grouped {
            true => self.tokens().flat_map(|group| group.chunks(1)).collect(),
            false => self.tokens().collect(),
        };
        let shape =
            one_line::shape_of(tokens.len()).filter(|it| it.size() >= 9 && !hints.wants_rows())?;
        let blame = |index, cause| self.error(if is_grouped { index / 9 } else { index }, cause);
        let is_cells =
            prose::is_mostly_cells(&self.line.text, hints) && !is_rule(&self.line.text, hints);
        is_cells.then(|| cells::read(&tokens, shape, hints, &blame))
    }
}

/// The fields of a row from a spreadsheet, or of a drawing with a bar between all its cells.
fn delimited(text: &[char], delimiter: char, hints: &Hints) -> Option<Vec<Range<usize>>> {
    let is_delimiter = |it: char| if delimiter == '|' { is_bar(it) } else { it == delimiter };
    let is_padding =
        |it: char| (it.is_whitespace() || "\"'[]".contains(it)) && !hints.is_symbol(it);
    let (mut fields, mut start) = (Vec::new(), 0);
    for field in text.split(|&it| is_delimiter(it) && !hints.is_symbol(it)) {
        let leading = field.iter().take_while(|&&it| is_padding(it)).count();
        let trailing = field[leading..].iter().rev().take_while(|&&it| is_padding(it)).count();
        let content = &field[leading..field.len() - trailing];
        if content.iter().any(|&it| it.is_whitespace() || is_bar(it) && !hints.is_symbol(it)) {
            return None;
        }
        // A column of numbers with gaps is often saved as 4.0.
        let whole = content
            .strip_suffix(&['.', '0'])
            .filter(|it| !it.is_empty() && it.iter().all(char::is_ascii_digit));
        fields.push(start + leading..start + leading + whole.unwrap_or(content).len());
        start += field.len() + 1;
    }
    let is_size = |count: usize| count >= 4 && count.isqrt().pow(2) == count;
    // A frame leaves an empty field at each end, and some programs end every row in a delimiter.
    if fields.len() > 2 && fields[fields.len() - 1].is_empty() {
        if delimiter == '|' && fields[0].is_empty() {
            fields = fields[1..fields.len() - 1].to_vec();
        } else if is_size(fields.len() - 1) {
            fields.pop();
        }
    }
    let is_by_box =
        fields.len() <= 5 && fields.iter().all(|it| it.len() == fields.len()) && delimiter != ',';
    let is_damaged = fields.len() >= 7 && delimiter != '|';
    (!is_by_box && (is_size(fields.len()) || is_damaged)).then_some(fields)
}

/// The cells between spaces and bars. Where a few groups stand for the boxes, each character is a cell.
fn spaced(text: &[char], hints: &Hints) -> Vec<Range<usize>> {
    let is_gap = |it: char| {
        (it.is_whitespace() || is_bar(it) || ",;:\"[]{}()".contains(it)) && !hints.is_symbol(it)
    };
    let is_framed = text.iter().any(|&it| is_bar(it));
    let (mut tokens, mut start) = (Vec::new(), 0);
    for run in text.split(|&it| is_gap(it) && !(is_framed && "()".contains(it))) {
        tokens.extend((!run.is_empty()).then(|| start..start + run.len()));
        start += run.len() + 1;
    }
    let total: usize = tokens.iter().map(Range::len).sum();
    let is_small_marks = tokens.len() == 4
        && tokens.iter().all(|it| text[it.clone()].is_sorted())
        && (total < 15
            || text
                .iter()
                .all(|it| !it.is_alphanumeric() && *it != '.' || ('1'..='4').contains(it)));
    if tokens.len() <= 5 && !is_small_marks && !hints.wants_marks() {
        return tokens.into_iter().flatten().map(|at| at..at + 1).collect();
    }
    // Among pencil marks, a highlight may stand apart from its cell.
    let is_highlight = |token: &Range<usize>| {
        text[token.clone()].iter().all(|&it| HIGHLIGHTS.contains(it) && !hints.is_symbol(it))
    };
    if total > tokens.len() + 1 && tokens.len().isqrt().pow(2) != tokens.len() {
        tokens.retain(|token| !is_highlight(token));
    }
    tokens
}
