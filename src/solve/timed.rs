//! Sends each puzzle to its engine, under a time limit if there is one.
//!
//! Answers that no search order can change come, at 9×9, from the lanes. Other sizes, ordered
//! streams of solutions, traced runs and the puzzles that the lanes give up on go to backtracking.

use std::fmt;
use std::iter::FusedIterator;
use std::time::Duration;

use super::lanes::{self, Backend, Cut, Tally};
use super::{Deadline, Search, TRACE_TARGET, TimedOut, Verdict, counting};
use crate::grid::{Grid, Puzzle, Shape};

/// A solver that gives up on a puzzle after some time. [`Solver::within`](super::Solver::within)
/// makes one.
#[derive(Clone, Copy, Debug)]
pub struct TimedSolver {
    pub(super) backend: Backend,
    pub(super) timeout: Option<Duration>,
}

impl TimedSolver {
    /// [`Solver::solve`](super::Solver::solve), unless time runs out.
    ///
    /// # Errors
    ///
    /// If time runs out.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Verdict, TimedOut> {
        self.solve_together(&[puzzle]).remove(0)
    }

    /// [`Solver::count`](super::Solver::count), unless time runs out.
    ///
    /// # Errors
    ///
    /// If time runs out.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Result<u64, TimedOut> {
        self.count_together(&[puzzle], limit)[0]
    }

    /// [`Solver::solutions`](super::Solver::solutions), ending in an error if time runs out. Only
    /// the time spent searching counts, not that between calls.
    pub fn solutions(&self, puzzle: &Puzzle) -> TimedSolutions {
        let stream = match fits_lanes(puzzle, is_traced()).then(|| self.solve(puzzle)) {
            Some(Ok(Verdict::NoSolution)) => Stream::Known(None),
            Some(Ok(Verdict::Unique(solution))) => Stream::Known(Some(Ok(solution))),
            Some(Err(error)) => Stream::Known(Some(Err(error))),
            Some(Ok(Verdict::Several)) | None => Stream::Searched(Search::new(puzzle)),
        };
        TimedSolutions { stream, time_left: self.timeout }
    }

    /// The same solver, with no more time than this.
    #[cfg(feature = "cli")]
    pub(crate) fn at_most(self, timeout: Duration) -> Self {
        Self { timeout: Some(self.timeout.map_or(timeout, |own| own.min(timeout))), ..self }
    }

    /// Solves a chunk on this thread, with its puzzles sharing the lanes.
    pub(crate) fn solve_together(&self, puzzles: &[&Puzzle]) -> Vec<Result<Verdict, TimedOut>> {
        let from_lanes = |puzzle: &Puzzle, tally: &Tally| match tally.count {
            0 => Verdict::NoSolution,
            1 => Verdict::Unique(puzzle.grid().with_values(tally.solution.into())),
            _ => Verdict::Several,
        };
        self.answer(puzzles, 2, from_lanes, |puzzle, deadline| {
            let mut search = Search::new(puzzle);
            if !search.advance(deadline)? {
                return Ok(Verdict::NoSolution);
            }
            let solution = search.solution();
            Ok(if search.advance(deadline)? { Verdict::Several } else { Verdict::Unique(solution) })
        })
    }

    /// Counts a chunk on this thread, with its puzzles sharing the lanes.
    pub(crate) fn count_together(
        &self,
        puzzles: &[&Puzzle],
        limit: Option<u64>,
    ) -> Vec<Result<u64, TimedOut>> {
        let limit @ 1.. = limit.unwrap_or(u64::MAX) else { return vec![Ok(0); puzzles.len()] };
        let by_backtracking = |puzzle: &Puzzle, deadline| counting::count(puzzle, limit, deadline);
        self.answer(puzzles, limit, |_, tally| tally.count, by_backtracking)
    }

    fn answer<T>(
        &self,
        puzzles: &[&Puzzle],
        limit: u64,
        from_lanes: impl Fn(&Puzzle, &Tally) -> T,
        by_backtracking: impl Fn(&Puzzle, Deadline) -> Result<T, TimedOut>,
    ) -> Vec<Result<T, TimedOut>> {
        let backtrack = |puzzle| by_backtracking(puzzle, Deadline::after(self.timeout));
        let (traced, mut answers) = (is_traced(), Vec::with_capacity(puzzles.len()));
        for run in puzzles.chunk_by(|a, b| a.grid().shape() == b.grid().shape()) {
            if !fits_lanes(run[0], traced) {
                answers.extend(run.iter().map(|puzzle| backtrack(puzzle)));
                continue;
            }
            let tallies = lanes::search(self.backend, run, limit, self.timeout);
            answers.extend(run.iter().zip(&tallies).map(|(puzzle, tally)| match tally.cut {
                None | Some(Cut::AtLimit) => Ok(from_lanes(puzzle, tally)),
                Some(Cut::TimedOut) => Err(TimedOut),
                Some(Cut::Barren) => backtrack(puzzle),
            }));
        }
        answers
    }
}

/// The lanes log nothing, so a traced run leaves them out.
fn fits_lanes(puzzle: &Puzzle, traced: bool) -> bool {
    puzzle.grid().shape() == Shape::CLASSIC && !traced
}

pub(crate) fn is_traced() -> bool {
    tracing::enabled!(target: TRACE_TARGET, tracing::Level::DEBUG)
}

/// The iterator of [`TimedSolver::solutions`].
pub struct TimedSolutions {
    stream: Stream,
    time_left: Option<Duration>,
}

enum Stream {
    Known(Option<Result<Grid, TimedOut>>),
    Searched(Search),
}

impl Iterator for TimedSolutions {
    type Item = Result<Grid, TimedOut>;

    fn next(&mut self) -> Option<Self::Item> {
        let search = match &mut self.stream {
            Stream::Known(last) => return last.take(),
            Stream::Searched(search) => search,
        };
        let deadline = Deadline::after(self.time_left);
        let next = search.advance(deadline).map(|found| found.then(|| search.solution()));
        self.time_left = deadline.remaining();
        if !matches!(next, Ok(Some(_))) {
            self.stream = Stream::Known(None);
        }
        next.transpose()
    }
}

impl FusedIterator for TimedSolutions {}

impl fmt::Debug for TimedSolutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimedSolutions").finish_non_exhaustive()
    }
}
