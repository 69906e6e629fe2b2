//! `nonetto solve`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use serde_json::json;

use super::status_words;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::records::{Format, Job, Origin, RecordArgs, stream_solutions};
use crate::grid::Puzzle;
use crate::rate::Status;
use crate::solve::{Solver, Verdict};

/// Print each puzzle's solution, proved unique
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto solve puzzles.txt > solutions.txt")]
pub(super) struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Print every solution, with a blank line between puzzles
    #[arg(long)]
    all: bool,

    /// Print the first N solutions, with a blank line between puzzles
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
}

pub(super) fn run(args: &Args, solver: Solver, console: &mut Console) -> Result<(), Failure> {
    let format = args.records.format;
    if args.all || args.limit.is_some() {
        Ok(args.records.run(&List { solver, format, limit: args.limit }, console)?)
    } else {
        Ok(args.records.run(&Prove { solver, format }, console)?)
    }
}

struct Prove {
    solver: Solver,
    format: Format,
}

impl Job for Prove {
    type Answer = Verdict;

    fn answer(&self, puzzles: &[&Puzzle]) -> impl Iterator<Item = Verdict> {
        self.solver.solve_batch(puzzles.iter().copied()).into_iter()
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        verdict: Verdict,
        _: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let (status, solution) = match &verdict {
            Verdict::Unique(solution) => (Status::Solved, Some(solution)),
            Verdict::NoSolution => (Status::NoSolution, None),
            Verdict::Several => (Status::SeveralSolutions, None),
        };
        if solution.is_none() {
            console.worsen(Outcome::Negative);
        }
        match (self.format, solution) {
            (Format::Text, Some(solution)) => {
                let mut line = Vec::with_capacity(82);
                solution.write_line(&mut line);
                line.push(b'\n');
                console.write_all(&line)
            }
            (Format::Text, None) => writeln!(console, "{}", status_words(status)),
            (Format::Json, _) => {
                let object = json!({
                    "puzzle": puzzle.grid().to_string(),
                    "status": status.to_string(),
                    "solution": solution.map(ToString::to_string),
                });
                writeln!(console, "{object}")
            }
        }
    }
}

/// The solutions may be too many to hold, so they are found while they are written.
struct List {
    solver: Solver,
    format: Format,
    limit: Option<NonZeroU64>,
}

impl Job for List {
    type Answer = ();

    fn is_multiline(&self) -> bool {
        true
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> impl Iterator<Item = ()> {
        puzzles.iter().map(|_| ())
    }

    fn write(&self, puzzle: &Puzzle, (): (), _: Origin, console: &mut Console) -> io::Result<()> {
        let is_json = self.format == Format::Json;
        if is_json {
            write!(console, r#"{{"puzzle":{},"solutions":["#, json!(puzzle.grid().to_string()))?;
        }
        let count = stream_solutions(
            &self.solver,
            puzzle,
            self.limit,
            console,
            |console, solution, is_first| match self.format {
                Format::Text => writeln!(console, "{solution}"),
                Format::Json => write!(
                    console,
                    "{}{}",
                    if is_first { "" } else { "," },
                    json!(solution.to_string())
                ),
            },
        )?;
        if count == 0 {
            console.worsen(Outcome::Negative);
        }
        match (is_json, count) {
            (true, _) => writeln!(console, r#"],"count":{count}}}"#),
            (false, 0) => writeln!(console, "{}", status_words(Status::NoSolution)),
            (false, _) => Ok(()),
        }
    }
}
