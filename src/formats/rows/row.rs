//! One line as the cells of a row, and whether it is one.

use std::ops::Range;

use super::split::{delimited, drop_margins, is_bar, is_rule, spaced};
use crate::formats::alphabet::BLANKS;
use crate::formats::cells;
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
    pub(super) is_delimited: bool,
    /// The size of the grid whose row this is, or is a cell or two away from being.
    pub(super) size: Option<usize>,
}

impl Row {
    /// Splits any line. Whether it is a row at all is for [`is_plausible`](Self::is_plausible) to say.
    pub(in crate::formats) fn new(mut line: Line, hints: &Hints) -> Self {
        drop_margins(&mut line, hints);
        let text: Vec<char> = line.whole.chars().collect();
        let delimited =
            ['\t', ',', ';', '|'].into_iter().find_map(|it| delimited(&text, it, hints));
        let is_delimited = delimited.is_some();
        let cells = delimited.unwrap_or_else(|| spaced(&text, hints));
        Self { size: nearest_size(cells.len(), hints), cells, line, text, is_delimited }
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

    /// Keeps only these of its cells.
    pub(super) fn keep(&mut self, cells: Range<usize>) {
        self.cells = self.cells[cells].to_vec();
    }

    /// Whether, after so many cells, it numbers or letters the columns, or is a row that looks so.
    pub(super) fn is_heading(&self, margin: usize) -> bool {
        let is_label = |(token, number): (&[char], usize)| {
            let text = String::from_iter(token).to_lowercase();
            text.trim_start_matches('c') == number.to_string()
                || text.bytes().map(usize::from).eq([96 + number])
        };
        self.tokens().skip(margin).zip(1..).all(is_label)
    }

    /// An error at one of its cells.
    pub(super) fn error(&self, cell: usize, cause: impl Into<String>) -> ReadError {
        let column = self.cells.get(cell).map_or(self.text.len(), |it| it.start);
        ReadError::at(self.line.number, column + 1, cause)
    }

    /// The number of cells before the first bar between two, if there is such a bar.
    pub(super) fn drawn_box_width(&self) -> Option<usize> {
        let is_barred = |pair: &[Range<usize>]| {
            self.text[pair[0].end..pair[1].start].iter().any(|&it| is_bar(it))
        };
        self.cells.windows(2).position(is_barred).map(|at| at + 1)
    }

    /// Whether it is a row, perhaps a damaged one, and not a title.
    pub(in crate::formats) fn is_plausible(&self, hints: &Hints) -> bool {
        let Some(size) = self.size else { return false };
        let mut fields = self.text.split(|&it| it.is_whitespace() || ",;\"".contains(it));
        // Twelve letters alone are rather a title, such as INTERMEDIATE.
        let has_marks = || self.tokens().any(|token| token.len() > 1);
        let is_cells = if size > 12 || size == 12 && has_marks() {
            self.is_lettered(size)
        } else {
            self.is_in_other_symbols(size)
        };
        // A row of digits may have a slip, but not several beside so few dots.
        let strays =
            self.tokens().filter(|token| matches!(token, [it] if !hints.is_cell_mark(*it)));
        let is_remark = size <= 9 && strays.count() > 1 && self.line.text.matches('.').count() < 3;
        !is_remark
            && !fields.any(one_line::is_scientific)
            && (is_cells
                || self.is_empty_fields()
                || self.is_fields_past_nine()
                || prose::is_mostly_cells(&self.line.text, hints))
    }

    /// Letters are cells in a large grid, if they are of one case and do not make words.
    fn is_lettered(&self, size: usize) -> bool {
        let text = &self.line.text;
        let has_one_case = !text.contains(char::is_lowercase) || !text.contains(char::is_uppercase);
        let groups = text.split_whitespace();
        let makes_words = match self.tokens().all(|token| token.len() <= 1) {
            true => groups.clone().count() > 1 && groups.clone().any(|it| it.len() > size.isqrt()),
            false => !self
                .tokens()
                .all(|token| token.iter().filter(|it| it.is_alphanumeric()).is_sorted()),
        };
        self.len() == size
            && (has_one_case || size > 25)
            && !makes_words
            && self.tokens().flatten().all(|it| it.is_alphanumeric() || BLANKS.contains(it))
    }

    /// Capitals among dots, which `--symbols` would make a row.
    fn is_in_other_symbols(&self, size: usize) -> bool {
        let text = &self.line.text;
        self.len() == size && text.matches('.').count() > 2 && !text.contains(char::is_lowercase)
    }

    /// Whether it is beyond doubt a row of a 9×9, or a rule of one.
    pub(in crate::formats) fn is_whole(&self, hints: &Hints) -> bool {
        let is_cell =
            |token: &[char]| token.len() <= 1 && token.iter().all(|&it| hints.is_cell_mark(it));
        self.len() == 9 && self.tokens().all(is_cell)
            || is_rule(&self.line.text, hints) && self.len() > 9
    }

    /// Whether it is a spreadsheet's row of a 10×10 or 12×12, in which letters may outnumber digits.
    fn is_fields_past_nine(&self) -> bool {
        let is_symbol = |it: &char| it.is_digit(self.len() as u32 + 1);
        let is_cell = |token: &[char]| token.len() <= 1 && token.iter().all(is_symbol);
        self.is_delimited && [10, 12].contains(&self.len()) && self.tokens().all(is_cell)
    }

    fn is_empty_fields(&self) -> bool {
        self.is_delimited && self.tokens().all(<[char]>::is_empty)
    }

    /// For a line that may be a row of blanks or else a rule or a gap, the token that it repeats.
    pub(in crate::formats) fn doubtful_blank(&self) -> Option<&[char]> {
        let first = self.tokens().next()?;
        let is_doubtful = match first {
            [] => self.size.is_some(),
            _ => matches!(first, ['-' | '_' | '*']) && self.size == Some(self.len()),
        };
        (is_doubtful && !self.line.text.contains('+') && self.tokens().all(|it| it == first))
            .then_some(first)
    }

    /// Whether its characters could be a whole 4×4 or 6×6 puzzle.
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
        let mut tokens: Vec<&[char]> = match is_grouped {
            true => self.tokens().flat_map(|group| group.chunks(1)).collect(),
            false => self.tokens().collect(),
        };
        if tokens.len() == 82 && tokens[81].is_empty() {
            tokens.pop();
        }
        let shape = hints
            .shape_of_cells(tokens.len())
            .filter(|it| it.size() >= 9 && !hints.wants_rows())?;
        let blame = |index, cause| self.error(if is_grouped { index / 9 } else { index }, cause);
        let is_cells =
            prose::is_mostly_cells(&self.line.text, hints) && !is_rule(&self.line.text, hints);
        is_cells.then(|| cells::read(&tokens, shape, hints, &blame))
    }
}

/// A row of 8 or 10 cells alone is likelier to be a damaged row of 9.
fn nearest_size(length: usize, hints: &Hints) -> Option<usize> {
    if [6, 12].contains(&length) || length >= 4 && hints.size() == Some(length) {
        return Some(length);
    }
    let slack = if length < 7 { 1 } else { 2 };
    let sizes = length.saturating_sub(slack).max(4)..=length + slack;
    sizes
        .filter(|&size| Shape::square(size).is_ok() || hints.size() == Some(size))
        .min_by_key(|&size| (size.abs_diff(length), hints.size() != Some(size)))
}
