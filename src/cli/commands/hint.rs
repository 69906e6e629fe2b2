//! `nonetto hint`.

use std::env;
use std::io::{self, IsTerminal, Write};

use serde_json::json;

use super::Engine;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::order::OrderArgs;
use crate::cli::records::{Job, Origin, RecordArgs};
use crate::cli::results::{Format, Results, status_words};
use crate::grid::{CandidateGrid, Puzzle, Symbols, TooLarge};
use crate::rate::{Hint, Mistake, Rater, Status};
use crate::render::terminal::{self, Ink};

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

    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(clap::Args)]
pub(super) struct DrawArgs {
    /// Whether text shows each pattern on the grid. Colour needs a terminal, and NO_COLOR unset
    #[arg(long, value_name = "WHEN", value_enum, default_value_t = When::Auto)]
    draw: When,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum When {
    /// On a terminal
    Auto,
    Always,
    Never,
}

impl DrawArgs {
    /// `None` if nothing is to be drawn.
    pub(super) fn ink(&self) -> Option<Ink> {
        let is_terminal = io::stdout().is_terminal();
        let has_color = is_terminal
            && env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
            && env::var_os("TERM").is_none_or(|it| it != "dumb");
        let is_wanted = matches!((self.draw, is_terminal), (When::Always, _) | (When::Auto, true));
        is_wanted.then_some(if has_color { Ink::Color } else { Ink::Plain })
    }
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let rater = engine.rater(&args.order, args.records.limit.timeout)?;
    let results = Results::new(args.records.format, ["puzzle", "status", "technique", "text"]);
    let job = Hints { rater, results, all: args.all, ink: args.draw.ink() };
    args.records.input.run(&job, engine.threads, console)?;
    Ok(())
}

struct Hints {
    rater: Rater,
    results: Results,
    all: bool,
    ink: Option<Ink>,
}

impl Job for Hints {
    type Answer = Result<Hint, TooLarge>;

    fn results(&self) -> &Results {
        &self.results
    }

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
        let Hint { steps, status, mistakes } = match answer {
            Ok(hint) => hint,
            Err(error) => return self.refuse(&origin.fault(error), origin, console),
        };
        if status.is_some_and(|status| status != Status::Solved) {
            console.worsen(Outcome::Negative);
        }
        let symbols = puzzle.grid().symbols();
        if !self.results.is_text() {
            let steps: Vec<_> = steps.iter().map(|step| step.json(symbols)).collect();
            let mut object = json!({ "puzzle": puzzle.grid().to_string(), "steps": steps });
            if let Some(status) = status {
                object["status"] = status.to_string().into();
            }
            if !mistakes.is_empty() {
                object["mistakes"] = Mistake::json(&mistakes, symbols);
            }
            // A table has a row for each step.
            if self.results.format == Format::Csv && !steps.is_empty() {
                return steps.into_iter().try_for_each(|mut step| {
                    (step["puzzle"], step["status"]) =
                        (object["puzzle"].clone(), object["status"].clone());
                    self.results.write(step, origin.tags, console)
                });
            }
            return self.results.write(object, origin.tags, console);
        }
        let canvas = self.ink.and_then(|ink| Some((CandidateGrid::new(puzzle).ok()?, ink)));
        for step in &steps {
            writeln!(console, "{}", step.text(symbols))?;
            if let Some((grid, ink)) = &canvas {
                writeln!(console, "{}", terminal::draw(step, grid, *ink))?;
            }
        }
        match status {
            Some(status) if steps.is_empty() => write_status(status, &mistakes, symbols, console)?,
            Some(status) => {
                console.note(format_args!("{origin}: the position has {}", status_words(status)))
            }
            None => {}
        }
        Ok(())
    }
}

/// One line: the status, and any mistakes that account for it.
pub(super) fn write_status(
    status: Status,
    mistakes: &[Mistake],
    symbols: &Symbols,
    console: &mut Console,
) -> io::Result<()> {
    let causes: Vec<String> = mistakes.iter().map(|mistake| mistake.text(symbols)).collect();
    let colon = if causes.is_empty() { "" } else { ": " };
    writeln!(console, "{}{colon}{}", status_words(status), causes.join("; "))
}
