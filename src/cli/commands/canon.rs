//! `nonetto canon`.

use std::collections::HashSet;
use std::io;
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::Engine;
use crate::cli::console::{Console, Failure};
use crate::cli::records::{InputArgs, Job, Origin};
use crate::cli::results::{Format, Results};
use crate::grid::{Grid, Puzzle};
use crate::symmetry::canonical_form;

/// Print each 9×9 puzzle's canonical form, which is equal exactly for equivalent puzzles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto canon --dedup --format csv puzzles.csv > distinct.csv")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How to write the results; JSON and CSV have both forms, and the input's ids and comments
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Print the first puzzle of each class as it came, and drop its later equivalents
    #[arg(long)]
    dedup: bool,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let results = Results::new(args.format, ["puzzle", "canonical", "status"]);
    let job = Canon { results, classes: args.dedup.then(Mutex::default) };
    Ok(args.input.run(&job, engine.threads, console)?)
}

/// A canonical form with two cells in each byte. It is exact, so no two classes can collide.
type Key = [u8; 41];

fn key(form: &Grid) -> Key {
    std::array::from_fn(|at| {
        form.values()[2 * at..].iter().take(2).fold(0, |byte, it| byte << 4 | it)
    })
}

struct Canon {
    results: Results,
    /// Those met so far, if duplicates are to be dropped.
    classes: Option<Mutex<HashSet<Key>>>,
}

impl Job for Canon {
    type Answer = Option<Grid>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        canonical_form(puzzle.grid())
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        form: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let Some(form) = form else {
            return self.refuse(
                &origin.fault("only a 9×9 puzzle has a canonical form"),
                origin,
                console,
            );
        };
        if puzzle.exclusions().next().is_some() && self.classes.is_some() {
            let cause = "it has erased candidates, which --dedup cannot compare; `nonetto convert` drops them";
            return self.refuse(&origin.fault(cause), origin, console);
        } else if !puzzle.is_fresh() {
            console.note_once(
                origin,
                "only the filled cells count, given or not, and erased candidates are dropped",
            );
        }
        let is_new = |classes: &Mutex<HashSet<Key>>| {
            classes.lock().unwrap_or_else(PoisonError::into_inner).insert(key(&form))
        };
        match (self.classes.as_ref().map(is_new), self.results.is_text()) {
            (Some(false), _) => Ok(()),
            (Some(true), true) => console.write_grid_line(puzzle.grid()),
            (None, true) => console.write_grid_line(&form),
            (_, false) => {
                let object =
                    json!({ "puzzle": puzzle.grid().to_string(), "canonical": form.to_string() });
                self.results.write(object, origin.tags, console)
            }
        }
    }
}
