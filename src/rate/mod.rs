//! The rater's loop: try the techniques in order, apply the first step found, count it, start again.
//!
//! It never guesses. It asks the solver only how many solutions there are, never what they are.
//! Only the search for a player's mistakes looks at one.

mod attempt;
mod effort;
mod explanation;
mod mistakes;
mod rating;
mod se_score;
mod trace;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use attempt::Attempt;
pub use explanation::Explanation;
pub use mistakes::Mistake;
pub use rating::{Hint, Rating, Status};
pub use se_score::SeScore;
#[cfg(feature = "cli")]
pub(crate) use trace::TRACE_TARGET;

use crate::config::Preset;
use crate::deduction::Step;
use crate::grid::{CandidateGrid, Grid, Puzzle, TooLarge, Uniqueness};
use crate::registry::TechniqueOrder;
use crate::solve::{Deadline, Solver, TimedOut};
use crate::techniques::{Findings, Survey};

/// Rates puzzles and gives hints, with techniques in a chosen order. It takes grids up to 25×25.
///
/// ```
/// use nonetto::{Level, Preset, Puzzle, Rater, TechniqueOrder};
///
/// let puzzle: Puzzle =
///     "..48......9.46..7..5....61421.6..5..58.7.9.41..7..8.69345....9..6..37.2......41..".parse()?;
/// let rater = Rater::new(TechniqueOrder::preset(Preset::Standard));
/// assert_eq!(rater.rate(&puzzle)?.level(), Some(Level::Easy));
///
/// let hint = rater.hint(&puzzle)?;
/// assert_eq!(
///     hint.steps[0].text(puzzle.grid().symbols()),
///     "Naked Single in r4c5, which has one candidate left: r4c5 is 4",
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rater {
    order: Arc<TechniqueOrder>,
    solver: Solver,
    timeout: Option<Duration>,
}

impl Rater {
    /// A rater that tries these techniques.
    pub fn new(order: TechniqueOrder) -> Self {
        Self { order: Arc::new(order), solver: Solver::new(), timeout: None }
    }

    /// Sets the solver that counts solutions. Ratings do not depend on it.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Gives up on a puzzle after about this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Applies steps until the grid is full, no technique applies, or a contradiction shows.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25. Any other outcome, a timeout too, is a [`Status`].
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rating, TooLarge> {
        self.rate_with(puzzle, |_| {})
    }

    /// [`rate`](Self::rate), handing over each step once it is applied.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25. Any other outcome, a timeout too, is a [`Status`].
    pub fn rate_with(
        &self,
        puzzle: &Puzzle,
        mut on_step: impl FnMut(Step),
    ) -> Result<Rating, TooLarge> {
        let (mut grid, deadline) = (CandidateGrid::new(puzzle)?, Deadline::after(self.timeout));
        let proof = self.prove(puzzle, &mut grid, deadline);
        let mut attempt = Attempt::new(&self.order, grid, deadline);
        let outcome = proof.and_then(|defect| {
            while let Some((_, step)) = attempt.step(usize::MAX)? {
                on_step(step);
            }
            Ok(defect.unwrap_or(end_status(attempt.grid())))
        });
        Ok(attempt.finish(outcome.unwrap_or(Status::TimedOut)))
    }

    /// The steps that [`rate`](Self::rate) takes, for reading, checking or showing.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25. Any other outcome, a timeout too, is a [`Status`].
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Explanation, TooLarge> {
        let (start, deadline, mut steps) =
            (CandidateGrid::new(puzzle)?, Deadline::after(self.timeout), Vec::new());
        let Rating { status, solution, .. } = self.rate_with(puzzle, |step| steps.push(step))?;
        let mut mistakes = Vec::new();
        if status == Status::NoSolution {
            steps.clear();
            mistakes = mistakes::find(puzzle, &self.solver, deadline).unwrap_or_default();
        }
        Ok(Explanation { puzzle: puzzle.clone(), start, steps, status, solution, mistakes })
    }

    /// The step that [`rate`](Self::rate) would take next.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25. Any other outcome, a timeout too, is a [`Status`].
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.hint_from(puzzle, |grid, deadline| {
            let next = Attempt::new(&self.order, grid.clone(), deadline).find(usize::MAX)?;
            Ok(next.into_iter().map(|(_, step)| step).collect())
        })
    }

    /// Every step of every technique in this position. Chains give a shortest for each conclusion.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25. Any other outcome, a timeout too, is a [`Status`].
    pub fn all_hints(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.hint_from(puzzle, |grid, deadline| {
            let (survey, mut steps) = (Survey::default(), Vec::new());
            let mut findings = Findings::new(grid, &survey, deadline, true);
            for (_, trial) in self.order.applicable_to(grid) {
                steps.extend(findings.of(&*trial.technique)?.map(|step| trial.sign(step)));
            }
            Ok(steps)
        })
    }

    pub(crate) fn order(&self) -> &TechniqueOrder {
        &self.order
    }

    /// Starts on givens that the caller has proved to have one solution.
    pub(crate) fn attempt(
        &self,
        givens: &Grid,
        deadline: Deadline,
    ) -> Result<Attempt<'_>, TooLarge> {
        let mut grid = CandidateGrid::new(&givens.clone().into())?;
        grid.set_uniqueness(Uniqueness::Givens);
        Ok(Attempt::new(&self.order, grid, deadline))
    }

    fn hint_from(
        &self,
        puzzle: &Puzzle,
        find: impl Fn(&CandidateGrid, Deadline) -> Result<Vec<Step>, TimedOut>,
    ) -> Result<Hint, TooLarge> {
        let (mut grid, deadline) = (CandidateGrid::new(puzzle)?, Deadline::after(self.timeout));
        let hint = self.prove(puzzle, &mut grid, deadline).and_then(|defect| {
            if defect == Some(Status::NoSolution) {
                let mistakes = mistakes::find(puzzle, &self.solver, deadline).unwrap_or_default();
                return Ok(Hint { steps: Vec::new(), status: defect, mistakes });
            }
            let steps = find(&grid, deadline)?;
            let status = defect.or(steps.is_empty().then(|| end_status(&grid)));
            Ok(Hint { steps, status, mistakes: Vec::new() })
        });
        Ok(hint.unwrap_or(Hint {
            steps: Vec::new(),
            status: Some(Status::TimedOut),
            mistakes: Vec::new(),
        }))
    }

    /// Tells the grid what may be assumed of it. Returns the status, unless there is one solution.
    fn prove(
        &self,
        puzzle: &Puzzle,
        grid: &mut CandidateGrid,
        deadline: Deadline,
    ) -> Result<Option<Status>, TimedOut> {
        let count =
            |puzzle: &Puzzle| self.solver.timed(deadline.remaining()).count(puzzle, Some(2));
        grid.set_uniqueness(match count(puzzle)? {
            0 => return Ok(Some(Status::NoSolution)),
            1 if puzzle.is_fresh() || count(&puzzle.givens().into())? == 1 => Uniqueness::Givens,
            1 => Uniqueness::Position,
            _ => return Ok(Some(Status::SeveralSolutions)),
        });
        Ok(None)
    }
}

impl Default for Rater {
    /// A rater with the standard preset.
    fn default() -> Self {
        Self::new(TechniqueOrder::preset(Preset::Standard))
    }
}

/// The status of a puzzle with one solution, when no step is left.
fn end_status(grid: &CandidateGrid) -> Status {
    if grid.is_full() && !grid.is_contradicted() { Status::Solved } else { Status::Stuck }
}
