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
//! | Analyze one, minimize it, or list its neighbors | [`Setter`] |
//! | Rate, explain, get hints | [`Rater`], with a [`TechniqueOrder`] |
//! | Play, with undo and hints | [`Game`] |
//! | Check an explanation | [`verify`], or a [`Verifier`] |
//! | Set a deadline, or cancel | [`Limit`], [`CancelFlag`] |
//! | Write results as JSON or CSV | [`record`] |
//! | Draw steps and print puzzles | [`Scene`], [`page`], and `book` |
//! | Add a technique | [`Technique`], [`Proof`], [`Definition`], [`Registry`] |
//! | Add a variant rule | [`Rule`], [`RuleDefinition`], [`RuleRegistry`] |
//!
//! The library prints nothing. It logs through `tracing`, under the targets `nonetto::rate`,
//! `nonetto::solve` and `nonetto::generate`. The `book` feature adds PDF, SVG and PNG, with their font.
//! The `cli` feature, on by default, adds that and the programs.

// The programs name the library as any other crate would.
#[cfg(feature = "cli")]
extern crate self as nonetto;

pub mod batch;
#[cfg(feature = "cli")]
pub mod cli;
mod config;
mod cpu;
mod deduction;
mod formats;
mod generate;
mod grid;
mod json;
mod limit;
mod names;
mod random;
mod rate;
pub mod record;
mod registry;
mod render;
mod rules;
mod scene;
mod setter;
mod solve;
mod symmetry;
mod techniques;
mod verification;

pub use config::{ConfigError, ConfigErrorKind, Preset};
pub use deduction::{
    ChainShape, Escape, Focus, LinkKind, Node, ParseSeRatingError, Pattern, Proof, ProofShape,
    SeRating, Step, StrongLink,
};
pub use formats::{
    FileFormat, Labels, Loss, ReadError, ReadErrorKind, Reader, Remedy, TraceReader, Unwritable,
    Written, assignment,
};
pub use generate::{
    Digging, Generated, Generator, ImpossibleTargets, Mask, ParseMaskError, Series, SeriesItem,
    Symmetry, Target, Targets, Variant,
};
pub use grid::{
    Candidate, CandidateGrid, Cell, CellSet, Digit, DigitSet, Grid, House, OutOfRange, Puzzle,
    Shape, ShapeError, Symbols, SymbolsError, TooLarge, Uniqueness,
};
pub use limit::{CancelFlag, Limit, Stopped, TimedOut};
pub use names::ParseNameError;
pub use rate::{
    Explanation, Game, Hint, IllegalMove, Mistake, Move, Rater, Rating, SeScore, Status, Summary,
};
pub use registry::{DuplicateTechnique, Registry, TechniqueOrder};
#[cfg(feature = "book")]
pub use render::book;
pub use render::{Ink, page};
pub use rules::{
    Arguments, Conditions, Constraints, DuplicateRule, ItemForm, Layout, Rule, RuleDefinition,
    RuleError, RuleRegistry, Rules, Sketch,
};
pub use scene::{Highlight, Role, Scene};
pub use setter::{Analysis, Conflict, Neighbors, Setter, SetterError};
pub use solve::{
    Backend, LimitedSolutions, LimitedSolver, Solutions, Solver, TimedSolutions, TimedSolver,
    UnsupportedBackend, Verdict,
};
pub use symmetry::{canonical_form, shuffled};
pub use techniques::{Definition, Findings, Level, Links, Setting, Settings, Technique};
pub use verification::{Rejection, Verified, Verifier, verify};

/// Runs the guide's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/writing-a-technique.md")]
struct Guide;

/// Runs the examples of the library's page as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

/// Runs the example of a variant rule as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/variants.md")]
struct VariantsPage;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
