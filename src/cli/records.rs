//! One result for each puzzle of the inputs, in their order.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::task::Poll;

use serde_json::json;

use super::console::{Console, Diagnostic};
use super::input::Input;
use crate::formats::{ReadError, Reader};
use crate::grid::{Grid, Puzzle, Shape, Symbols};
use crate::solve::Solver;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// Plain lines
    #[value(alias = "line")]
    Text,
    /// One JSON object on each line
    Json,
}

#[derive(clap::Args)]
pub(super) struct RecordArgs {
    /// Files, `-` for standard input, or puzzles typed in place [default: -]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The symbols of one-line puzzles, in order, where the line leaves doubt
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// How to write the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub(super) format: Format,
}

/// Where a record starts.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    source: &'a str,
    line: usize,
}

impl Display for Origin<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.source, self.line)
    }
}

/// What a subcommand does with puzzles.
pub(super) trait Job {
    type Answer;

    /// Whether a result may take several lines, so that a blank line must stand between two.
    fn is_multiline(&self) -> bool {
        false
    }

    /// One answer for each puzzle, in order.
    fn answer(&self, puzzles: &[&Puzzle]) -> impl Iterator<Item = Self::Answer>;

    fn write(
        &self,
        puzzle: &Puzzle,
        answer: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()>;
}

impl RecordArgs {
    /// Runs the job on all that has arrived, before it waits for more input.
    pub(super) fn run(&self, job: &impl Job, console: &mut Console) -> io::Result<()> {
        let standard_input = [PathBuf::from("-")];
        let mut is_first = true;
        for argument in if self.inputs.is_empty() { &standard_input[..] } else { &self.inputs } {
            match Input::open_or_take(argument) {
                Ok(input) => self.run_on(input, job, &mut is_first, console)?,
                Err(diagnostic) => console.error(&diagnostic),
            }
        }
        Ok(())
    }

    fn run_on(
        &self,
        input: Input,
        job: &impl Job,
        is_first: &mut bool,
        console: &mut Console,
    ) -> io::Result<()> {
        let (source, mut reader) = (&input.name, Reader::new(input.bytes));
        if let Some(symbols) = &self.symbols {
            reader = reader.symbols(symbols.clone());
        }
        let mut is_empty = true;
        let mut batch = Vec::new();
        loop {
            while let Poll::Ready(Some(record)) = reader.poll(batch.is_empty()) {
                batch.push((reader.line(), record));
            }
            if batch.is_empty() {
                break;
            }
            is_empty = false;
            let puzzles: Vec<_> =
                batch.iter().filter_map(|(_, record)| record.as_ref().ok()).collect();
            let mut answers = job.answer(&puzzles);
            for (line, record) in &batch {
                if !std::mem::take(is_first) && job.is_multiline() && self.format == Format::Text {
                    writeln!(console)?;
                }
                match record {
                    Ok(puzzle) => {
                        let answer = answers.next().expect("a job answers each puzzle");
                        job.write(puzzle, answer, Origin { source, line: *line }, console)?;
                    }
                    Err(error) if error.position().is_none() => {
                        console.error(&Diagnostic::reading(source, error))
                    }
                    Err(error) => {
                        write_invalid(&Diagnostic::reading(source, error), self.format, console)?
                    }
                }
            }
            drop(answers);
            console.flush()?;
            batch.clear();
        }
        if is_empty {
            console
                .error(&Diagnostic::reading(source, &ReadError::whole("there is no puzzle in it")));
        }
        Ok(())
    }
}

/// Holds a bad record's place in the output, and says what is wrong with it.
pub(super) fn write_invalid(
    diagnostic: &Diagnostic,
    format: Format,
    console: &mut Console,
) -> io::Result<()> {
    match format {
        Format::Text => writeln!(console, "invalid")?,
        Format::Json => {
            writeln!(
                console,
                "{}",
                json!({ "puzzle": null, "status": "invalid", "error": diagnostic.message() })
            )?;
        }
    }
    console.error(diagnostic);
    Ok(())
}

/// Writes solutions as they are found, and returns how many there were.
pub(super) fn stream_solutions(
    solver: &Solver,
    puzzle: &Puzzle,
    limit: Option<NonZeroU64>,
    console: &mut Console,
    write: impl Fn(&mut Console, &Grid, bool) -> io::Result<()>,
) -> io::Result<u64> {
    // On a large grid the next solution may be far off, so none is left waiting in the buffer.
    let is_large = puzzle.grid().shape().size() > Shape::CLASSIC.size();
    let mut count = 0;
    for (_, solution) in (0..limit.map_or(u64::MAX, u64::from)).zip(solver.solutions(puzzle)) {
        write(console, &solution, count == 0)?;
        count += 1;
        if is_large {
            console.flush()?;
        }
    }
    Ok(count)
}
