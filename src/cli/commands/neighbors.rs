//! `nonetto neighbors`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use nonetto::record::Table;
use nonetto::{Grid, Limit, Neighbors, Puzzle, Setter, SetterError, Status, Stopped};

use super::Engine;
use super::minimize::{note_what_is_dropped, write_derived};
use crate::cli::console::{Console, Failure};
use crate::cli::records::{Job, Origin, RecordArgs};
use crate::cli::results::{Results, Tags};
use crate::cli::values;

/// A puzzle's neighbors may be too many to hold, or far apart. Any thread looks ahead for up to so many,
/// until one comes after this long. The rest are found while they are written.
const FOUND_AHEAD: usize = 4096;
const TIME_AHEAD: Duration = Duration::from_millis(250);

/// Print the unique puzzles that differ from each puzzle by a few clues
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nonetto neighbors examples/sample.txt | nonetto rate
  nonetto neighbors --remove 2 --add 1 --timeout 60 puzzles.txt | nonetto canon --dedup")]
pub(super) struct Args {
    #[command(flatten)]
    records: RecordArgs,

    /// How many of its clues each one lacks
    #[arg(long, value_name = "N", default_value_t = 1)]
    remove: usize,

    /// How many other clues each one has; a changed digit is one removed and one added
    #[arg(long, value_name = "N", default_value_t = 1)]
    add: usize,

    /// Print only the first N neighbors of each puzzle
    #[arg(long, value_name = "N", value_parser = values::above_zero::<NonZeroUsize>)]
    limit: Option<NonZeroUsize>,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let job = List {
        args,
        setter: engine.setter(args.records.limit.limit()),
        results: Results::new(args.records.format, Table::derived()),
        most: args.limit.map_or(usize::MAX, usize::from),
    };
    Ok(args.records.input.run(&job, &engine, console)?)
}

struct List<'a> {
    args: &'a Args,
    setter: Setter,
    results: Results,
    most: usize,
}

struct Listing {
    first: Vec<Result<Grid, Stopped>>,
    rest: Neighbors,
    /// The time that the first took. The wait for its turn to be written does not count.
    spent: Duration,
}

impl Job for List<'_> {
    type Answer = Result<Listing, SetterError>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn is_multiline(&self) -> bool {
        true
    }

    fn answer(&self, puzzle: &Puzzle, _: Tags) -> Self::Answer {
        let (start, mut first) = (Instant::now(), Vec::new());
        let mut rest = self.setter.neighbors(puzzle.grid(), self.args.remove, self.args.add)?;
        while first.len() < self.most.min(FOUND_AHEAD)
            && start.elapsed() < TIME_AHEAD
            && let Some(neighbor) = rest.next()
        {
            first.push(neighbor);
        }
        Ok(Listing { first, rest, spent: start.elapsed() })
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        answer: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let Listing { first, mut rest, spent } = match answer {
            Ok(listing) => listing,
            Err(error) => return self.refuse(&origin.fault(error), origin, console),
        };
        if let Some(timeout) = self.args.records.limit.timeout {
            rest.set_limit(&Limit::none().deadline_in(timeout.saturating_sub(spent)));
        }
        note_what_is_dropped(&self.results, puzzle, origin, console);
        let (ahead, mut count) = (first.len(), 0);
        for neighbor in first.into_iter().chain(rest).take(self.most) {
            let neighbor = neighbor.as_ref().map_err(|&stopped| Status::from(stopped));
            write_derived(&self.results, puzzle, neighbor, origin, console)?;
            count += 1;
            // The next may be far off, so none is left in the buffer.
            if count >= ahead {
                console.flush()?;
            }
        }
        if count == 0 {
            let Args { remove, add, .. } = self.args;
            console.note(format_args!(
                "{origin}: no puzzle with one solution lacks {remove} of its clues and has {add} more"
            ));
        }
        Ok(())
    }
}
