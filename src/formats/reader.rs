//! Detection: sends each line to the format that it belongs to, and keeps the records in order.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::task::Poll;

use super::lines::{Advance, Line, Lines};
use super::opensudoku::{self, Document};
use super::record::{Hints, Labels, Record};
use super::rows::{self, Gatherer, Row};
use super::table::Table;
use super::{
    FileFormat, ReadError, assignment, hodoku, json, json_records, one_line, prose, simple_sudoku,
};
use crate::grid::{Puzzle, Symbols};

/// The most lines that one record of a table may take.
const MAX_RECORD_LINES: usize = 100;

/// Streams the puzzles of a text, in bounded memory, and detects their [format](FileFormat).
///
/// A malformed record gives an error in its place, and the reader goes on. It stops after an error
/// of the source, and when what comes before any puzzle is binary or a line above 1 MiB.
///
/// ```
/// let text = "Two puzzles\n1.3..4...1.3...1 easy\n1.3..4...1.3..\n";
/// let mut reader = nonetto::Reader::new(text.as_bytes());
/// assert!(reader.next().unwrap().is_ok());
/// assert_eq!(reader.labels().comment.as_deref(), Some("easy"));
/// assert_eq!(reader.next().unwrap().unwrap_err().position(), Some((3, 1)));
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    hints: Hints,
    mode: Mode,
    rows: Gatherer,
    /// The last grid, which moves or a `[State]` may still follow.
    open_grid: Option<Record>,
    ready: VecDeque<Record>,
    has_puzzles: bool,
    last_line: usize,
    last_labels: Labels,
}

