//! Solving and counting: one front door to the 9×9 lanes, any-size backtracking and the variants' search.

mod backtrack;
mod counting;
mod enumeration;
mod lanes;
mod limited;
mod timed;
pub(crate) mod trials;
mod variant;

use std::borrow::Borrow;
use std::convert::Infallible;
use std::iter::FusedIterator;
use std::num::NonZeroUsize;
use std::time::Duration;

pub(crate) use backtrack::{Backtracker, Budget, OutOfBudget};
use enumeration::Enumeration;
pub use lanes::Backend;
pub(crate) use lanes::{Clues, Marks, Question, QuestionSource};
pub(crate) use limited::is_traced;
pub use limited::{LimitedSolutions, LimitedSolver};
pub use timed::{TimedSolutions, TimedSolver};
pub(crate) use variant::{Sought, VariantSearch};

use crate::batch;
use crate::grid::{Grid, Puzzle};
use crate::limit::{Limit, unstopped};

/// The `tracing` target of the search's events.
const TRACE_TARGET: &str = "nonetto::solve";

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It has none.
    NoSolution,
    /// It has this one and no other.
    Unique(Grid),
    /// It has two or more.
    Several,
}

/// The CPU lacks the instructions of the back end that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU cannot run the {0} back end")]
pub struct UnsupportedBackend(Backend);

/// Finds and counts solutions, at any size and under any [rules](Grid::rules).
///
/// ```
/// use nonetto::{Puzzle, Solver, Verdict};
///
/// let puzzle: Puzzle = "1...24....3....2".parse()?;
/// let Verdict::Unique(solution) = Solver::new().solve(&puzzle) else { panic!() };
/// assert_eq!(solution.to_string(), "1324241342313142");
/// # Ok::<(), nonetto::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    backend: Backend,
    /// `None` for one on each core.
    threads: Option<NonZeroUsize>,
}

impl Solver {
    /// A solver on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self { backend: Backend::available().next().unwrap_or(Backend::Portable), threads: None }
    }

    /// A solver on a chosen back end.
    ///
    /// # Errors
    ///
    /// If this CPU lacks its instructions.
    pub fn with_backend(backend: Backend) -> Result<Self, UnsupportedBackend> {
        let available = Backend::available().any(|it| it == backend);
        available.then_some(Self { backend, threads: None }).ok_or(UnsupportedBackend(backend))
    }

    /// Sets the most threads that a batch or stream may use. The default is one for each core.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// A solver that gives up when the limit says so.
    pub fn limited(&self, limit: Limit) -> LimitedSolver {
        LimitedSolver { backend: self.backend, threads: self.threads, limit }
    }

    /// A solver that spends about `timeout` on a puzzle at most.
    pub fn within(&self, timeout: Duration) -> TimedSolver {
        TimedSolver { backend: self.backend, timeout }
    }

    /// Finds the solution and proves it unique, or finds that there is none or a second.
    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        unstopped(self.unlimited().solve(puzzle))
    }

    /// The number of solutions, capped at `limit`.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> u64 {
        unstopped(self.unlimited().count(puzzle, limit))
    }

    /// The first of [`solutions`](Self::solutions).
    pub fn first_solution(&self, puzzle: &Puzzle) -> Option<Grid> {
        self.solutions(puzzle).next()
    }

    /// Every solution, found on demand in bounded memory. The order depends on the puzzle alone.
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        Solutions(self.unlimited().solutions(puzzle))
    }

    /// [`solve`](Self::solve) for each puzzle, in order. This uses all cores, and 9×9 puzzles share
    /// each core's vector lanes, so it is many times faster than a call for each.
    pub fn solve_batch(&self, puzzles: &[Puzzle]) -> Vec<Verdict> {
        collect(|each| self.solve_stream(puzzles, each))
    }

    /// [`count`](Self::count) for each puzzle, in order, as fast as [`solve_batch`](Self::solve_batch).
    pub fn count_batch(&self, puzzles: &[Puzzle], limit: Option<u64>) -> Vec<u64> {
        collect(|each| self.count_stream(puzzles, limit, each))
    }

    /// [`solve_batch`](Self::solve_batch) for any number of puzzles, in bounded memory. `each` gets
    /// every puzzle with its verdict, in order, and its first error ends the run.
    ///
    /// ```
    /// use std::io::Write;
    /// use nonetto::{Reader, Solver, Verdict};
    ///
    /// let file = "1...24....3....2\n................\n".as_bytes();
    /// let mut unique = Vec::new();
    /// Solver::new().solve_stream(Reader::new(file).flatten(), |puzzle, verdict| match verdict {
    ///     Verdict::Unique(_) => writeln!(unique, "{}", puzzle.grid()),
    ///     _ => Ok(()),
    /// })?;
    /// assert_eq!(unique, b"1...24....3....2\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first that `each` returns.
    pub fn solve_stream<P: Borrow<Puzzle> + Send, E: Send>(
        &self,
        puzzles: impl IntoIterator<Item = P, IntoIter: Send>,
        mut each: impl FnMut(P, Verdict) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.unlimited().solve_stream(puzzles, |puzzle, verdict| each(puzzle, unstopped(verdict)))
    }

    /// [`solve_stream`](Self::solve_stream), with counts capped at `limit` in place of verdicts.
    ///
    /// # Errors
    ///
    /// The first that `each` returns.
    pub fn count_stream<P: Borrow<Puzzle> + Send, E: Send>(
        &self,
        puzzles: impl IntoIterator<Item = P, IntoIter: Send>,
        limit: Option<u64>,
        mut each: impl FnMut(P, u64) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.unlimited()
            .count_stream(puzzles, limit, |puzzle, count| each(puzzle, unstopped(count)))
    }

    /// The most threads that a batch or stream uses.
    pub fn thread_count(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(batch::all_cores)
    }

    /// Answers every question of each source, on this thread, with the sources sharing the lanes.
    pub(crate) fn answer_questions(&self, sources: impl Iterator<Item = impl QuestionSource>) {
        lanes::answer_questions(self.backend, sources);
    }

    /// Makes all the deductions of singles and locked candidates, on this thread.
    pub(crate) fn settle(&self, positions: &mut [Marks]) {
        lanes::settle(self.backend, positions);
    }

    /// Bounded searches under a grid's rules, which it must have.
    pub(crate) fn variant_search(&self, grid: &Grid) -> VariantSearch {
        VariantSearch::for_seeking(grid, self.backend)
    }

    fn unlimited(&self) -> LimitedSolver {
        self.limited(Limit::none())
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

type Collector<'a, T> = &'a mut (dyn FnMut(&Puzzle, T) -> Result<(), Infallible> + Send);

fn collect<T: Send>(stream: impl FnOnce(Collector<T>) -> Result<(), Infallible>) -> Vec<T> {
    let mut answers = Vec::new();
    let Ok(()) = stream(&mut |_, answer| {
        answers.push(answer);
        Ok(())
    });
    answers
}

/// The iterator of [`Solver::solutions`].
#[derive(Debug)]
pub struct Solutions(LimitedSolutions);

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.0.next().map(unstopped)
    }
}

impl FusedIterator for Solutions {}
