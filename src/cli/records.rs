//! One result for each puzzle of the inputs, in their order.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::console::{Console, Diagnostic};
use super::source::{Chunk, Source};
use crate::batch;
use crate::grid::{Puzzle, Symbols};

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

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    pub(super) timeout: Option<Duration>,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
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
pub(super) trait Job: Sync {
    type Answer: Send;

    /// Whether a result may take several lines, so that a blank line must stand between two.
    fn is_multiline(&self) -> bool {
        false
    }

    /// One answer for each puzzle, in order. Several threads may be doing this at once.
    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer>;

    fn write(
        &self,
        puzzle: &Puzzle,
        answer: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()>;
}

impl RecordArgs {
    /// Answers all that has arrived, before it waits for more input.
    pub(super) fn run<J: Job>(
        &self,
        job: &J,
        threads: NonZeroUsize,
        console: &mut Console,
    ) -> io::Result<()> {
        let mut source = Source::new(&self.inputs, self.symbols.as_ref());
        let answer = |chunk: Chunk| {
            let puzzles: Vec<_> =
                chunk.records.iter().filter_map(|(_, it)| it.as_ref().ok()).collect();
            let answers = job.answer(&puzzles);
            (chunk, answers)
        };
        let needs_gaps = job.is_multiline() && self.format == Format::Text;
        let mut is_first = true;
        let write = |(chunk, answers): (Chunk, Vec<J::Answer>)| {
            let mut answers = answers.into_iter();
            for (line, record) in &chunk.records {
                if !std::mem::take(&mut is_first) && needs_gaps {
                    writeln!(console)?;
                }
                match record {
                    Ok(puzzle) => {
                        let answer = answers.next().expect("a job answers each puzzle");
                        job.write(
                            puzzle,
                            answer,
                            Origin { source: &chunk.source, line: *line },
                            console,
                        )?;
                    }
                    Err(error) => write_invalid(
                        &Diagnostic::reading(&chunk.source, error),
                        self.format,
                        console,
                    )?,
                }
            }
            chunk.fault.iter().for_each(|fault| console.error(fault));
            console.progress.advance(chunk.records.len(), chunk.position);
            console.flush()
        };
        batch::run_in_order(threads, |size| source.take(size), answer, write)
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
