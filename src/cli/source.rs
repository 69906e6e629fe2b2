//! The records of all the inputs, in chunks.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::task::Poll;

use nonetto::{FileFormat, Labels, Puzzle, ReadError, Reader, RuleRegistry, Shape, Symbols};

use super::console::{Console, Diagnostic};
use super::input::Input;
use super::values;

/// The flags that settle what an input leaves open.
#[derive(clap::Args)]
pub(super) struct ReadingArgs {
    /// The input's format, where it could be read in two ways [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = values::file_format(), ignore_case = true)]
    from: Option<FileFormat>,

    /// Refuse whatever is not in the format that --from names
    #[arg(long, requires = "from")]
    strict: bool,

    /// The table's column or the JSON key that holds the puzzles [default: puzzle, board, grid, …]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// The input's symbols, in order, where it leaves doubt
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// A box's rows and columns [default: square, or 2x3, 2x4, 2x5 and 3x4 from 6×6 to 12×12]
    #[arg(long = "box", value_name = "RxC", value_parser = values::box_shape)]
    shape: Option<Shape>,
}

impl ReadingArgs {
    pub(super) fn new(
        column: Option<String>,
        symbols: Option<Symbols>,
        shape: Option<Shape>,
    ) -> Self {
        Self { from: None, strict: false, column, symbols, shape }
    }

    fn reader<R: Read>(&self, bytes: R, wanted: Wanted) -> Reader<R> {
        let reader = self.symbols.iter().cloned().fold(Reader::new(bytes), Reader::symbols);
        let reader = self.shape.into_iter().fold(reader, Reader::shape);
        let reader = self.column.as_deref().into_iter().fold(reader, Reader::column);
        let reader = if wanted == Wanted::Columns { reader.keeping_columns() } else { reader };
        self.from
            .into_iter()
            .fold(reader, if self.strict { Reader::strict } else { Reader::format })
    }
}

/// How much a command uses of what stands beside a puzzle. Each has all that those before it have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Cells,
    Labels,
    Columns,
}

pub(super) struct Record {
    /// The line that it starts on.
    pub(super) line: usize,
    /// Boxed, as most records have none and batches move millions.
    pub(super) details: Option<Box<Details>>,
    pub(super) puzzle: Result<Puzzle, ReadError>,
}

/// What the input says about a puzzle besides its cells.
pub(super) struct Details {
    pub(super) labels: Labels,
    /// A table's other columns, if the command has a use for them.
    pub(super) columns: Vec<(String, String)>,
    notes: Vec<String>,
}

impl Record {
    /// Says what was assumed or left out in reading it, unless that was said of an earlier one.
    pub(super) fn report_notes(&self, source: &str, console: &mut Console) {
        for note in self.details.iter().flat_map(|details| &details.notes) {
            console.note_once(format_args!("{source}:{}", self.line), note);
        }
    }
}

/// Consecutive records of one input.
#[derive(Default)]
pub(super) struct Chunk {
    pub(super) source: String,
    pub(super) records: Vec<Record>,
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
        Self { source: self.source.clone(), records, fault: None, position: self.position }
    }
}

pub(super) struct Source<'a> {
    arguments: std::vec::IntoIter<&'a Path>,
    reading: &'a ReadingArgs,
    wanted: Wanted,
    rules: &'a RuleRegistry,
    current: Option<OpenInput>,
}

struct OpenInput {
    name: String,
    length: Option<u64>,
    reader: Reader<Box<dyn Read + Send>>,
    has_records: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        arguments: &'a [PathBuf],
        reading: &'a ReadingArgs,
        wanted: Wanted,
        rules: &'a RuleRegistry,
    ) -> Self {
        let arguments = match arguments {
            [] => vec![Path::new("-")],
            given => given.iter().map(PathBuf::as_path).collect(),
        };
        Self { arguments: arguments.into_iter(), reading, wanted, rules, current: None }
    }

    /// The inputs that it has not opened yet.
    pub(super) fn arguments(&self) -> &[&'a Path] {
        self.arguments.as_slice()
    }

    /// Up to `size` records. It waits for the first, and takes the others only if they have arrived.
    pub(super) fn take(&mut self, size: usize) -> Option<Chunk> {
        let mut input =
            match self.current.take().map_or_else(|| self.open_next(), |it| Some(Ok(it)))? {
                Ok(input) => input,
                Err(fault) => return Some(Chunk { fault: Some(fault), ..Chunk::default() }),
            };
        let mut records = Vec::with_capacity(size);
        let (fault, is_over) = loop {
            if records.len() == size {
                break (None, false);
            }
            let next = if records.is_empty() {
                Poll::Ready(input.reader.next())
            } else {
                input.reader.next_buffered()
            };
            match next {
                Poll::Ready(Some(Err(error))) if error.position().is_none() => {
                    break (Some(Diagnostic::reading(&input.name, &error)), true);
                }
                Poll::Ready(Some(puzzle)) => records.push(Record {
                    line: input.reader.line(),
                    details: details_of(&mut input.reader, self.wanted),
                    puzzle,
                }),
                Poll::Ready(None) if input.has_records || !records.is_empty() => {
                    break (None, true);
                }
                Poll::Ready(None) => {
                    let cause = format!("{}: there is no puzzle in it", input.name);
                    break (Some(Diagnostic::new(cause)), true);
                }
                Poll::Pending => break (None, false),
            }
        };
        input.has_records = true;
        let chunk = Chunk {
            source: input.name.clone(),
            records,
            fault,
            position: input.length.map(|length| (input.reader.bytes_read(), length)),
        };
        self.current = (!is_over).then_some(input);
        Some(chunk)
    }

    fn open_next(&mut self) -> Option<Result<OpenInput, Diagnostic>> {
        Some(Input::open_or_take(self.arguments.next()?).map(|Input { name, bytes, length }| {
            OpenInput {
                name,
                length,
                reader: self.reading.reader(bytes, self.wanted).rules(self.rules.clone()),
                has_records: false,
            }
        }))
    }
}

#[inline]
fn details_of(reader: &mut Reader<impl Read>, wanted: Wanted) -> Option<Box<Details>> {
    let Labels { id, comment, .. } = reader.labels();
    let has_more = reader.other_columns().len() + reader.notes().len() > 0;
    (wanted != Wanted::Cells && (id.is_some() || comment.is_some()) || has_more).then(|| {
        let columns =
            reader.other_columns().map(|(name, value)| (name.into(), value.into())).collect();
        let notes = reader.notes().map(str::to_owned).collect();
        Box::new(Details { labels: reader.take_labels(), columns, notes })
    })
}
