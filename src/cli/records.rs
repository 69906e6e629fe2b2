//! One result for each puzzle of the inputs, in their order.

use std::convert::Infallible;
use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::console::{Console, Diagnostic};
use super::source::{Chunk, Source};
use crate::batch;
use crate::grid::{Puzzle, Symbols};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Plain lines
    #[default]
    #[value(alias = "line")]
    Text,
    /// One JSON object on each line
    Json,
}

/// The values of a subcommand's `--format`.
pub(super) trait Formats:
    ValueEnum + Copy + Default + Into<Format> + Send + Sync + 'static
{
}

impl<F: ValueEnum + Copy + Default + Into<Format> + Send + Sync + 'static> Formats for F {}

#[derive(clap::Args)]
pub(super) struct RecordArgs<F: Formats = Format> {
    /// Files, `-` for standard input, or puzzles typed in place [default: -]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The symbols of one-line puzzles, in order, where the line leaves doubt
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: F,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    pub(super) timeout: Option<Duration>,
}

pub(super) fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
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

impl Origin<'_> {
    /// What is wrong with the record as a whole.
    pub(super) fn fault(self, cause: impl Display) -> Diagnostic {
        Diagnostic::new(format_args!("{self}: {cause}"))
    }
}

impl Display for Origin<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.source, self.line)
    }
}

/// A puzzle that takes longer than this is slow: the results before it must not wait for it.
pub(super) const QUICK: Duration = Duration::from_millis(5);

/// What a subcommand does with puzzles.
pub(super) trait Job: Sync {
    type Answer: Send;

    /// Whether a result may take several lines, so that a blank line must stand between two.
    fn is_multiline(&self) -> bool {
        false
    }

    /// However long it takes. Several threads may be doing this at once.
    fn answer(&self, puzzle: &Puzzle) -> Self::Answer;

    /// The answers, in order, to as many of these small puzzles as need little time.
    fn answer_quickly(&self, puzzles: &[&Puzzle]) -> Vec<Option<Self::Answer>> {
        let start = Instant::now();
        puzzles
            .iter()
            .take_while(|_| start.elapsed() < 4 * QUICK)
            .map(|it| Some(self.answer(it)))
            .collect()
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        answer: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()>;

    /// Holds a bad record's place in the output.
    fn write_invalid(
        &self,
        diagnostic: &Diagnostic,
        format: Format,
        console: &mut Console,
    ) -> io::Result<()> {
        write_invalid(diagnostic, format, console)
    }
}

/// A chunk, with an answer for each of its well-formed records.
type Answered<J> = (Chunk, Vec<Option<<J as Job>::Answer>>);

impl<F: Formats> RecordArgs<F> {
    /// Answers all that has arrived, before it waits for more input.
    pub(super) fn run<J: Job>(&self, job: &J, threads: NonZeroUsize, console: &mut Console) {
        let mut source = Source::new(&self.inputs, self.symbols.as_ref());
        let mut is_first = true;
        let work = |chunk, hand_over: &dyn Fn(_)| answer(job, chunk, hand_over);
        let Ok(()) = batch::run_in_order(
            threads,
            |size| source.take(size),
            work,
            |answered| {
                console.write_or_exit(|console| self.write(job, answered, &mut is_first, console));
                Ok::<_, Infallible>(())
            },
        );
    }

    fn write<J: Job>(
        &self,
        job: &J,
        (chunk, answers): Answered<J>,
        is_first: &mut bool,
        console: &mut Console,
    ) -> io::Result<()> {
        let mut answers = answers.into_iter().flatten();
        for (line, record) in &chunk.records {
            if !std::mem::take(is_first) && job.is_multiline() && self.format.into() == Format::Text
            {
                writeln!(console)?;
            }
            match record {
                Ok(puzzle) => {
                    let answer = answers.next().expect("each puzzle has its answer");
                    job.write(
                        puzzle,
                        answer,
                        Origin { source: &chunk.source, line: *line },
                        console,
                    )?;
                }
                Err(error) => job.write_invalid(
                    &Diagnostic::reading(&chunk.source, error),
                    self.format.into(),
                    console,
                )?,
            }
        }
        chunk.fault.iter().for_each(|fault| console.error(fault));
        console.progress.advance(chunk.records.len(), chunk.position);
        Ok(())
    }
}

/// Answers the quick puzzles together. Before each of the others, it hands over what precedes it.
fn answer<J: Job>(job: &J, mut chunk: Chunk, hand_over: &dyn Fn(Answered<J>)) -> Answered<J> {
    let puzzles: Vec<_> = chunk.puzzles().map(|(_, puzzle)| puzzle).collect();
    let small = puzzles.iter().take_while(|it| !it.grid().shape().is_large()).count();
    let mut answers = if small > 1 { job.answer_quickly(&puzzles[..small]) } else { Vec::new() };
    answers.resize_with(puzzles.len(), || None);
    while let Some(slow) = answers.iter().position(Option::is_none) {
        let (position, _) = chunk.puzzles().nth(slow).expect("there is a puzzle for each answer");
        if position > 0 {
            hand_over((chunk.split_front(position), answers.drain(..slow).collect()));
        }
        answers[0] = chunk.puzzles().next().map(|(_, puzzle)| job.answer(puzzle));
    }
    (chunk, answers)
}

/// Holds a bad record's place in the output, and says what is wrong with it.
pub(super) fn write_invalid(
    diagnostic: &Diagnostic,
    format: Format,
    console: &mut Console,
) -> io::Result<()> {
    match format {
        Format::Text => writeln!(console, "invalid")?,
        Format::Json => writeln!(console, "{}", invalid_json(diagnostic))?,
    }
    console.error(diagnostic);
    Ok(())
}

pub(super) fn invalid_json(diagnostic: &Diagnostic) -> Value {
    json!({ "puzzle": null, "status": "invalid", "error": diagnostic.message() })
}
