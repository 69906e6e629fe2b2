//! A Sudoku engine. It finds every solution of any n×n grid, generates puzzles with one solution,
//! and rates and explains them with human techniques taken from an ordered registry.
//!
//! | To | Use |
//! |---|---|
//! | Read puzzles | `str::parse` into a [`Puzzle`], or a [`Reader`] |
//! | Write them | [`FileFormat`] |
//! | Find duplicates, or make them | [`canonical_form`], [`shuffled`] |
//! | Solve, count, list solutions | [`Solver`] |
//! | Make puzzles | [`Generator`], with [`Targets`] |
//! | Rate, explain, get hints | [`Rater`], with a [`TechniqueOrder`] |
//! | Check an explanation | [`verify`] |
//! | Add a technique | [`Technique`], [`Definition`], [`Registry`] |
//!
//! The library prints nothing. It logs through `tracing`, under the targets `nonetto::rate`,
//! `nonetto::solve` and `nonetto::generate`. The `cli` feature, on by default, builds the programs.

mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
mod deduction;
mod formats;
mod generate;
mod grid;
mod names;
mod random;
mod rate;
mod registry;
mod render;
mod solve;
mod symmetry;
mod techniques;

pub use config::{ConfigError, Preset};
pub use deduction::{ParseSeRatingError, Pattern, Rejection, SeRating, Step, Verified, verify};
pub use formats::{FileFormat, Labels, Loss, ReadError, Reader, Unwritable, Written};
pub use generate::{Digging, Generated, Generator, ImpossibleTargets, Symmetry, Targets};
pub use grid::{
    Candidate, CandidateGrid, Cell, CellSet, Digit, DigitSet, Grid, House, OutOfRange, Puzzle,
    Shape, ShapeError, Symbols, SymbolsError, TooLarge, Uniqueness,
};
pub use names::ParseNameError;
pub use rate::{Explanation, Hint, Mistake, Rater, Rating, SeScore, Status};
pub use registry::{DuplicateTechnique, Registry, TechniqueOrder};
pub use solve::{
    Backend, Solutions, Solver, TimedOut, TimedSolutions, TimedSolver, UnsupportedBackend, Verdict,
};
pub use symmetry::{canonical_form, shuffled};
pub use techniques::{Definition, Findings, Level, Setting, Settings, Technique};

/// Runs the guide's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/writing-a-technique.md")]
struct Guide;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
