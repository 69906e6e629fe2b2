//! `nonetto generate`.

use std::io::Write;

use serde_json::{Value, json};

use super::{Engine, chosen_seed};
use crate::batch;
use crate::cli::MAYBE_NOT_MINIMAL;
use crate::cli::console::{Console, Diagnostic, Failure};
use crate::cli::order::OrderArgs;
use crate::cli::results::PlainFormat;
use crate::generate::{Generated, Generator};
use crate::grid::{Shape, Symbols};
use crate::rate::Rater;

/// Print minimal puzzles with exactly one solution, one on each line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto generate --count 100 --seed 7 --format json")]
pub(super) struct Args {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The series of puzzles [default: a random one, reported on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Start after the first N puzzles of the series
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,

    /// The number of rows: 1, 4, 9, 16, … 121 [default: the number of symbols, or 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// The symbols, in order [default: 1-9, then A-Z and on]
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// How to write the puzzles; JSON adds the solution and, up to 25×25, the rating
    #[arg(long, value_enum, default_value_t = PlainFormat::Text)]
    format: PlainFormat,

    #[command(flatten)]
    order: OrderArgs,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let generator = generator(args)?.solver(engine.solver.clone());
    let rater = engine.rater(&args.order, None)?;
    let end = (args.skip.checked_add(args.count))
        .ok_or_else(|| Diagnostic::new("--skip and --count together must be below 2⁶⁴"))?;
    let seed = chosen_seed(args.seed, console);
    let make = |index| {
        let made = generator.generate(seed, index);
        let line = match args.format {
            PlainFormat::Text => made.puzzle.grid().to_string(),
            PlainFormat::Json => to_json(&made, seed, index, &rater).to_string(),
        };
        (index, line, made.is_minimal)
    };
    let work = |indices: Vec<u64>, _: &dyn Fn(_)| indices.into_iter().map(make).collect::<Vec<_>>();
    let write = |lines: Vec<(u64, String, bool)>, console: &mut Console| {
        for (index, line, is_minimal) in lines {
            writeln!(console, "{line}")?;
            if !is_minimal {
                console.note(format_args!("index {index}: {MAYBE_NOT_MINIMAL}"));
            }
            console.progress.advance(1, Some((index - args.skip + 1, args.count)));
        }
        Ok(())
    };
    batch::run_in_order(engine.threads, batch::chunks_of(args.skip..end), work, |lines| {
        console.write_or_exit(|console| write(lines, console));
        Ok(())
    })
}

fn generator(args: &Args) -> Result<Generator, Diagnostic> {
    match (&args.symbols, args.size) {
        (Some(symbols), Some(size)) if symbols.as_slice().len() != size => {
            Err(format!("--size is {size}, but --symbols has {}", symbols.as_slice().len()))
        }
        (Some(symbols), _) => {
            Generator::with_symbols(symbols.clone()).map_err(|it| format!("--symbols: {it}"))
        }
        (None, Some(size)) => {
            Shape::square(size).map(Generator::new).map_err(|it| format!("--size: {it}"))
        }
        (None, None) => Ok(Generator::new(Shape::CLASSIC)),
    }
    .map_err(Diagnostic::new)
}

fn to_json(made: &Generated, seed: u64, index: u64, rater: &Rater) -> Value {
    let mut object = match rater.rate(&made.puzzle) {
        Ok(rating) => super::rate::to_json(&made.puzzle, &rating),
        Err(_too_large) => json!({ "puzzle": made.puzzle.grid().to_string() }),
    };
    object["solution"] = made.solution.to_string().into();
    object["clues"] = made.puzzle.grid().filled_count().into();
    object["seed"] = seed.into();
    object["index"] = index.into();
    object
}
