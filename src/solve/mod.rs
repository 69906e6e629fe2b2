//! Solving and counting: one front door to two engines.
//!
//! Answers that no search order can change come, at 9×9, from [`lanes`]. Other sizes, ordered
//! streams of solutions and traced runs use [`backtrack`].

mod backtrack;
mod lanes;

use std::fmt;
use std::iter::FusedIterator;

pub(crate) use backtrack::{OutOfBudget, Search};
pub use lanes::Backend;

use crate::grid::{Grid, Puzzle, Shape};

/// The `tracing` target of the search's events.
pub(crate) const TRACE_TARGET: &str = "nonetto::solve";

/// Puzzles enter the lanes this many at a time, which bounds the engine's working memory.
const LANE_BATCH: usize = 4096;

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Finds and counts solutions, at any size.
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
}

impl Solver {
    /// A solver on the fastest back end that this CPU has.
    pub fn new() -> Self {
        Self { backend: Backend::available().next().unwrap_or(Backend::Portable) }
    }

    /// A solver on a chosen back end.
    pub fn with_backend(backend: Backend) -> Result<Self, UnsupportedBackend> {
        let available = Backend::available().any(|it| it == backend);
        available.then_some(Self { backend }).ok_or(UnsupportedBackend(backend))
    }

    /// Finds the solution and proves it unique, or finds that there is none or a second.
    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        self.solve_batch([puzzle]).remove(0)
    }

    /// [`solve`](Self::solve) for each puzzle, in order. At 9×9 this is several times faster than
    /// one call each, as the puzzles share the vector lanes.
    pub fn solve_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Verdict> {
        let from_lanes = |puzzle: &Puzzle, tally: &lanes::Tally| match tally.count {
            0 => Verdict::NoSolution,
            1 => Verdict::Unique(puzzle.grid().with_values(tally.solution.into())),
            _ => Verdict::Several,
        };
        self.answer(puzzles, 2, from_lanes, |mut search| match search.next_solution() {
            None => Verdict::NoSolution,
            Some(_) if search.advance() => Verdict::Several,
            Some(solution) => Verdict::Unique(solution),
        })
    }

    /// The number of solutions, capped at `limit`.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> u64 {
        self.count_batch([puzzle], limit)[0]
    }

    /// [`count`](Self::count) for each puzzle, in order.
    pub fn count_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: Option<u64>,
    ) -> Vec<u64> {
        match limit.unwrap_or(u64::MAX) {
            0 => puzzles.into_iter().map(|_| 0).collect(),
            limit => self.answer(
                puzzles,
                limit,
                |_, tally| tally.count,
                |mut search| (0..limit).find(|_| !search.advance()).unwrap_or(limit),
            ),
        }
    }

    /// The first of [`solutions`](Self::solutions).
    pub fn first_solution(&self, puzzle: &Puzzle) -> Option<Grid> {
        self.solutions(puzzle).next()
    }

    /// Every solution, found on demand in constant memory. The order depends on the puzzle alone.
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        Solutions(match fits_lanes(puzzle, is_traced()).then(|| self.solve(puzzle)) {
            Some(Verdict::NoSolution) => Stream::Known(None),
            Some(Verdict::Unique(solution)) => Stream::Known(Some(solution)),
            Some(Verdict::Several) | None => Stream::Searched(Box::new(Search::new(puzzle))),
        })
    }

    /// Sends each puzzle to its engine, and keeps their order.
    fn answer<'a, T>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: u64,
        from_lanes: impl Fn(&Puzzle, &lanes::Tally) -> T,
        by_backtracking: impl Fn(Search) -> T,
    ) -> Vec<T> {
        let traced = is_traced();
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let mut answers = Vec::with_capacity(puzzles.len());
        let runs = puzzles.chunk_by(|a, b| a.grid().shape() == b.grid().shape());
        for batch in runs.flat_map(|run| run.chunks(LANE_BATCH)) {
            if fits_lanes(batch[0], traced) {
                let tallies = lanes::search(self.backend, batch, limit);
                answers.extend(batch.iter().zip(&tallies).map(|(it, tally)| from_lanes(it, tally)));
            } else {
                answers.extend(batch.iter().map(|puzzle| by_backtracking(Search::new(puzzle))));
            }
        }
        answers
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// The lanes log nothing, so a traced run leaves them out.
fn fits_lanes(puzzle: &Puzzle, traced: bool) -> bool {
    puzzle.grid().shape() == Shape::CLASSIC && !traced
}

fn is_traced() -> bool {
    tracing::enabled!(target: TRACE_TARGET, tracing::Level::DEBUG)
}

/// The iterator of [`Solver::solutions`].
pub struct Solutions(Stream);

enum Stream {
    Known(Option<Grid>),
    Searched(Box<Search>),
}

impl Iterator for Solutions {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        match &mut self.0 {
            Stream::Known(solution) => solution.take(),
            Stream::Searched(search) => search.next_solution(),
        }
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
