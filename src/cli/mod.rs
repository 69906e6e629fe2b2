//! The `nonetto` command, for a program of your own. It needs the `cli` feature.

// The four programs use the library's public names alone, as any other front end must.

mod assignment;
mod commands;
mod console;
mod input;
mod logging;
mod order;
mod printing;
mod progress;
mod records;
mod results;
mod source;
mod targets;
mod values;

use std::env;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use console::Console;
use nonetto::{Grid, Registry, RuleRegistry, Shape};

/// Runs the whole `nonetto` command on the process's arguments, with the techniques of a registry.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     let registry = nonetto::Registry::new();
///     // Register your own techniques here.
///     nonetto::cli::run(registry)
/// }
/// ```
pub fn run(registry: Registry) -> ExitCode {
    run_with_rules(registry, RuleRegistry::new())
}

/// [`run`], with the variant rules of a registry too.
pub fn run_with_rules(registry: Registry, rules: RuleRegistry) -> ExitCode {
    commands::run(env::args_os().collect(), registry, rules)
}

/// Runs the program that the first argument names, if it is one of the four. It may end the process.
#[doc(hidden)]
pub fn run_program(arguments: Vec<OsString>) -> Option<ExitCode> {
    Some(match arguments.first()?.to_str()? {
        "nonetto" => commands::run(arguments, Registry::new(), RuleRegistry::new()),
        "RisolviSudoku" => assignment::risolvi::run(arguments),
        "GeneraSudoku" => assignment::genera::run(arguments),
        "ValutaSudoku" => assignment::valuta::run(arguments),
        _ => return None,
    })
}

/// The entry point of `nonetto`.
#[doc(hidden)]
pub fn nonetto() -> ExitCode {
    run(Registry::new())
}

/// The entry point of `RisolviSudoku`.
#[doc(hidden)]
pub fn risolvi_sudoku() -> ExitCode {
    assignment::risolvi::run(env::args_os().collect())
}

/// The entry point of `GeneraSudoku`.
#[doc(hidden)]
pub fn genera_sudoku() -> ExitCode {
    assignment::genera::run(env::args_os().collect())
}

/// The entry point of `ValutaSudoku`.
#[doc(hidden)]
pub fn valuta_sudoku() -> ExitCode {
    assignment::valuta::run(env::args_os().collect())
}

/// Whether a search on it may take any length of time, so that no output should wait for one.
fn is_large(grid: &Grid) -> bool {
    grid.shape().size() > Shape::CLASSIC.size() || grid.rules().is_some()
}

/// A seed for a run that names none. It has 53 bits, so that any JSON reader keeps it exactly.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) >> 11
}

/// The seed that was given, or else a new one, which is reported.
fn chosen_seed(given: Option<u64>, console: &mut Console) -> u64 {
    given.unwrap_or_else(|| {
        let seed = fresh_seed();
        console.note(format_args!("the seed is {seed}"));
        seed
    })
}

const MAYBE_NOT_MINIMAL: &str = "the puzzle has one solution but may not be minimal: some clues \
                                 stayed because a bounded search could not prove them removable";
