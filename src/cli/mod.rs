//! The four programs. This module is public only so that `src/bin` can call it; it is not API.

mod assignment;
mod book;
mod commands;
mod console;
mod draft;
mod input;
mod logging;
mod order;
mod progress;
mod records;
mod results;
mod source;
mod summary;
mod targets;
mod values;

pub use assignment::{genera_sudoku, risolvi_sudoku, valuta_sudoku};
pub use commands::nonetto;

use std::hash::{BuildHasher, RandomState};

use console::Console;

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
