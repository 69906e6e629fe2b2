//! A puzzle's steps to the end.

use super::{Mistake, Status};
use crate::deduction::Step;
use crate::grid::{CandidateGrid, Grid, Puzzle};
use crate::techniques::Level;

/// The outcome of [`Rater::explain`](crate::Rater::explain) and
/// [`explain_short`](crate::Rater::explain_short).
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) puzzle: Puzzle,
    pub(super) start: CandidateGrid,
    pub(super) steps: Vec<Step>,
    /// For each step, the level and the position in the order of the entry that found it.
    pub(super) ranks: Vec<(Level, usize)>,
    pub(super) status: Status,
    pub(super) solution: Option<Grid>,
    pub(super) mistakes: Vec<Mistake>,
}

impl Explanation {
    /// The steps, in order. A position with no solution gets none.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Each step's level, as the order has it.
    pub fn levels(&self) -> impl Iterator<Item = Level> {
        self.ranks.iter().map(|&(level, _)| level)
    }

    /// The index of the first step with the highest SE rating, or off that scale, of the
    /// [hardest technique](crate::Rating::hardest).
    pub(crate) fn hardest_step(&self) -> Option<usize> {
        (0..self.steps.len()).rev().max_by_key(|&at| (self.steps[at].se_rating(), self.ranks[at]))
    }

    /// How far they get.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, if they reach it.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// Why the position has no solution, where that can be told.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The position that it starts from.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The position before the first step.
    pub(crate) fn start(&self) -> &CandidateGrid {
        &self.start
    }
}
