//! `nonetto rate`.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Engine, status_words};
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::order::OrderArgs;
use crate::cli::records::{Job, Origin, RecordArgs};
use crate::cli::results::Results;
use crate::grid::{Puzzle, TooLarge};
use crate::rate::{Rater, Rating, Status};

/// Print each puzzle with its level and the hardest technique that it needs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto rate --preset spec --format json puzzles.txt")]
pub(super) struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    order: OrderArgs,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let rater = engine.rater(&args.order, args.records.limit.timeout)?;
    let results = Results::new(args.records.format, columns(&rater));
    args.records.input.run(&Rate { rater, results }, engine.threads, console)?;
    Ok(())
}

struct Rate {
    rater: Rater,
    results: Results,
}

impl Job for Rate {
    type Answer = Result<Rating, TooLarge>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        self.rater.rate(puzzle)
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        answer: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let rating = match answer {
            Ok(rating) => rating,
            Err(error) => return self.refuse(&origin.fault(error), origin, console),
        };
        if rating.status() != Status::Solved {
            console.worsen(Outcome::Negative);
        }
        if let Some(score) = rating.se().filter(|_| self.results.is_text()) {
            return writeln!(console, "{} ED={score}", puzzle.grid());
        }
        match (self.results.is_text(), rating.level()) {
            (false, _) => self.results.write(to_json(puzzle, &rating), origin.labels, console),
            (true, Some(level)) => {
                writeln!(
                    console,
                    "{} {level} {}",
                    puzzle.grid(),
                    rating.hardest().unwrap_or("none")
                )
            }
            (true, None) => {
                writeln!(console, "{} {}", puzzle.grid(), status_words(rating.status()))
            }
        }
    }
}

pub(super) fn to_json(puzzle: &Puzzle, rating: &Rating) -> Value {
    let counts: Map<_, _> =
        rating.counts().map(|(label, count)| (label.into(), count.into())).collect();
    json!({
        "puzzle": puzzle.grid().to_string(),
        "status": rating.status().to_string(),
        "counts": counts,
        "hardest": rating.hardest(),
        "level": rating.level().map(|level| level.name()),
        "solution": rating.solution().map(ToString::to_string),
    })
}

/// The fields of [`to_json`] that CSV has, with one for each counter.
pub(super) fn columns(rater: &Rater) -> impl Iterator<Item = &str> {
    ["puzzle", "status", "level", "hardest", "solution"].into_iter().chain(rater.counter_labels())
}
