//! A game in progress: moves, undo and redo, and hints that do not solve the puzzle again.

use std::sync::OnceLock;

use super::hint::Scope;
use super::{Hint, Rater};
use crate::deduction::Step;
use crate::grid::{Candidate, Cell, Grid, Puzzle, TooLarge};
use crate::limit::Limit;
use crate::solve::Verdict;

/// A position with its history.
///
/// ```
/// use nonetto::{Game, Rater};
///
/// let (mut game, rater) = (Game::new("1...24....3....2".parse()?), Rater::default());
/// while let Some(step) = game.hint(&rater)?.steps.first() {
///     game.apply(step)?;
/// }
/// assert_eq!(game.position().grid().to_string(), "1324241342313142");
/// while game.undo() {}
/// assert_eq!(game.position().grid().filled_count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Puzzle,
    /// For each turn that was played, and each that was undone, the moves that reverse it.
    to_undo: Vec<Vec<Move>>,
    to_redo: Vec<Vec<Move>>,
    /// That of the givens, which no move changes.
    verdict: OnceLock<Verdict>,
}

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Writes a digit, over any earlier entry.
    Place(Candidate),
    /// Takes a cell's entry out.
    Clear(Cell),
    /// Rules a candidate out.
    Erase(Candidate),
    /// Takes that back.
    Restore(Candidate),
}

/// A move that the game refuses. A wrong digit is no such move; a hint tells of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The grid has no such cell or digit.
    #[error("the grid has no such cell or digit")]
    OutOfRange,
    /// The cell was filled from the start.
    #[error("{0} is a given")]
    Given(Cell),
}

impl Game {
    /// A game that starts here. Entries and erasures that the position has are not undone.
    pub fn new(position: Puzzle) -> Self {
        Self { position, to_undo: Vec::new(), to_redo: Vec::new(), verdict: OnceLock::new() }
    }

    /// The position now.
    pub fn position(&self) -> &Puzzle {
        &self.position
    }

    /// Makes some moves as one turn, which one [`undo`](Self::undo) takes back. Moves that change
    /// nothing make no turn.
    ///
    /// # Errors
    ///
    /// If any move is illegal. None is then made.
    pub fn play(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), IllegalMove> {
        let moves: Vec<Move> = moves.into_iter().collect();
        moves.iter().try_for_each(|&next| self.check(next))?;
        let reversal = self.make(moves);
        if !reversal.is_empty() {
            self.to_undo.push(reversal);
            self.to_redo.clear();
        }
        Ok(())
    }

    /// Plays a step's placements and eliminations as one turn.
    ///
    /// # Errors
    ///
    /// If the step comes from another puzzle, and does not fit this one.
    pub fn apply(&mut self, step: &Step) -> Result<(), IllegalMove> {
        let to_move = |(candidate, holds)| {
            if holds { Move::Place(candidate) } else { Move::Erase(candidate) }
        };
        self.play(step.conclusions().map(to_move))
    }

    /// Takes back the last turn, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let reversal = self.to_undo.pop().map(|moves| self.make(moves));
        reversal.map(|moves| self.to_redo.push(moves)).is_some()
    }

    /// Plays the last undone turn again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        let reversal = self.to_redo.pop().map(|moves| self.make(moves));
        reversal.map(|moves| self.to_undo.push(moves)).is_some()
    }

    /// Whether there is a turn to undo.
    pub fn can_undo(&self) -> bool {
        !self.to_undo.is_empty()
    }

    /// Whether there is a turn to redo.
    pub fn can_redo(&self) -> bool {
        !self.to_redo.is_empty()
    }

    /// [`Rater::hint`] for the position. The givens are solved once in the whole game.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale.
    pub fn hint(&self, rater: &Rater) -> Result<Hint, TooLarge> {
        self.advise(rater, Scope::Next)
    }

    /// [`Rater::hint_until_placement`] for the position.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale.
    pub fn hint_until_placement(&self, rater: &Rater) -> Result<Hint, TooLarge> {
        self.advise(rater, Scope::UntilPlacement)
    }

    fn advise(&self, rater: &Rater, scope: Scope) -> Result<Hint, TooLarge> {
        rater.advise(&self.position, scope, |limit| self.solution(rater, limit))
    }

    fn solution(&self, rater: &Rater, limit: &Limit) -> Option<&Grid> {
        if self.verdict.get().is_none() {
            let verdict = rater.solver.limited(limit.clone()).solve(&self.position.givens().into());
            let _ = self.verdict.set(verdict.ok()?);
        }
        match self.verdict.get()? {
            Verdict::Unique(solution) => Some(solution),
            _ => None,
        }
    }

    fn check(&self, next: Move) -> Result<(), IllegalMove> {
        let (cell, digit) = match next {
            Move::Place(it) | Move::Erase(it) | Move::Restore(it) => (it.cell, Some(it.digit)),
            Move::Clear(cell) => (cell, None),
        };
        let shape = self.position.grid().shape();
        if !shape.has_cell(cell) || digit.is_some_and(|digit| !shape.has_digit(digit)) {
            Err(IllegalMove::OutOfRange)
        } else if self.position.is_given(cell) {
            Err(IllegalMove::Given(cell))
        } else {
            Ok(())
        }
    }

    /// Makes legal moves, and returns those that reverse them.
    fn make(&mut self, moves: Vec<Move>) -> Vec<Move> {
        let mut reversal = Vec::new();
        for next in moves {
            let before = match next {
                Move::Place(Candidate { cell, .. }) | Move::Clear(cell) => {
                    let entry = self.position.grid().get(cell);
                    entry
                        .map_or(Move::Clear(cell), |digit| Move::Place(Candidate::new(cell, digit)))
                }
                Move::Erase(it) | Move::Restore(it) if self.position.is_erased(it) => {
                    Move::Erase(it)
                }
                Move::Erase(it) | Move::Restore(it) => Move::Restore(it),
            };
            match next {
                Move::Place(entry) => self.position.place(entry).expect("the move was checked"),
                Move::Erase(candidate) => {
                    self.position.erase(candidate).expect("the move was checked")
                }
                Move::Clear(cell) => self.position.clear(cell),
                Move::Restore(candidate) => self.position.restore(candidate),
            }
            reversal.extend((before != next).then_some(before));
        }
        reversal.reverse();
        reversal
    }
}
