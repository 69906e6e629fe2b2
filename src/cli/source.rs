//! The records of all the inputs, in chunks.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::task::Poll;

use super::console::Diagnostic;
use super::input::Input;
use super::values;
use crate::formats::{FileFormat, Labels, ReadError, Reader};
use crate::grid::{Puzzle, Shape, Symbols};

/// The flags that settle what an input leaves open.
#[derive(clap::Args)]
pub(super) struct ReadingArgs {
    /// The input's format, where it could be read in two ways [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = values::file_format(), ignore_case = true)]
    from: Option<FileFormat>,

    /// The input's symbols, in order, where it leaves doubt
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// A box's rows and columns [default: square, or 2x3, 2x4, 2x5 and 3x4 from 6×6 to 12×12]
    #[arg(long = "box", value_name = "RxC", value_parser = values::box_shape)]
    shape: Option<Shape>,
}

impl ReadingArgs {
    fn reader<R: Read>(&self, bytes: R) -> Reader<R> {
        let reader = self.symbols.iter().cloned().fold(Reader::new(bytes), Reader::symbols);
        let reader = self.shape.into_iter().fold(reader, Reader::shape);
        self.from.into_iter().fold(reader, Reader::format)
    }
}

pub(super) struct Record {
    /// The line that it starts on.
    pub(super) line: usize,
    /// Boxed, as most records have none and batches move millions.
    pub(super) labels: Option<Box<Labels>>,
    pub(super) puzzle: Result<Puzzle, ReadError>,
}

/// Consecutive records of one input.
#[derive(Default)]
pub(super) struct Chunk {
    pub(super) source: String,
    pub(super) records: Vec<Record>,
    /// Whether they come from a table with columns that are not read.
    pub(super) skips_columns: bool,
    /// What went wrong with the input as a whole, after these records.
    pub(super) fault: Option<Diagnostic>,
    /// The bytes read so far and in all, if the input is a file.
    pub(super) position: Option<(u64, u64)>,
}

impl Chunk {
    /// The well-formed records, each with its position among all.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = (usize, &Puzzle)> {
        let records = self.records.iter().enumerate();
        records.filter_map(|(position, record)| Some((position, record.puzzle.as_ref().ok()?)))
    }

    /// Takes off the first records.
    pub(super) fn split_front(&mut self, count: usize) -> Self {
        let records = self.records.drain(..count).collect();
        Self {
            source: self.source.clone(),
            records,
            skips_columns: self.skips_columns,
            fault: None,
            position: self.position,
        }
    }
}

pub(super) struct Source<'a> {
    arguments: std::vec::IntoIter<&'a Path>,
    reading: &'a ReadingArgs,
    current: Option<OpenInput>,
}

struct OpenInput {
    name: String,
    length: Option<u64>,
    reader: Reader<Box<dyn Read + Send>>,
    has_records: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(arguments: &'a [PathBuf], reading: &'a ReadingArgs) -> Self {
        let arguments = match arguments {
            [] => vec![Path::new("-")],
            given => given.iter().map(PathBuf::as_path).collect(),
        };
        Self { arguments: arguments.into_iter(), reading, current: None }
    }

    /// Up to `size` records. It waits for the first, and takes the others only if they have arrived.
    pub(super) fn take(&mut self, size: usize) -> Option<Chunk> {
        let mut input =
            match self.current.take().map_or_else(|| self.open_next(), |it| Some(Ok(it)))? {
                Ok(input) => input,
                Err(fault) => return Some(Chunk { fault: Some(fault), ..Chunk::default() }),
            };
        let (mut records, mut skips_columns) = (Vec::with_capacity(size), false);
        let (fault, is_over) = loop {
            skips_columns |= records.len() == 1 && input.reader.skips_columns();
            if records.len() == size {
                break (None, false);
            }
            match input.reader.poll(records.is_empty()) {
                Poll::Ready(Some(Err(error))) if error.position().is_none() => {
                    break (Some(error), true);
                }
                Poll::Ready(Some(puzzle)) => records.push(Record {
                    line: input.reader.line(),
                    labels: input.reader.take_labels(),
                    puzzle,
                }),
                Poll::Ready(None) if input.has_records || !records.is_empty() => {
                    break (None, true);
                }
                Poll::Ready(None) => break (Some(ReadError::no_puzzle()), true),
                Poll::Pending => break (None, false),
            }
        };
        input.has_records = true;
        let chunk = Chunk {
            source: input.name.clone(),
            records,
            skips_columns,
            fault: fault.map(|error| Diagnostic::reading(&input.name, &error)),
            position: input.length.map(|length| (input.reader.bytes_taken(), length)),
        };
        self.current = (!is_over).then_some(input);
        Some(chunk)
    }

    fn open_next(&mut self) -> Option<Result<OpenInput, Diagnostic>> {
        Some(Input::open_or_take(self.arguments.next()?).map(|Input { name, bytes, length }| {
            OpenInput { name, length, reader: self.reading.reader(bytes), has_records: false }
        }))
    }
}
