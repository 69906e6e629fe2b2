//! `nonetto rate`.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Engine, status_words};
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::order::OrderArgs;
use crate::cli::records::{Format, Job, Origin, RecordArgs, write_invalid};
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
    let rater = engine.rater(&args.order, args.records.timeout)?;
    args.records.run(&Rate { rater, format: args.records.format }, engine.threads, console);
    Ok(())
}

struct Rate {
    rater: Rater,
    format: Format,
}

impl Job for Rate {
    type Answer = Result<Rating, TooLarge>;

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
            Err(error) => return write_invalid(&origin.fault(error), self.format, console),
        };
        if rating.status() != Status::Solved {
            console.worsen(Outcome::Negative);
        }
        match (self.format, rating.level()) {
            (Format::Json, _) => writeln!(console, "{}", to_json(puzzle, &rating)),
            (Format::Text, Some(level)) => {
                writeln!(
                    console,
                    "{} {level} {}",
                    puzzle.grid(),
                    rating.hardest().unwrap_or("none")
                )
            }
            (Format::Text, None) => {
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
