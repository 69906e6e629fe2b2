//! The any-size engine: depth-first backtracking over a propagating [`Board`].
//!
//! It guesses an option of the tightest constraint, and on return rules that option out. The order
//! of its solutions depends on the puzzle and the guide alone. Memory is bounded by the grid's size.

mod board;

use board::{Board, Conflict, Mark};
use tracing::{debug, trace};

use super::TRACE_TARGET;
use crate::grid::{Candidate, Grid, Puzzle};

/// A search ran out of guesses before it could answer.
pub(crate) struct OutOfBudget;

/// A search that can be resumed after each solution.
pub(crate) struct Search {
    /// `None` once the search is over.
    board: Option<Board>,
    /// Where it has the choice, the search tries this grid's digits first. It lends its symbols too.
    guide: Grid,
    guesses: Vec<(Candidate, Mark)>,
    /// Whether the board holds the solution that was returned last.
    at_solution: bool,
}

impl Search {
    /// Guided by a valid grid, so that an empty puzzle of any size is filled without backtracking.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        Self::guided(puzzle, puzzle.grid().cyclic_solution())
    }

    /// The guide must have the puzzle's shape and symbols, and need not be valid.
    pub(crate) fn guided(puzzle: &Puzzle, guide: Grid) -> Self {
        let board = Board::new(puzzle).ok();
        if board.is_none() {
            debug!(target: TRACE_TARGET, "contradiction in the givens");
        }
        Self { board, guide, guesses: Vec::new(), at_solution: false }
    }

    /// The next solution, however long it takes.
    pub(crate) fn next_solution(&mut self) -> Option<Grid> {
        self.advance().then(|| self.solution())?
    }

    /// The next solution, if `budget` guesses decide whether there is one.
    pub(crate) fn next_within(&mut self, budget: u64) -> Result<Option<Grid>, OutOfBudget> {
        Ok(self.advance_within(budget)?.then(|| self.solution()).flatten())
    }

    /// Moves to the next solution, and says whether there was one.
    pub(super) fn advance(&mut self) -> bool {
        // No search lives to make 2⁶⁴ guesses.
        matches!(self.advance_within(u64::MAX), Ok(true))
    }

    fn advance_within(&mut self, mut budget: u64) -> Result<bool, OutOfBudget> {
        let Some(board) = &mut self.board else { return Ok(false) };
        let symbols = self.guide.symbols();
        let spell = |it: Candidate| format!("{}={}", it.cell, symbols.symbol(it.digit));
        let propagate = |board: &mut Board| {
            board.propagate(
                |single| trace!(target: TRACE_TARGET, placement = %spell(single), "propagation"),
            )
        };
        let mut state = if std::mem::take(&mut self.at_solution) { Err(Conflict) } else { Ok(()) };
        loop {
            if state.and_then(|()| propagate(board)).is_err() {
                let Some((guess, mark)) = self.guesses.pop() else {
                    self.board = None;
                    return Ok(false);
                };
                debug!(target: TRACE_TARGET, undone = %spell(guess), depth = self.guesses.len(), "backtrack");
                board.undo(mark);
                state = board.remove(guess);
                continue;
            }
            let off_guide = |it: &Candidate| self.guide.get(it.cell) != Some(it.digit);
            let Some(guess) = board.tightest().and_then(|options| options.min_by_key(off_guide))
            else {
                debug!(target: TRACE_TARGET, depth = self.guesses.len(), "solution");
                self.at_solution = true;
                return Ok(true);
            };
            budget = budget.checked_sub(1).ok_or(OutOfBudget)?;
            debug!(target: TRACE_TARGET, placement = %spell(guess), depth = self.guesses.len(), "guess");
            self.guesses.push((guess, board.mark()));
            state = board.place(guess);
        }
    }

    fn solution(&self) -> Option<Grid> {
        Some(self.guide.with_values(self.board.as_ref()?.values().collect()))
    }
}
