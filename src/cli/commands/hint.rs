//! `nonetto hint`.

use std::io::{self, Write};

use serde_json::json;

use super::{Engine, status_words};
use crate::cli::console::{Console, Diagnostic, Failure, Outcome};
use crate::cli::order::OrderArgs;
use crate::cli::records::{Format, Job, Origin, RecordArgs, write_invalid};
use crate::grid::{Puzzle, TooLarge};
use crate::rate::{Hint, Rater, Status};

/// Print the next step in each position, as it is given
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nonetto hint --all --techniques hidden-single,x-wing examples/sample.txt"
)]
pub(super) struct Args {
    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    order: OrderArgs,

    /// Print every step of every chosen technique, with a blank line between puzzles
    #[arg(long)]
    all: bool,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let rater = engine.rater(&args.order, args.records.timeout)?;
    args.records.run(
        &Hints { rater, format: args.records.format, all: args.all },
        engine.threads,
        console,
    );
    Ok(())
}

struct Hints {
    rater: Rater,
    format: Format,
    all: bool,
}

impl Job for Hints {
    type Answer = Result<Hint, TooLarge>;

    fn is_multiline(&self) -> bool {
        self.all
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        if self.all { self.rater.all_hints(puzzle) } else { self.rater.hint(puzzle) }
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        answer: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let Hint { steps, status } = match answer {
            Ok(hint) => hint,
            Err(error) => {
                return write_invalid(
                    &Diagnostic::new(format_args!("{origin}: {error}")),
                    self.format,
                    console,
                );
            }
        };
        if status.is_some_and(|status| status != Status::Solved) {
            console.worsen(Outcome::Negative);
        }
        let symbols = puzzle.grid().symbols();
        if self.format == Format::Json {
            let steps: Vec<_> = steps.iter().map(|step| step.json(symbols)).collect();
            let mut object = json!({ "puzzle": puzzle.grid().to_string(), "steps": steps });
            if let Some(status) = status {
                object["status"] = status.to_string().into();
            }
            return writeln!(console, "{object}");
        }
        steps.iter().try_for_each(|step| writeln!(console, "{}", step.text(symbols)))?;
        match status.map(status_words) {
            Some(words) if steps.is_empty() => writeln!(console, "{words}")?,
            Some(words) => console.note(format_args!("{origin}: the position has {words}")),
            None => {}
        }
        Ok(())
    }
}
