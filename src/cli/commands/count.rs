//! `nonetto count`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use serde_json::json;

use crate::cli::console::{Console, Failure};
use crate::cli::records::{Format, Job, Origin, RecordArgs};
use crate::grid::Puzzle;
use crate::solve::Solver;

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

pub(super) fn run(args: &Args, solver: Solver, console: &mut Console) -> Result<(), Failure> {
    let job = Count { solver, format: args.records.format, limit: args.limit.map(u64::from) };
    Ok(args.records.run(&job, console)?)
}

struct Count {
    solver: Solver,
    format: Format,
    limit: Option<u64>,
}

impl Job for Count {
    type Answer = u64;

    fn answer(&self, puzzles: &[&Puzzle]) -> impl Iterator<Item = u64> {
        self.solver.count_batch(puzzles.iter().copied(), self.limit).into_iter()
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        count: u64,
        _: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        match self.format {
            Format::Text => writeln!(console, "{count}"),
            Format::Json => writeln!(
                console,
                "{}",
                json!({ "puzzle": puzzle.grid().to_string(), "count": count })
            ),
        }
    }
}
