//! `nonetto solve`.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use nonetto::record::{self, Table};
use nonetto::{Grid, Limit, LimitedSolutions, LimitedSolver, Puzzle, Status, Stopped, Verdict};

use super::Engine;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::is_large;
use crate::cli::records::{Job, Origin, RecordArgs, puzzles_of};
use crate::cli::results::{Results, Tags};
use crate::cli::source::{Record, Wanted};
use crate::cli::values;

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
    #[arg(long, value_name = "N", value_parser = values::above_zero::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let solver = engine.chunk_solver(args.records.limit.limit());
    let results = Results::new(args.records.format, Table::solve());
    if args.all || args.limit.is_some() {
        let limit = args.limit.map_or(u64::MAX, u64::from);
        let job = List { solver, results, limit, timeout: args.records.limit.timeout };
        args.records.input.run(&job, &engine, console)?;
    } else {
        let quick = engine.chunk_solver(args.records.limit.quick_limit());
        args.records.input.run(&Prove { solver, quick, results }, &engine, console)?;
    }
    Ok(())
}

struct Prove {
    quick: LimitedSolver,
    solver: LimitedSolver,
    results: Results,
}

impl Job for Prove {
    type Answer = Result<Verdict, Stopped>;

    fn wants(&self) -> Wanted {
        if self.results().is_text() { Wanted::Cells } else { Wanted::Labels }
    }

    fn results(&self) -> &Results {
        &self.results
    }

    fn answer(&self, puzzle: &Puzzle, _: Tags) -> Self::Answer {
        self.solver.solve(puzzle)
    }

    fn answer_quickly(&self, records: &[Record]) -> Vec<Option<Self::Answer>> {
        let answers = self.quick.solve_batch(&puzzles_of(records));
        answers.into_iter().map(|answer| answer.is_ok().then_some(answer)).collect()
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        verdict: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        write_solution(&self.results, puzzle, Status::solution_in(&verdict), origin, console)
    }
}

/// One solution, or the reason why there is none, which makes the outcome negative.
#[inline]
fn write_solution(
    results: &Results,
    puzzle: &Puzzle,
    solution: Result<&Grid, Status>,
    origin: Origin,
    console: &mut Console,
) -> io::Result<()> {
    if solution.is_err() {
        console.worsen(Outcome::Negative);
    }
    match (results, solution) {
        (Results::Text, Ok(solution)) => solution.write_line(console),
        (Results::Text, Err(status)) => writeln!(console, "{}", status.words()),
        _ => results.write(record::Solve::of(puzzle, solution), origin.tags, console),
    }
}

struct List {
    solver: LimitedSolver,
    results: Results,
    limit: u64,
    timeout: Option<Duration>,
}

struct Listing {
    first: Vec<Result<Grid, Stopped>>,
    rest: Option<LimitedSolutions>,
    /// The time that the first took. The wait for its turn to be written does not count.
    spent: Duration,
}

/// A puzzle's solutions may be too many to hold. Up to this many of a small one's are found ahead,
/// by any thread, and the rest while they are written.
const FOUND_AHEAD: u64 = 64;

impl Job for List {
    type Answer = Listing;

    fn results(&self) -> &Results {
        &self.results
    }

    fn is_multiline(&self) -> bool {
        true
    }

    fn answer(&self, puzzle: &Puzzle, _: Tags) -> Self::Answer {
        let ahead = self.limit.min(if is_large(puzzle.grid()) { 1 } else { FOUND_AHEAD });
        let start = Instant::now();
        let mut rest = self.solver.solutions(puzzle);
        let first: Vec<_> = rest.by_ref().take(ahead as usize).collect();
        let may_go_on = first.len() as u64 == ahead && ahead < self.limit;
        Listing { first, rest: may_go_on.then_some(rest), spent: start.elapsed() }
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        Listing { first, mut rest, spent }: Listing,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        if let Some((rest, timeout)) = rest.as_mut().zip(self.timeout) {
            rest.set_limit(&Limit::none().deadline_in(timeout.saturating_sub(spent)));
        }
        let all = first.into_iter().chain(rest.into_iter().flatten());
        let solutions = (0..self.limit).zip(all).map(|(_, solution)| solution);
        let is_large = is_large(puzzle.grid());
        if let Results::Json = self.results {
            let listed = record::Solutions::new(puzzle, solutions);
            record::write_json(&origin.tags.on(&listed), Flushing { console, is_eager: is_large })?;
            if listed.status().is_some() {
                console.worsen(Outcome::Negative);
            }
            return Ok(());
        }
        let mut has_none = true;
        for solution in solutions {
            let solution = solution.as_ref().map_err(|&stopped| stopped.into());
            write_solution(&self.results, puzzle, solution, origin, console)?;
            has_none = false;
            if is_large {
                console.flush()?;
            }
        }
        match has_none {
            true => write_solution(&self.results, puzzle, Err(Status::NoSolution), origin, console),
            false => Ok(()),
        }
    }
}

/// On a large grid the next solution may be far off, so none is left in the buffer.
struct Flushing<'a> {
    console: &'a mut Console,
    is_eager: bool,
}

impl Write for Flushing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.console.write_all(bytes)?;
        // JSON's writer ends each string with a quote of its own.
        if self.is_eager && bytes == b"\"" {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.console.flush()
    }
}
