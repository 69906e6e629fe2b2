//! The any-size engine: depth-first backtracking over a propagating [`Board`].
//!
//! It guesses an option of the tightest constraint, and on return rules that option out. When many
//! guesses in a row have failed, it asks clause learning about the subtree that it is in. If that has
//! no solution the search leaves it, and otherwise the witness guides the way down. So backtracking
//! alone lists the solutions, each once, in an order that depends on the puzzle and the first guide.

mod board;
mod learning;

use board::{Board, Conflict, Mark};
use tracing::{debug, trace};

use super::{Deadline, TRACE_TARGET, TimedOut};
use crate::grid::{Candidate, Grid, Puzzle};

/// This many backtracks cost about as much as asking clause learning.
const PATIENCE: u64 = 500;
/// The clock is read once in this many steps.
const CLOCK_PERIOD: u64 = 64;

/// A search ran out of guesses before it could answer.
pub(crate) struct OutOfBudget;

/// A search that can be resumed after each solution.
pub(crate) struct Search {
    board: Board,
    /// Where it has the choice, the search tries this grid's digits first. It lends its symbols too.
    guide: Grid,
    guesses: Vec<(Candidate, Mark)>,
    /// Whether the last change to the board held. A solution that has been returned counts as a
    /// conflict, since the search must back out of it.
    state: Result<(), Conflict>,
    /// The subtree at this depth, less what is ruled out there, holds no solution found so far.
    fresh_depth: usize,
    /// Backtracks since the last solution or question.
    failures: u64,
    patience: u64,
    steps: u64,
}

#[derive(PartialEq, Eq)]
enum Event {
    Guess,
    Backtrack,
    Solution,
    End,
}

impl Search {
    /// Guided by a valid grid, so that an empty puzzle of any size is filled without backtracking.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self::guided(puzzle, puzzle.grid().cyclic_solution())
    }

    /// The guide must have the puzzle's shape and symbols, and need not be valid.
    pub(crate) fn guided(puzzle: &Puzzle, guide: Grid) -> Self {
        let (board, state) = Board::new(puzzle);
        Self {
            board,
            guide,
            guesses: Vec::new(),
            state,
            fresh_depth: 0,
            failures: 0,
            patience: PATIENCE,
            steps: 0,
        }
    }

    /// Moves to the next solution, and says whether there was one.
    pub(super) fn advance(&mut self, deadline: Deadline) -> Result<bool, TimedOut> {
        loop {
            self.steps += 1;
            if self.steps.is_multiple_of(CLOCK_PERIOD) {
                deadline.check()?;
            }
            match self.step() {
                Event::Guess if self.failures >= self.patience => {
                    self.ask_clause_learning(deadline)?
                }
                Event::Guess | Event::Backtrack => {}
                event => return Ok(event == Event::Solution),
            }
        }
    }

    /// The first solution, if backtracking alone decides within `budget` guesses.
    pub(crate) fn first_within(mut self, mut budget: u64) -> Result<Option<Grid>, OutOfBudget> {
        loop {
            match self.step() {
                Event::Guess => budget = budget.checked_sub(1).ok_or(OutOfBudget)?,
                Event::Backtrack => {}
                event => return Ok((event == Event::Solution).then(|| self.solution())),
            }
        }
    }

    /// The solution that [`advance`](Self::advance) has just reached.
    pub(super) fn solution(&self) -> Grid {
        self.guide.with_values(self.board.values().collect())
    }

    fn step(&mut self) -> Event {
        let symbols = self.guide.symbols();
        let spell = |candidate| symbols.notation(candidate);
        let log = |single| trace!(target: TRACE_TARGET, placement = %spell(single), "propagation");
        self.state = self.state.and_then(|()| self.board.propagate(log));
        if self.state.is_err() {
            let Some((guess, mark)) = self.guesses.pop() else { return Event::End };
            debug!(target: TRACE_TARGET, undone = %spell(guess), depth = self.guesses.len(), "backtrack");
            self.board.undo(mark);
            self.state = self.board.remove(guess);
            self.fresh_depth = self.fresh_depth.min(self.guesses.len());
            self.failures += 1;
            return Event::Backtrack;
        }
        let off_guide = |it: &Candidate| self.guide.get(it.cell) != Some(it.digit);
        let Some(guess) = self.board.tightest().and_then(|options| options.min_by_key(off_guide))
        else {
            debug!(target: TRACE_TARGET, depth = self.guesses.len(), "solution");
            (self.state, self.fresh_depth, self.failures) = (Err(Conflict), self.guesses.len(), 0);
            return Event::Solution;
        };
        debug!(target: TRACE_TARGET, placement = %spell(guess), depth = self.guesses.len(), "guess");
        self.guesses.push((guess, self.board.mark()));
        self.state = self.board.place(guess);
        Event::Guess
    }

    /// Returns to the root of the fresh subtree, and settles whether that holds a solution. It is
    /// called just after a guess, so there is one at that depth.
    fn ask_clause_learning(&mut self, deadline: Deadline) -> Result<(), TimedOut> {
        self.board.undo(self.guesses[self.fresh_depth].1);
        self.guesses.truncate(self.fresh_depth);
        (self.state, self.failures) = (Ok(()), 0);
        if !learning::is_affordable(&self.board) {
            self.patience = u64::MAX;
            return Ok(());
        }
        let witness = learning::witness(&self.board, deadline)?;
        debug!(target: TRACE_TARGET, solvable = witness.is_some(), depth = self.guesses.len(), "learning");
        match witness {
            Some(entries) => {
                entries.into_iter().for_each(|it| self.guide.put(it.cell, Some(it.digit)))
            }
            None => self.state = Err(Conflict),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn solutions(puzzle: &Puzzle, patience: u64) -> Vec<String> {
        let mut search = Search { patience, ..Search::new(puzzle) };
        std::iter::from_fn(|| {
            search.advance(Deadline::after(None)).unwrap().then(|| search.solution().to_string())
        })
        .collect()
    }

    #[test]
    fn asking_clause_learning_early_loses_and_repeats_no_solution() {
        let sample =
            "..48......9.46..7..5....61421.6..5..58.7.9.41..7..8.69345....9..6..37.2......41..";
        let thinned = ".".repeat(18) + &sample[18..];
        for text in [".".repeat(16), "1..2.3..........".into(), thinned] {
            let puzzle = text.parse().unwrap();
            let expected = BTreeSet::from_iter(solutions(&puzzle, u64::MAX));
            for patience in [1, 2, 5] {
                let mut found = solutions(&puzzle, patience);
                found.sort();
                assert!(found.iter().eq(&expected), "{text} with patience {patience}");
            }
        }
    }
}
