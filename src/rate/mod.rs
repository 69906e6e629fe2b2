//! The rater's loop: try the techniques in order, apply the first step found, count it, start again.
//!
//! It never guesses. It asks the solver only how many solutions there are, never what they are.

mod rating;
mod trace;

use std::sync::Arc;

pub use rating::{Hint, Rating, Status};
#[cfg(feature = "cli")]
pub(crate) use trace::TRACE_TARGET;

use crate::deduction::Step;
use crate::grid::{CandidateGrid, Puzzle, TooLarge, Uniqueness};
use crate::registry::{TechniqueOrder, Trial};
use crate::solve::Solver;
use crate::techniques::Findings;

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
}

impl Rater {
    /// A rater that tries these techniques.
    pub fn new(order: TechniqueOrder) -> Self {
        Self { order: Arc::new(order), solver: Solver::new() }
    }

    /// Sets the solver that counts solutions. Ratings do not depend on it.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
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
        let (mut grid, defect) = self.prepare(puzzle)?;
        let mut uses = vec![0; self.order.trials.len()];
        while !grid.is_full() && !grid.is_contradicted() {
            let Some((index, step)) = self.next_step(&grid) else { break };
            step.placements().iter().for_each(|&it| grid.place(it));
            step.eliminations().iter().for_each(|&it| grid.eliminate(it));
            uses[index] += 1;
            let label = &self.order.labels[self.order.trials[index].counter];
            trace::emit(&step, label, grid.grid().symbols());
            on_step(step);
        }
        let status = defect.unwrap_or(end_status(&grid));
        let solution = (status == Status::Solved).then(|| grid.grid().clone());
        Ok(Rating { order: Arc::clone(&self.order), status, uses, solution })
    }

    /// The step that [`rate`](Self::rate) would take next.
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.hint_from(puzzle, |grid| {
            self.next_step(grid).into_iter().map(|(_, step)| step).collect()
        })
    }

    /// Every step of every technique in this position. Chains give a shortest for each conclusion.
    pub fn all_hints(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.hint_from(puzzle, |grid| {
            self.order.trials.iter().flat_map(|it| steps_of(it, grid, true)).collect()
        })
    }

    fn hint_from(
        &self,
        puzzle: &Puzzle,
        find: impl Fn(&CandidateGrid) -> Vec<Step>,
    ) -> Result<Hint, TooLarge> {
        let (grid, defect) = self.prepare(puzzle)?;
        let steps = if defect == Some(Status::NoSolution) { Vec::new() } else { find(&grid) };
        Ok(Hint { status: defect.or(steps.is_empty().then(|| end_status(&grid))), steps })
    }

    /// The candidates with what is proved about them; and the status, unless there is one solution.
    fn prepare(&self, puzzle: &Puzzle) -> Result<(CandidateGrid, Option<Status>), TooLarge> {
        let mut grid = CandidateGrid::new(puzzle)?;
        let count = |puzzle: &Puzzle| self.solver.count(puzzle, Some(2));
        let (uniqueness, defect) = match count(puzzle) {
            0 => (Uniqueness::Unproved, Some(Status::NoSolution)),
            1 if puzzle.is_fresh() || count(&puzzle.givens().into()) == 1 => {
                (Uniqueness::Givens, None)
            }
            1 => (Uniqueness::Position, None),
            _ => (Uniqueness::Unproved, Some(Status::SeveralSolutions)),
        };
        grid.set_uniqueness(uniqueness);
        Ok((grid, defect))
    }

    /// The first step of the first technique that has one, with that technique's place in the order.
    fn next_step(&self, grid: &CandidateGrid) -> Option<(usize, Step)> {
        let mut trials = self.order.trials.iter().enumerate();
        trials.find_map(|(index, trial)| Some((index, steps_of(trial, grid, false).pop()?)))
    }
}

fn steps_of(trial: &Trial, grid: &CandidateGrid, all: bool) -> smallvec::SmallVec<[Step; 1]> {
    if grid.uniqueness() < trial.definition.assumes {
        return smallvec::SmallVec::new();
    }
    let mut steps = Findings::collect(&*trial.technique, grid, all);
    steps.iter_mut().for_each(|step| step.sign(trial.definition.id, trial.definition.name));
    steps
}

/// The status of a puzzle with one solution, when no step is left.
fn end_status(grid: &CandidateGrid) -> Status {
    if grid.is_full() && !grid.is_contradicted() { Status::Solved } else { Status::Stuck }
}