enum Mode {
    BeforeText,
    Lines,
    Table(Table),
    Xml(Document),
    Ended,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, UTF-16 or Windows-1252 text. It does its own buffering.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            hints: Hints::default(),
            mode: Mode::BeforeText,
            rows: Gatherer::default(),
            open_grid: None,
            ready: VecDeque::new(),
            has_puzzles: false,
            last_line: 0,
            last_labels: Labels::default(),
        }
    }

    /// Names the symbols, for formats that do not. Without this, they are inferred from each puzzle.
    #[must_use]
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.hints.symbols = Some(symbols);
        self
    }

    /// Names the format, for a text that could be read in two ways.
    #[must_use]
    pub fn format(mut self, format: FileFormat) -> Self {
        self.hints.format = Some(format);
        self
    }

    /// The line, from 1, on which the last record started.
    pub fn line(&self) -> usize {
        self.last_line
    }

    /// The id and comment of the last record, well formed or not.
    pub fn labels(&self) -> &Labels {
        &self.last_labels
    }

    /// Takes them, if there are any.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn take_labels(&mut self) -> Option<Box<Labels>> {
        let Labels { id, comment } = &self.last_labels;
        (id.is_some() || comment.is_some()).then(|| Box::new(std::mem::take(&mut self.last_labels)))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn bytes_taken(&self) -> u64 {
        self.lines.bytes_taken()
    }

    /// The next record. Without `wait`, it is pending unless enough lines are already buffered.
    #[inline]
    pub(crate) fn poll(&mut self, wait: bool) -> Poll<Option<Result<Puzzle, ReadError>>> {
        loop {
            if let Some(Record { line, labels, puzzle }) = self.ready.pop_front() {
                (self.last_line, self.last_labels) = (line, labels);
                self.has_puzzles |= puzzle.is_ok();
                return Poll::Ready(Some(puzzle));
            } else if matches!(self.mode, Mode::Ended) {
                return Poll::Ready(None);
            }
            match self.lines.advance(wait) {
                Ok(Advance::Line) => match self.read_bare() {
                    Some(puzzle) => return Poll::Ready(Some(Ok(puzzle))),
                    None => self.read_line(),
                },
                Ok(Advance::Pending) => return Poll::Pending,
                Ok(Advance::End) => self.end(),
                Err(error) => self.refuse(error),
            }
        }
    }

    /// The common case, which skips detection: a bare 9×9 after other one-line puzzles.
    #[inline]
    fn read_bare(&mut self) -> Option<Puzzle> {
        let is_clear = matches!(self.mode, Mode::Lines)
            && self.has_puzzles
            && self.hints.symbols.is_none()
            && self.open_grid.is_none()
            && self.rows.is_idle()
            && !self.hints.wants_rows();
        let grid = is_clear.then(|| one_line::read_bare(self.lines.bytes()))??;
        (self.last_line, self.last_labels) = (self.lines.number(), Labels::default());
        Some(grid.into())
    }

    fn read_line(&mut self) {
        let outcome = self.lines.current().and_then(|line| self.dispatch(line));
        self.collect_grids();
        outcome.unwrap_or_else(|error| self.refuse(error));
    }

    /// An error here is the stream's. Those of a record go into `ready`.
    fn dispatch(&mut self, mut line: Line) -> Result<(), ReadError> {
        if matches!(self.mode, Mode::BeforeText) && !line.text.is_empty() {
            self.mode = Mode::Lines;
            if assignment::is_size_line(&line.text)
                || self.hints.format == Some(FileFormat::Assignment)
            {
                return self.read_assignment(&line);
            }
        }
        line.tidy();
        let is_markup = |it: char| !self.hints.is_symbol(it);
        if opensudoku::is_start(&line.text) && !matches!(self.mode, Mode::Xml(_)) {
            self.close();
            self.mode = Mode::Xml(Document::default());
            return self.dispatch(line);
        } else if let Mode::Xml(document) = &mut self.mode {
            document.add_line(&line, &mut self.ready);
        } else if prose::is_comment(&line.text, &self.hints) {
            self.read_comment(&line.text);
        } else if json::is_start(&line.text) && is_markup('{') {
            let text = json_records::read_rest(&line, &mut self.lines)?;
            self.close();
            self.ready.extend(json::read(&text, &line, &self.hints));
        } else if hodoku::is_library_line(&line.text) && is_markup(':') {
            self.emit(Record::new(line.number, hodoku::read(&line)));
        } else if let Some(table) = Table::from_header(&line.whole)
            && one_line::find(&line, &self.hints).is_none()
        {
            self.close();
            self.mode = Mode::Table(table);
        } else if !self.read_table_row(&mut line)? {
            self.read_cells(line);
        }
        Ok(())
    }

    /// A number opens the assignment's format, unless one-line puzzles follow it.
    fn read_assignment(&mut self, size: &Line) -> Result<(), ReadError> {
        let is_puzzle = |next: Line| {
            next.text.len() >= 81
                && one_line::find(&next, &self.hints).is_some_and(|it| it.puzzle.is_ok())
        };
        if self.hints.format != Some(FileFormat::Assignment)
            && self.lines.peek_text()?.is_some_and(is_puzzle)
        {
            self.emit(Record::failed(size.error(0, "expected a puzzle, but found a number")));
        } else {
            let grid = assignment::read_after(size, &mut self.lines);
            self.emit(Record::new(size.number, grid.map(Puzzle::from)));
            self.mode = Mode::Ended;
        }
        Ok(())
    }

    /// The headers `#D` and `#C` of an `.sdk` label the grid after them.
    fn read_comment(&mut self, text: &str) {
        self.rows.add_blank_line(&self.hints);
        if let Some(tag @ ("#D" | "#C")) = text.get(..2) {
            self.rows.close(&self.hints);
            let Labels { id, comment } = &mut self.rows.labels;
            *(if tag == "#D" { id } else { comment }) = Labels::new(&text[2..], "").id;
        }
    }

    /// Whether the line was one of the table's.
    fn read_table_row(&mut self, line: &mut Line) -> Result<bool, ReadError> {
        let Mode::Table(table) = &self.mode else { return Ok(false) };
        for _ in 1..MAX_RECORD_LINES {
            if !table.is_unfinished(&line.whole) {
                break;
            }
            let Some(next) = self.lines.peek_text()?.filter(|it| !table.starts_record(&it.whole))
            else {
                break;
            };
            self.lines.next_text()?;
            line.whole = format!("{}\n{}", line.whole, next.whole);
        }
        if table.is_blank(&line.text) && !line.text.is_empty() {
            return Ok(true);
        }
        let record = table.read(line, &self.hints).filter(|_| !line.text.is_empty());
        Ok(record.map(|record| self.emit(record)).is_some())
    }

    /// A line that is a puzzle, a row, a move, a rule or a title.
    fn read_cells(&mut self, line: Line) {
        let hints = &self.hints;
        if let Some(grid) = one_line::read_spaced(&line.whole)
            .filter(|_| hints.symbols.is_none() && !hints.wants_rows())
        {
            return self.emit(Record::new(line.number, Ok(grid.into())));
        } else if simple_sudoku::is_move(&line.text) && self.read_move(&line) {
            return;
        }
        let hints = &self.hints;
        // Sixteen cells alone may be a row, so the gatherer decides.
        let has_rows = hints.format != Some(FileFormat::Line);
        let is_bare_16 = has_rows && line.text.chars().count() == one_line::SMALL_PUZZLE;
        if let Some(record) = (!is_bare_16).then(|| one_line::find(&line, hints)).flatten() {
            return self.emit(record);
        }
        let is_rule = rows::is_rule(&line.text, hints);
        let row = Row::new(line, hints);
        if let Some(puzzle) = row.whole_puzzle(hints) {
            self.emit(Record::new(self.lines.number(), puzzle));
        } else if has_rows
            && (row.doubtful_blank().is_some() || !is_rule && row.is_plausible(hints))
        {
            self.rows.add_row(row, hints);
        } else if is_rule {
            self.rows.add_rule(hints);
        } else {
            self.read_prose(&row.into_line());
        }
    }

    fn read_prose(&mut self, line: &Line) {
        if line.text.chars().all(|it| ",;\"[]".contains(it) || it.is_whitespace()) {
            self.rows.add_blank_line(&self.hints);
        } else if line.text == "." {
            self.emit(Record::new(line.number, one_line::read_field(&['.'], 0, line, &self.hints)));
        } else if let Some(error) = prose::fault(line, &self.hints) {
            self.emit(Record::failed(error));
        } else {
            self.rows.close(&self.hints);
            self.collect_grids();
            if !line.text.eq_ignore_ascii_case("[Puzzle]") {
                let title = line.text.trim_end_matches([',', ';']);
                self.rows.labels.id =
                    Labels::new(title, "").id.filter(|_| !title.starts_with("```"));
            }
        }
    }

    /// Whether there was a grid to make the move on.
    fn read_move(&mut self, line: &Line) -> bool {
        self.rows.close(&self.hints);
        self.collect_grids();
        let Some(grid) = &mut self.open_grid else { return false };
        if let Ok(puzzle) = &mut grid.puzzle
            && let Err(error) = simple_sudoku::apply(line, puzzle)
        {
            grid.puzzle = Err(error);
        }
        true
    }

    /// Each new grid closes the one before, unless it is that one's `[State]`.
    fn collect_grids(&mut self) {
        while let Some(record) = self.rows.done.pop_front() {
            match &mut self.open_grid {
                Some(open) if record.labels.id().eq_ignore_ascii_case("[State]") => {
                    open.advance_to(record)
                }
                earlier => self.ready.extend(earlier.replace(record)),
            }
        }
        // Only a 9×9 can have moves or a state, so no other need wait for the next line.
        let is_final =
            |it: &mut Record| it.puzzle.as_ref().is_ok_and(|it| it.grid().shape().size() != 9);
        self.ready.extend(self.open_grid.take_if(is_final));
    }

    /// Hands over all that is held, as no later line can belong to it.
    fn close(&mut self) {
        self.rows.close(&self.hints);
        self.collect_grids();
        self.ready.extend(self.open_grid.take());
        self.rows.labels = Labels::default();
    }

    fn emit(&mut self, record: Record) {
        self.close();
        self.ready.push_back(record);
    }

    /// Among puzzles, a binary or endless line is one bad record. Before any, it is what the file is.
    fn refuse(&mut self, error: ReadError) {
        let goes_on = self.has_puzzles && error.position().is_some();
        self.emit(Record::failed(error));
        if !goes_on {
            self.mode = Mode::Ended;
        }
    }

    fn end(&mut self) {
        self.close();
        if let Mode::Xml(mut document) = std::mem::replace(&mut self.mode, Mode::Ended) {
            self.ready.extend(document.finish());
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Poll::Ready(record) = self.poll(true) {
                return record;
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.last_line).finish_non_exhaustive()
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads a text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let puzzle = reader.next().ok_or_else(ReadError::no_puzzle)??;
        match reader.next() {
            Some(_) => Err(ReadError::at(reader.line(), 1, "text after the puzzle")),
            None => Ok(puzzle),
        }
    }
}
