//! The rater's loop: try the techniques in order, apply the first step found, count it, start again.
//!
//! It never guesses. It asks the solver only how many solutions there are, never what they are.
//! Only the search for a player's mistakes looks at one.

mod effort;
mod explanation;
mod mistakes;
mod rating;
mod se_score;
mod trace;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use explanation::Explanation;
pub use mistakes::Mistake;
pub use rating::{Hint, Rating, Status};
pub use se_score::SeScore;
#[cfg(feature = "cli")]
pub(crate) use trace::TRACE_TARGET;

use effort::Route;
use se_score::Scorer;

use crate::deduction::Step;
use crate::grid::{CandidateGrid, Puzzle, TooLarge, Uniqueness};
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
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rating, TooLarge> {
        self.rate_with(puzzle, |_| {})
    }

    /// [`rate`](Self::rate), handing over each step once it is applied.
    pub fn rate_with(
        &self,
        puzzle: &Puzzle,
        mut on_step: impl FnMut(Step),
    ) -> Result<Rating, TooLarge> {
        let (mut grid, deadline) = (CandidateGrid::new(puzzle)?, Deadline::after(self.timeout));
        let mut uses = vec![0; self.order.trials.len()];
        let (mut scorer, mut route) = (Scorer::default(), Route::starting_at(&grid));
        let outcome = self.prove(puzzle, &mut grid, deadline).and_then(|defect| {
            let mut survey = Survey::default();
            while !grid.is_full() && !grid.is_contradicted() {
                let Some((index, step)) = self.next_step(&grid, &survey, deadline)? else {
                    break;
                };
                step.apply(&mut grid);
                survey.advance();
                uses[index] += 1;
                scorer.add(&step);
                route.record(&step, self.order.trials[index].level);
                if trace::is_wanted() {
                    let label = &self.order.labels[self.order.trials[index].counter];
                    trace::emit(&step, label, grid.grid().symbols());
                }
                on_step(step);
            }
            Ok(defect.unwrap_or(end_status(&grid)))
        });
        let status = outcome.unwrap_or(Status::TimedOut);
        let solution = (status == Status::Solved).then(|| grid.grid().clone());
        let is_scored =
            self.order.is_on_se_scale && matches!(status, Status::Solved | Status::Stuck);
        let se = is_scored.then(|| scorer.finish(status == Status::Solved));
        Ok(Rating {
            order: Arc::clone(&self.order),
            status,
            uses,
            solution,
            se,
            route,
            effort: OnceLock::new(),
        })
    }

    /// The steps that [`rate`](Self::rate) takes, for reading, checking or showing.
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
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.hint_from(puzzle, |grid, deadline| {
            let next = self.next_step(grid, &Survey::default(), deadline)?;
            Ok(next.into_iter().map(|(_, step)| step).collect())
        })
    }

    /// Every step of every technique in this position. Chains give a shortest for each conclusion.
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

    #[cfg(feature = "cli")]
    pub(crate) fn is_on_se_scale(&self) -> bool {
        self.order.is_on_se_scale
    }

    #[cfg(feature = "cli")]
    pub(crate) fn counter_labels(&self) -> impl Iterator<Item = &str> {
        self.order.labels.iter().map(String::as_str)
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

    /// The first step of the first technique that has one, with that technique's place in the order.
    fn next_step(
        &self,
        grid: &CandidateGrid,
        survey: &Survey,
        deadline: Deadline,
    ) -> Result<Option<(usize, Step)>, TimedOut> {
        let mut findings = Findings::new(grid, survey, deadline, false);
        for (index, trial) in self.order.applicable_to(grid) {
            if let Some(step) = findings.of(&*trial.technique)?.next() {
                return Ok(Some((index, trial.sign(step))));
            }
        }
        Ok(None)
    }
}

/// The status of a puzzle with one solution, when no step is left.
fn end_status(grid: &CandidateGrid) -> Status {
    if grid.is_full() && !grid.is_contradicted() { Status::Solved } else { Status::Stuck }
}
