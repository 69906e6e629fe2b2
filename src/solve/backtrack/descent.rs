//! The search itself: guessing, backtracking, and the handover to clause learning.

use tracing::{debug, trace};

use super::board::{Board, Conflict, Mark};
use super::learning::{Allowance, MAX_CANDIDATES, Problem};
use super::local_search;
use super::mask::Mask;
use super::{AnyDescent, Budget, OutOfBudget};
use crate::grid::{Candidate, Grid, Puzzle};
use crate::limit::{Limit, Stopped};
use crate::solve::TRACE_TARGET;

/// The clock is read once in this many steps.
const CLOCK_PERIOD: u64 = 64;

/// How many decisions clause learning gets before local search, if that can help with this grid.
///
/// Local search is far quicker there. But the order of solutions rests on the witness and must stay,
/// so clause learning keeps the grids that it settles within some 5 seconds: most 49×49. It
/// settles next to no larger ones, so those wait less.
fn head_start(grid: &Grid) -> Option<u64> {
    match (grid.shape().size(), 100 * grid.filled_count() / grid.shape().cell_count()) {
        (..=36, _) | (_, 50..) => None,
        (..=49, _) => Some(1_500_000),
        _ => Some(800_000),
    }
}

pub(super) struct Descent<M> {
    board: Board<M>,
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
    /// Whether the guide holds a witness that the search is on its way to.
    is_led: bool,
    head_start: Option<u64>,
    /// What is left of that in the search for the next solution; `None` once local search was tried.
    decisions_left: Option<u64>,
    steps: u64,
}

#[derive(PartialEq, Eq)]
enum Event {
    Guess,
    Backtrack,
    Solution,
    End,
}

impl<M: Mask> AnyDescent for Descent<M> {
    fn advance(&mut self, limit: &Limit) -> Result<bool, Stopped> {
        (self.is_led, self.decisions_left) = (false, self.head_start);
        loop {
            self.count_step(limit)?;
            match self.step() {
                Event::Guess if self.failures >= self.patience && !self.is_led => {
                    self.seek_witness(limit)?;
                }
                Event::Guess | Event::Backtrack => {}
                event => return Ok(event == Event::Solution),
            }
        }
    }

    fn first_within(&mut self, budget: Budget, limit: &Limit) -> Result<Option<Grid>, OutOfBudget> {
        let Budget { mut guesses, mut conflicts } = budget;
        loop {
            self.count_step(limit)?;
            match self.step() {
                Event::Guess if self.is_led => {}
                Event::Guess if guesses > 0 => guesses -= 1,
                Event::Guess if conflicts > 0 => {
                    let allowance =
                        Allowance::within(limit).conflicts(std::mem::take(&mut conflicts));
                    self.ask_clause_learning(true, allowance)?;
                }
                Event::Guess => return Err(OutOfBudget),
                Event::Backtrack => {}
                event => return Ok((event == Event::Solution).then(|| self.solution())),
            }
        }
    }

    fn solution(&self) -> Grid {
        self.guide.with_values(self.board.values().collect())
    }
}

impl<M: Mask> Descent<M> {
    pub(super) fn new(
        puzzle: &Puzzle,
        guide: Grid,
        patience: u64,
        limit: &Limit,
    ) -> Result<Self, Stopped> {
        let ((board, state), head_start) = (Board::new(puzzle, limit), head_start(puzzle.grid()));
        limit.check()?;
        let (guesses, fresh_depth, failures, is_led, decisions_left, steps) = Default::default();
        Ok(Self {
            board,
            guide,
            guesses,
            state,
            fresh_depth,
            failures,
            patience,
            is_led,
            head_start,
            decisions_left,
            steps,
        })
    }

    fn count_step(&mut self, limit: &Limit) -> Result<(), Stopped> {
        self.steps += 1;
        if self.steps.is_multiple_of(CLOCK_PERIOD) { limit.check() } else { Ok(()) }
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

    /// It is called just after a guess.
    fn seek_witness(&mut self, limit: &Limit) -> Result<(), Stopped> {
        let Some(decisions) = self.decisions_left else {
            return self.ask_clause_learning(false, Allowance::within(limit));
        };
        // Each question gets half as many as the last, which bounds their sum.
        self.decisions_left = Some(decisions / 2);
        let root = self.guesses[self.fresh_depth].1;
        if self.ask_clause_learning(false, Allowance::within(limit).decisions(decisions)).is_ok() {
            return Ok(());
        }
        limit.check()?;
        self.decisions_left = None;
        let mut board = self.board.clone();
        board.undo(root);
        let problem = Problem::new(board.open_candidates(), self.guide.shape().cell_count());
        let witness = local_search::witness(&problem, limit)?;
        debug!(target: TRACE_TARGET, found = witness.is_some(), "local search");
        if witness.is_none() {
            return self.ask_about_position(false, Allowance::within(limit));
        }
        self.board = board;
        self.guesses.truncate(self.fresh_depth);
        self.follow(witness);
        Ok(())
    }

    /// Returns to the root of the fresh subtree, or as near to it as a formula can cover, and settles
    /// whether that holds a solution. It is called just after a guess, so there is one to undo.
    fn ask_clause_learning(
        &mut self,
        is_near_guide: bool,
        allowance: Allowance,
    ) -> Result<(), Stopped> {
        self.failures = 0;
        let is_covered =
            |&depth: &usize| self.board.open_at(self.guesses[depth].1) <= MAX_CANDIDATES;
        let Some(depth) = (self.fresh_depth..self.guesses.len()).find(is_covered) else {
            return Ok(());
        };
        self.board.undo(self.guesses[depth].1);
        self.guesses.truncate(depth);
        self.ask_about_position(is_near_guide, allowance)
    }

    fn ask_about_position(
        &mut self,
        is_near_guide: bool,
        allowance: Allowance,
    ) -> Result<(), Stopped> {
        let problem = Problem::new(self.board.open_candidates(), self.guide.shape().cell_count());
        let witness = problem.witness(is_near_guide.then_some(&self.guide), allowance)?;
        debug!(target: TRACE_TARGET, solvable = witness.is_some(), depth = self.guesses.len(), "learning");
        self.follow(witness);
        Ok(())
    }

    /// Heads for the witness of the present position, or with none, backs out of it.
    fn follow(&mut self, witness: Option<Vec<Candidate>>) {
        self.is_led = witness.is_some();
        self.state = if self.is_led { Ok(()) } else { Err(Conflict) };
        witness.into_iter().flatten().for_each(|it| self.guide.put(it.cell, Some(it.digit)));
    }
}
