//! The rater's loop: try the techniques in order, apply the first step found, count it, start again.
//!
//! It never guesses. It asks the solver only how many solutions there are, never what they are.
//! Only the search for a player's mistakes looks at one.

mod attempt;
mod effort;
mod explanation;
mod game;
mod hint;
mod mistakes;
mod rating;
mod se_score;
mod short;
mod summary;
mod trace;

use std::borrow::Borrow;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use attempt::Attempt;
pub use explanation::Explanation;
pub use game::{Game, IllegalMove, Move};
pub use hint::Hint;
pub use mistakes::Mistake;
pub use rating::{Rating, Status};
pub use se_score::SeScore;
pub use summary::Summary;

use crate::batch;
use crate::config::Preset;
use crate::deduction::Step;
use crate::grid::{CandidateGrid, Grid, Puzzle, TooLarge, Uniqueness};
use crate::limit::{Limit, Stopped};
use crate::registry::TechniqueOrder;
use crate::solve::Solver;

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
    limit: Limit,
}

impl Rater {
    /// A rater that tries these techniques.
    pub fn new(order: TechniqueOrder) -> Self {
        Self { order: Arc::new(order), solver: Solver::new(), limit: Limit::none() }
    }

    /// Sets the solver that counts solutions. Ratings do not depend on it.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Gives up when the limit says so, with the status [`TimedOut`](Status::TimedOut) or
    /// [`Cancelled`](Status::Cancelled). An earlier [`timeout`](Self::timeout) stays, unless the limit
    /// has its own time for each puzzle.
    #[must_use]
    pub fn limited(self, limit: Limit) -> Self {
        let timeout = limit.time_per_puzzle().or(self.limit.time_per_puzzle());
        let limit = timeout.into_iter().fold(limit, Limit::per_puzzle);
        Self { limit, ..self }
    }

