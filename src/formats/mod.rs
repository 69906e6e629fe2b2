//! Reading puzzles: one file for each format, and the detection that chooses among them.

pub(crate) mod assignment;
mod decode;
mod error;
mod hodoku;
#[cfg(feature = "cli")]
mod json_records;
mod lines;
mod one_line;

use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::task::Poll;

pub use error::ReadError;
use lines::{Advance, Line, Lines};
#[cfg(feature = "cli")]
pub(crate) use {error::counted, json_records::JsonRecords, lines::read_text};

use crate::grid::{Puzzle, Symbols};

/// Streams the puzzles of a text, in bounded memory, and detects their format.
///
/// It reads one puzzle in the assignment's format, or any number of one-line puzzles and HoDoKu
/// library lines. A malformed line gives an error in its place, and the reader goes on. It stops
/// after an error of the source, a binary file or a line above 1 MiB.
///
/// ```
/// let text = "# two puzzles\n1.3..4...1.3...1 easy\n1.3..4...1.3..\n";
/// let records: Vec<_> = nonetto::Reader::new(text.as_bytes()).collect();
/// assert!(records[0].is_ok());
/// assert_eq!(records[1].as_ref().unwrap_err().position(), Some((3, 1)));
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    symbols: Option<Symbols>,
    progress: Progress,
    record_line: usize,
}

#[derive(PartialEq, Eq)]
enum Progress {
    BeforeText,
    InLines,
    Ended,
}

type Record = Result<Puzzle, ReadError>;

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, UTF-16 or Windows-1252 text. It does its own buffering.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            symbols: None,
            progress: Progress::BeforeText,
            record_line: 0,
        }
    }

    /// Names the symbols of one-line puzzles. Without this, they are inferred from each line.
    #[must_use]
    pub fn symbols(self, symbols: Symbols) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// The line, from 1, on which the last record started.
    pub fn line(&self) -> usize {
        self.record_line
    }

    #[cfg(feature = "cli")]
    pub(crate) fn bytes_taken(&self) -> u64 {
        self.lines.bytes_taken()
    }

    /// The next record. Without `wait`, it is pending unless its first line is already buffered.
    #[inline]
    pub(crate) fn poll(&mut self, wait: bool) -> Poll<Option<Record>> {
        while self.progress != Progress::Ended {
            let record = match self.lines.advance(wait) {
                Ok(Advance::Line) => self.read_line(),
                Ok(Advance::Pending) => return Poll::Pending,
                Ok(Advance::End) => self.end_with(None),
                Err(error) => self.end_with(Some(Err(error))),
            };
            if record.is_some() {
                return Poll::Ready(record);
            }
        }
        Poll::Ready(None)
    }

    /// The record that starts on the current line, if one does.
    #[inline]
    fn read_line(&mut self) -> Option<Record> {
        self.record_line = self.lines.number();
        if self.symbols.is_none()
            && let Some(grid) = one_line::read_bare(self.lines.bytes())
        {
            self.progress = Progress::InLines;
            return Some(Ok(grid.into()));
        }
        match self.lines.trimmed() {
            Ok(line) => self.read_text(&line?),
            Err(error) => self.end_with(Some(Err(error))),
        }
    }

    fn read_text(&mut self, line: &Line) -> Option<Record> {
        let is_first =
            std::mem::replace(&mut self.progress, Progress::InLines) == Progress::BeforeText;
        let symbols = self.symbols.as_ref();
        let is_symbol = |character| symbols.is_some_and(|it| it.digit(character).is_some());
        if symbols.is_none()
            && let Some(grid) = one_line::read_spaced(self.lines.bytes())
        {
            Some(Ok(grid.into()))
        } else if is_first && assignment::is_size_line(&line.text) {
            self.read_after_number(line)
        } else if line.text.starts_with('#')
            && !is_symbol('#')
            && !one_line::has_puzzle_length(&line.text)
        {
            None
        } else if hodoku::is_library_line(&line.text) && !is_symbol(':') {
            Some(hodoku::read(line))
        } else {
            Some(one_line::read(line, symbols).map(Puzzle::from))
        }
    }

    /// A number opens the assignment's format, unless one-line puzzles follow it.
    fn read_after_number(&mut self, number: &Line) -> Option<Record> {
        let is_puzzle = |line: Line| line.text.len() >= 81 && one_line::read(&line, None).is_ok();
        match self.lines.peek_text().map(|next| next.is_some_and(is_puzzle)) {
            Ok(true) => Some(Err(number.error(0, "expected a puzzle, but found a number"))),
            Ok(false) => {
                let grid = assignment::read_after(number, &mut self.lines);
                self.end_with(Some(grid.map(Puzzle::from)))
            }
            Err(error) => self.end_with(Some(Err(error))),
        }
    }

    fn end_with(&mut self, last: Option<Record>) -> Option<Record> {
        self.progress = Progress::Ended;
        last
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
        f.debug_struct("Reader").field("line", &self.record_line).finish_non_exhaustive()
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
