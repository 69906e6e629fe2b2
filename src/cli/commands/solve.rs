//! `nonetto solve`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use serde_json::{Value, json};

use super::Engine;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::records::{Job, Origin, QUICK, RecordArgs};
use crate::cli::results::{Format, Results, json_ending, status_words};
use crate::grid::{Grid, Puzzle};
use crate::rate::Status;
use crate::solve::{TimedOut, TimedSolutions, TimedSolver, Verdict};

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

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let solver = engine.solver.timed(args.records.limit.timeout);
    let results = Results::new(args.records.format, ["puzzle", "status", "solution"]);
    if args.all || args.limit.is_some() {
        let limit = args.limit.map_or(u64::MAX, u64::from);
        args.records.input.run(&List { solver, results, limit }, engine.threads, console)?;
    } else {
        args.records.input.run(&Prove { solver, results }, engine.threads, console)?;
    }
    Ok(())
}

struct Prove {
    solver: TimedSolver,
    results: Results,
}

impl Job for Prove {
    type Answer = Result<Verdict, TimedOut>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        self.solver.solve(puzzle)
    }

    fn answer_quickly(&self, puzzles: &[&Puzzle]) -> Vec<Option<Self::Answer>> {
        let answers = self.solver.at_most(QUICK).solve_together(puzzles);
        answers.into_iter().map(|answer| answer.is_ok().then_some(answer)).collect()
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        verdict: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let (status, solution) = match &verdict {
            Ok(Verdict::Unique(solution)) => (Status::Solved, Some(solution)),
            Ok(Verdict::NoSolution) => (Status::NoSolution, None),
            Ok(Verdict::Several) => (Status::SeveralSolutions, None),
            Err(TimedOut) => (Status::TimedOut, None),
        };
        if solution.is_none() {
            console.worsen(Outcome::Negative);
        }
        match (self.results.format, solution) {
            (Format::Text, Some(solution)) => console.write_grid_line(solution),
            (Format::Text, None) => writeln!(console, "{}", status_words(status)),
            _ => self.results.write(to_json(puzzle, status, solution), origin.tags, console),
        }
    }
}

struct List {
    solver: TimedSolver,
    results: Results,
    limit: u64,
}

/// A puzzle's solutions may be too many to hold. Up to this many of a small one's are found ahead,
/// by any thread, and the rest while they are written.
const FOUND_AHEAD: u64 = 64;

impl Job for List {
    type Answer = (Vec<Result<Grid, TimedOut>>, Option<TimedSolutions>);

    fn results(&self) -> &Results {
        &self.results
    }

    fn is_multiline(&self) -> bool {
        true
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        let ahead = self.limit.min(if puzzle.grid().shape().is_large() { 1 } else { FOUND_AHEAD });
        let mut rest = self.solver.solutions(puzzle);
        let first: Vec<_> = rest.by_ref().take(ahead as usize).collect();
        let may_go_on = first.len() as u64 == ahead && ahead < self.limit;
        (first, may_go_on.then_some(rest))
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        (first, rest): Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        if self.results.format == Format::Json {
            write!(console, r#"{{"puzzle":{},"solutions":["#, json!(puzzle.grid().to_string()))?;
        }
        let (mut count, mut trouble) = (0, Some(Status::NoSolution));
        for (index, solution) in
            (0..self.limit).zip(first.into_iter().chain(rest.into_iter().flatten()))
        {
            let Ok(solution) = solution else {
                trouble = Some(Status::TimedOut);
                break;
            };
            match self.results.format {
                Format::Text => console.write_grid_line(&solution)?,
                Format::Json => write!(
                    console,
                    "{}{}",
                    if index == 0 { "" } else { "," },
                    json!(solution.to_string())
                )?,
                Format::Csv => self.results.write(
                    to_json(puzzle, Status::Solved, Some(&solution)),
                    origin.tags,
                    console,
                )?,
            }
            (count, trouble) = (index + 1, None);
            if puzzle.grid().shape().is_large() {
                console.flush()?;
            }
        }
        if trouble.is_some() {
            console.worsen(Outcome::Negative);
        }
        match (self.results.format, trouble) {
            (Format::Text | Format::Csv, None) => Ok(()),
            (Format::Text, Some(status)) => writeln!(console, "{}", status_words(status)),
            (Format::Csv, Some(status)) => {
                self.results.write(to_json(puzzle, status, None), origin.tags, console)
            }
            (Format::Json, _) => {
                let status = trouble.map(|it| format!(r#","status":"{it}""#)).unwrap_or_default();
                write!(console, r#"],"count":{count}{status}{}"#, json_ending(origin.tags))
            }
        }
    }
}

fn to_json(puzzle: &Puzzle, status: Status, solution: Option<&Grid>) -> Value {
    json!({
        "puzzle": puzzle.grid().to_string(),
        "status": status.to_string(),
        "solution": solution.map(Grid::to_string),
    })
}
