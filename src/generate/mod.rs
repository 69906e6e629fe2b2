//! Puzzles with exactly one solution: fill a grid at random, then dig clues out of it.

mod dig;
mod fill;

use crate::random::Random;

use crate::grid::{Grid, Puzzle, Shape, ShapeError, Symbols};
use crate::solve::Solver;

/// The `tracing` target of the generator's events.
pub(crate) const TRACE_TARGET: &str = "nonetto::generate";

/// How far the generator empties a full grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Digging {
    /// Try every clue, so that none of those left can be removed.
    #[default]
    Minimal,
    /// Stop at the first clue that cannot be removed. This leaves an easy puzzle.
    UntilFirstFailure,
}

/// Makes puzzles with exactly one solution.
///
/// ```
/// use nonetto::{Generator, Shape, Solver, Verdict};
///
/// let made = Generator::new(Shape::CLASSIC).generate(2024, 0);
/// assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    empty: Grid,
    digging: Digging,
    solver: Solver,
}

/// A puzzle that a [`Generator`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Puzzle,
    /// Their one solution.
    pub solution: Grid,
    /// Whether every clue was proved necessary. With [`Digging::Minimal`] this fails only above
    /// 9×9, where a clue stays if a bounded search cannot decide.
    pub is_minimal: bool,
}

impl Generator {
    /// A generator of minimal puzzles with the standard symbols.
    pub fn new(shape: Shape) -> Self {
        Self::filling(Grid::new(shape))
    }

    /// A generator of minimal puzzles with square boxes and as many rows as there are symbols.
    pub fn with_symbols(symbols: Symbols) -> Result<Self, ShapeError> {
        Grid::with_symbols(symbols).map(Self::filling)
    }

    /// Sets how far it digs.
    #[must_use]
    pub fn digging(self, digging: Digging) -> Self {
        Self { digging, ..self }
    }

    /// Sets the solver that checks uniqueness. The puzzles do not depend on it.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Puzzle number `index` of the series that `seed` names. It depends on these two and on the
    /// generator's settings, and is the same on every machine.
    pub fn generate(&self, seed: u64, index: u64) -> Generated {
        let mut random = Random::new(seed, index);
        let solution = fill::random_solution(&self.empty, &mut random);
        dig::dig(solution, self.digging, &self.solver, &mut random)
    }

    /// A generator of minimal puzzles with this empty grid's shape and symbols.
    pub(crate) fn filling(empty: Grid) -> Self {
        Self { empty, digging: Digging::default(), solver: Solver::new() }
    }
}