    /// Gives up on a puzzle after about this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { limit: self.limit.per_puzzle(timeout), ..self }
    }

    /// Applies steps until the grid is full, no technique applies, or a contradiction shows.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale. Any other outcome, a timeout too, is a [`Status`].
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rating, TooLarge> {
        self.rate_under(puzzle, &self.limit.started(), |_, _| {})
    }

    /// [`rate`](Self::rate), handing over each step once it is applied.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale. Any other outcome, a timeout too, is a [`Status`].
    pub fn rate_with(
        &self,
        puzzle: &Puzzle,
        mut on_step: impl FnMut(Step),
    ) -> Result<Rating, TooLarge> {
        self.rate_under(puzzle, &self.limit.started(), |attempt, trial| {
            on_step(attempt.last_step(trial))
        })
    }

    /// [`rate`](Self::rate) for each puzzle, in order, on the [solver's threads](Solver::threads). Each
    /// rating's effort is worked out there too.
    pub fn rate_batch(&self, puzzles: &[Puzzle]) -> Vec<Result<Rating, TooLarge>> {
        let mut ratings = Vec::with_capacity(puzzles.len());
        let Ok(()) = self.rate_stream(puzzles, |_, rating| {
            ratings.push(rating);
            Ok::<_, Infallible>(())
        });
        ratings
    }

    /// [`rate_batch`](Self::rate_batch) for any number of puzzles, in bounded memory. `each` gets
    /// every puzzle with its rating, in order, even after the limit has stopped the work.
    ///
    /// # Errors
    ///
    /// The first that `each` returns, which ends the run.
    pub fn rate_stream<P: Borrow<Puzzle> + Send, E: Send>(
        &self,
        puzzles: impl IntoIterator<Item = P, IntoIter: Send>,
        mut each: impl FnMut(P, Result<Rating, TooLarge>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let rate = |puzzle: P| {
            let rating = self.rate(puzzle.borrow()).inspect(|rating| _ = rating.effort());
            (puzzle, rating)
        };
        let work = |chunk: Vec<P>, _: &dyn Fn(_)| chunk.into_iter().map(rate).collect::<Vec<_>>();
        let (threads, take) = (self.solver.thread_count(), batch::chunks_of(puzzles.into_iter()));
        batch::run_in_order(threads, take, work, |rated| {
            rated.into_iter().try_for_each(|(puzzle, rating)| each(puzzle, rating))
        })
    }

    /// The limit stands in for the rater's own, and must have been started. `on_step` gets the
    /// position of each step's trial.
    pub(crate) fn rate_under(
        &self,
        puzzle: &Puzzle,
        limit: &Limit,
        mut on_step: impl FnMut(&Attempt, usize),
    ) -> Result<Rating, TooLarge> {
        self.check(puzzle.grid())?;
        if let Err(stopped) = limit.check() {
            return Ok(Rating::stopped(&self.order, puzzle.grid(), stopped));
        }
        let mut attempt = Attempt::new(&self.order, CandidateGrid::new(puzzle)?, limit);
        let mut take_steps = |attempt: &mut Attempt, trials| {
            while let Some(trial) = attempt.step(trials)? {
                on_step(attempt, trial);
            }
            Ok(end_status(attempt.grid()))
        };
        let mut finish = || {
            // Singles that fill a classic grid have proved that it has one solution. A variant's
            // grid may be full and still break a rule, which only the solver sees.
            let status = take_steps(&mut attempt, self.order.leading_singles(puzzle.grid()))?;
            if status == Status::Solved && puzzle.grid().rules().is_none() {
                return Ok(Status::Solved);
            }
            let defect = self.prove(puzzle, attempt.grid_mut(), limit)?;
            take_steps(&mut attempt, usize::MAX).map(|status| defect.unwrap_or(status))
        };
        let outcome: Result<_, Stopped> = finish();
        Ok(attempt.finish(outcome.unwrap_or_else(Status::from)))
    }

    /// The steps that [`rate`](Self::rate) takes, for reading, checking or showing.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale. Any other outcome, a timeout too, is a [`Status`].
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Explanation, TooLarge> {
        self.explain_under(puzzle, &self.limit.started())
    }

    fn explain_under(&self, puzzle: &Puzzle, limit: &Limit) -> Result<Explanation, TooLarge> {
        let start = CandidateGrid::new(puzzle)?;
        let (mut steps, mut ranks, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
        let Rating { status, solution, .. } =
            self.rate_under(puzzle, limit, |attempt, trial| {
                steps.push(attempt.last_step(trial));
                ranks.push((self.order.trials[trial].level, trial));
            })?;
        if status == Status::NoSolution {
            (steps, ranks) = Default::default();
            mistakes = mistakes::find(puzzle, &self.solver, limit).unwrap_or_default();
        }
        Ok(Explanation { puzzle: puzzle.clone(), start, steps, ranks, status, solution, mistakes })
    }

    /// Its techniques.
    pub fn order(&self) -> &TechniqueOrder {
        &self.order
    }

    /// Starts on givens that the caller has proved to have one solution.
    pub(crate) fn attempt(&self, givens: &Grid, limit: &Limit) -> Result<Attempt<'_>, TooLarge> {
        self.check(givens)?;
        let mut grid = CandidateGrid::new(&givens.clone().into())?;
        grid.set_uniqueness(Uniqueness::Givens);
        Ok(Attempt::new(&self.order, grid, limit))
    }

    fn check(&self, grid: &Grid) -> Result<(), TooLarge> {
        match grid.rules().filter(|_| self.order.is_on_se_scale) {
            Some(rules) => Err(TooLarge::off_se_scale(rules)),
            None => CandidateGrid::check_size(grid.shape()),
        }
    }

    /// Tells the grid what may be assumed of it. Returns the status, unless there is one solution.
    fn prove(
        &self,
        puzzle: &Puzzle,
        grid: &mut CandidateGrid,
        limit: &Limit,
    ) -> Result<Option<Status>, Stopped> {
        let solver = self.solver.limited(limit.clone());
        let count = |puzzle: &Puzzle| solver.count(puzzle, Some(2));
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
