//! `nonetto count`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use serde_json::json;

use super::Engine;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::records::{Job, Origin, QUICK, RecordArgs};
use crate::cli::results::{Results, status_words};
use crate::grid::Puzzle;
use crate::rate::Status;
use crate::solve::{TimedOut, TimedSolver};

/// Print each puzzle's number of solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto count --limit 1000 puzzles.txt")]
pub(super) struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Stop counting at N
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let solver = engine.solver.timed(args.records.limit.timeout);
    let results = Results::new(args.records.format, ["puzzle", "count", "status"]);
    let job = Count { solver, results, limit: args.limit.map(u64::from) };
    args.records.input.run(&job, engine.threads, console)?;
    Ok(())
}

struct Count {
    solver: TimedSolver,
    results: Results,
    limit: Option<u64>,
}

impl Job for Count {
    type Answer = Result<u64, TimedOut>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        self.solver.count(puzzle, self.limit)
    }

    fn answer_quickly(&self, puzzles: &[&Puzzle]) -> Vec<Option<Self::Answer>> {
        let answers = self.solver.at_most(QUICK).count_together(puzzles, self.limit);
        answers.into_iter().map(|answer| answer.is_ok().then_some(answer)).collect()
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        count: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        if count.is_err() {
            console.worsen(Outcome::Negative);
        }
        match (self.results.is_text(), count) {
            (true, Ok(count)) => writeln!(console, "{count}"),
            (true, Err(_)) => writeln!(console, "{}", status_words(Status::TimedOut)),
            (false, _) => {
                let mut object =
                    json!({ "puzzle": puzzle.grid().to_string(), "count": count.ok() });
                if count.is_err() {
                    object["status"] = Status::TimedOut.to_string().into();
                }
                self.results.write(object, origin.tags, console)
            }
        }
    }
}
