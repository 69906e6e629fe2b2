//! Tools for those who set puzzles: what a grid is like, and which puzzles lie near it.
//!
//! | File | Job |
//! |---|---|
//! | `analysis` | Gathers the facts, from the next three files and from `solve/trials/` |
//! | `redundancy` | The clues and rules that could go, and minimizing |
//! | `candidates` | How many solutions have each candidate |
//! | `conflict` | Why there is no solution |
//! | `neighbors` | The unique puzzles a few clues away |

mod analysis;
mod candidates;
mod conflict;
mod neighbors;
mod redundancy;

use std::num::NonZeroUsize;

pub use analysis::Analysis;
pub use conflict::Conflict;
pub use neighbors::Neighbors;

use crate::generate::Symmetry;
use crate::grid::{Candidate, Grid, Puzzle};
use crate::limit::{Limit, Stopped};
use crate::rate::Status;
use crate::solve::{LimitedSolver, Solver};

/// Analyzes a puzzle, minimizes it, and lists its neighbors, under any [rules](Grid::rules). Each call
/// works on the caller's thread.
///
/// ```
/// use nonetto::{Puzzle, Setter, Symmetry};
///
/// let (setter, puzzle): (_, Puzzle) = (Setter::new(), "13..24....3....2".parse()?);
/// assert_eq!(setter.analyze(&puzzle).is_minimal(), Some(false));
///
/// let minimal = setter.minimize(puzzle.grid(), 7, Symmetry::None)?;
/// assert_eq!(setter.analyze(&minimal.clone().into()).is_minimal(), Some(true));
/// for neighbor in setter.neighbors(&minimal, 1, 1)? {
///     assert_eq!(neighbor?.filled_count(), minimal.filled_count());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Setter {
    solver: Solver,
    limit: Limit,
}

/// Why a [`Setter`] has no puzzle to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetterError {
    /// The grid has this size, which is above [`Setter::MAX_SIZE`].
    #[error("clues are changed in grids up to {max}×{max}, and this one is {0}×{0}", max = Setter::MAX_SIZE)]
    TooLarge(usize),
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has more than one.
    #[error("the puzzle has several solutions")]
    SeveralSolutions,
    /// The puzzle needs clues whose images under this symmetry are blank.
    #[error("the clues lack the symmetry {0}, and those that break it cannot all be removed")]
    Asymmetric(Symmetry),
    /// The limit ended the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl SetterError {
    /// The status that stands in the place of a result; `None` if the request was at fault.
    pub fn status(self) -> Option<Status> {
        match self {
            Self::NoSolution => Some(Status::NoSolution),
            Self::SeveralSolutions => Some(Status::SeveralSolutions),
            Self::Stopped(stopped) => Some(stopped.into()),
            Self::TooLarge(_) | Self::Asymmetric(_) => None,
        }
    }
}

impl Setter {
    /// The largest size at which it searches once for each clue or candidate. Beyond it, one such
    /// search can take minutes.
    pub const MAX_SIZE: usize = 16;

    /// A setter with the fastest solver, and no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the solver. No result depends on it.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Gives up when the limit says so. A puzzle's time covers all that one call does with it.
    #[must_use]
    pub fn limited(self, limit: Limit) -> Self {
        Self { limit, ..self }
    }

    /// The limit must have been started, or each search would get the puzzle's time anew.
    fn solver_under(&self, limit: &Limit) -> LimitedSolver {
        self.solver.clone().threads(NonZeroUsize::MIN).limited(limit.clone())
    }
}

fn check_size(grid: &Grid) -> Result<(), SetterError> {
    match grid.shape().size() {
        size if size > Setter::MAX_SIZE => Err(SetterError::TooLarge(size)),
        _ => Ok(()),
    }
}

/// The erasures must come from a puzzle of the grid's shape.
fn with_erasures(grid: Grid, erasures: impl IntoIterator<Item = Candidate>) -> Puzzle {
    let mut puzzle = Puzzle::from(grid);
    for erased in erasures {
        puzzle.erase(erased).expect("it comes from a puzzle of the same shape");
    }
    puzzle
}
