//! `nonetto count`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use nonetto::record::{self, Table};
use nonetto::{LimitedSolver, Puzzle, Stopped};

use super::Engine;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::records::{Job, Origin, RecordArgs, puzzles_of};
use crate::cli::results::{Results, Tags};
use crate::cli::source::Record;
use crate::cli::values;

/// Print each puzzle's number of solutions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto count --limit 1000 puzzles.txt")]
pub(super) struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// Stop counting at N
    #[arg(long, value_name = "N", value_parser = values::above_zero::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let (solver, quick) = (
        engine.chunk_solver(args.records.limit.limit()),
        engine.chunk_solver(args.records.limit.quick_limit()),
    );
    let results = Results::new(args.records.format, Table::count());
    let job = Count { solver, quick, results, limit: args.limit.map(u64::from) };
    args.records.input.run(&job, &engine, console)?;
    Ok(())
}

struct Count {
    solver: LimitedSolver,
    quick: LimitedSolver,
    results: Results,
    limit: Option<u64>,
}

impl Job for Count {
    type Answer = Result<u64, Stopped>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn answer(&self, puzzle: &Puzzle, _: Tags) -> Self::Answer {
        self.solver.count(puzzle, self.limit)
    }

    fn answer_quickly(&self, records: &[Record]) -> Vec<Option<Self::Answer>> {
        let answers = self.quick.count_batch(&puzzles_of(records), self.limit);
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
            (true, Err(stopped)) => writeln!(console, "{stopped}"),
            (false, _) => {
                self.results.write(record::Count::new(puzzle, count), origin.tags, console)
            }
        }
    }
}
