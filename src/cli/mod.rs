//! The four programs. This module is public only so that `src/bin` can call it; it is not API.

mod assignment;
mod commands;
mod console;
mod input;
mod logging;
mod order;
mod progress;
mod records;
mod results;
mod source;
mod summary;

pub use assignment::{genera_sudoku, risolvi_sudoku, valuta_sudoku};
pub use commands::nonetto;

use std::hash::{BuildHasher, RandomState};

/// A seed for a run that names none. It has 53 bits, so that any JSON reader keeps it exactly.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::time::SystemTime::now()) >> 11
}

const MAYBE_NOT_MINIMAL: &str = "the puzzle has one solution but may not be minimal: some clues \
                                 stayed because a bounded search could not prove them removable";
