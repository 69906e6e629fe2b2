//! `nonetto rate`.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use serde_json::{Map, Value, json};

use super::Engine;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::order::OrderArgs;
use crate::cli::records::{Job, Origin, RecordArgs};
use crate::cli::results::{Results, status_words};
use crate::cli::summary::Summary;
use crate::grid::{Puzzle, TooLarge};
use crate::rate::{Rater, Rating, SeScore, Status};

/// Print each puzzle with its level, hardest technique and effort, or with its ER/EP/ED
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nonetto rate --summary puzzles.txt\n  nonetto rate --preset se --timeout 60 puzzles.txt"
)]
pub(super) struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    order: OrderArgs,

    /// Sum up the levels and techniques on standard error [default: for a batch, on a terminal]
    #[arg(long)]
    summary: bool,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let rater = engine.rater(&args.order, args.records.limit.timeout)?;
    let results = Results::new(args.records.format, columns(&rater, false))
        .with_counters(&rater.order().labels);
    let summary = (args.summary || io::stderr().is_terminal()).then(Mutex::default);
    let job = Rate { rater, results, summary };
    args.records.input.run(&job, engine.threads, console)?;
    let summary = job.summary.map(|it| it.into_inner().unwrap_or_else(PoisonError::into_inner));
    if let Some(summary) = summary.filter(|it| args.summary || it.puzzles() > 1) {
        console.aside(&summary.to_string());
    }
    Ok(())
}

struct Rate {
    rater: Rater,
    results: Results,
    /// Only the thread that writes ever takes the lock.
    summary: Option<Mutex<Summary>>,
}

impl Job for Rate {
    type Answer = Result<Rating, TooLarge>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        // A rating keeps its effort, so this takes the work off the thread that writes.
        let shows_effort =
            !self.rater.order().is_on_se_scale || !self.results.is_text() || self.summary.is_some();
        self.rater.rate(puzzle).inspect(|rating| _ = shows_effort.then(|| rating.effort()))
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
        if let Some(summary) = &self.summary {
            summary.lock().unwrap_or_else(PoisonError::into_inner).add(&rating);
        }
        if !self.results.is_text() {
            return self.results.write(to_json(puzzle, &rating), origin.tags, console);
        }
        let grid = puzzle.grid();
        if let Some(score) = rating.se() {
            return writeln!(console, "{grid} ED={score}");
        }
        match rating.level().zip(rating.effort()) {
            Some((level, effort)) => {
                writeln!(
                    console,
                    "{grid} {level} {} {effort:.1}",
                    rating.hardest().unwrap_or("none")
                )
            }
            None => writeln!(console, "{grid} {}", status_words(rating.status())),
        }
    }
}

pub(super) fn to_json(puzzle: &Puzzle, rating: &Rating) -> Value {
    let counts: Map<_, _> =
        rating.counts().map(|(label, count)| (label.into(), count.into())).collect();
    let mut object = json!({
        "puzzle": puzzle.grid().to_string(),
        "status": rating.status().to_string(),
        "counts": counts,
        "hardest": rating.hardest(),
        "level": rating.level().map(|level| level.name()),
        "effort": rating.effort(),
        "solution": rating.solution().map(ToString::to_string),
    });
    add_se_score(rating, &mut object);
    object
}

pub(super) fn add_se_score(rating: &Rating, object: &mut Value) {
    if let Some(SeScore { er, ep, ed }) = rating.se() {
        for (key, number) in SE_FIELDS.into_iter().zip([er, ep, ed]) {
            object[key] = f64::from(number).into();
        }
    }
}

const SE_FIELDS: [&str; 3] = ["er", "ep", "ed"];

/// The fields of [`to_json`] that CSV has, besides the counters.
pub(super) fn columns(rater: &Rater, adds_se_score: bool) -> impl Iterator<Item = &str> {
    let on_se_scale =
        SE_FIELDS.into_iter().filter(move |_| adds_se_score || rater.order().is_on_se_scale);
    let leading = ["puzzle", "status", "level", "hardest", "effort"].into_iter().chain(on_se_scale);
    leading.chain(["solution"])
}
