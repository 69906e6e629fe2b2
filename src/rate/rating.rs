//! What the rater reports.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::effort::Route;
use super::{Mistake, SeScore};
use crate::deduction::Step;
use crate::grid::Grid;
use crate::registry::{TechniqueOrder, Trial};
use crate::techniques::Level;

/// How far the techniques got with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// They filled the grid.
    Solved,
    /// The puzzle has one solution, but no technique applies.
    Stuck,
    /// The puzzle has no solution.
    NoSolution,
    /// The puzzle has more than one solution.
    SeveralSolutions,
    /// The rater's time limit ran out.
    TimedOut,
}

impl fmt::Display for Status {
    /// Its name in JSON.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::NoSolution => "no-solution",
            Self::SeveralSolutions => "several-solutions",
            Self::TimedOut => "timed-out",
        })
    }
}

/// The outcome of [`Rater::rate`](crate::Rater::rate).
#[derive(Clone, Debug)]
pub struct Rating {
    pub(super) order: Arc<TechniqueOrder>,
    pub(super) status: Status,
    /// The number of steps of each of the order's trials.
    pub(super) uses: Vec<u32>,
    pub(super) solution: Option<Grid>,
    pub(super) se: Option<SeScore>,
    pub(super) route: Route,
    pub(super) effort: OnceLock<f64>,
}

impl Rating {
    /// How far the techniques got.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Each counter's label and number of steps, in the configuration's order, zeros included.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u32)> {
        let mut counts = vec![0; self.order.labels.len()];
        for (trial, uses) in self.order.trials.iter().zip(&self.uses) {
            counts[trial.counter] += uses;
        }
        self.order.labels.iter().map(String::as_str).zip(counts)
    }

    /// The id of the hardest technique used: the last in the order among those of the highest level.
    pub fn hardest(&self) -> Option<&'static str> {
        self.hardest_trial().map(|trial| trial.definition.id)
    }

    /// The level of the hardest technique, if the techniques solved the puzzle.
    pub fn level(&self) -> Option<Level> {
        let level = self.hardest_trial().map_or(Level::Easy, |trial| trial.level);
        (self.status == Status::Solved).then_some(level)
    }

    /// A number, to one decimal, that grows with the time that people take, if the techniques solved
    /// the puzzle. It is worked out on the first call.
    pub fn effort(&self) -> Option<f64> {
        let solution = self.solution.as_ref()?;
        Some(*self.effort.get_or_init(|| self.route.effort(solution)))
    }

    /// ER, EP and ED, if the order is on the Sudoku Explainer scale and the puzzle is solved or stuck.
    pub fn se(&self) -> Option<SeScore> {
        self.se
    }

    /// The solution, if the techniques reached it.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    fn hardest_trial(&self) -> Option<&Trial> {
        let used = self.order.trials.iter().zip(&self.uses).filter(|&(_, &uses)| uses > 0);
        used.map(|(trial, _)| trial).max_by_key(|trial| trial.level)
    }
}

/// The outcome of [`Rater::hint`](crate::Rater::hint) and [`all_hints`](crate::Rater::all_hints).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The steps, in the order of their techniques. A position with no solution gets none.
    pub steps: Vec<Step>,
    /// `None` if there is a step and one solution; otherwise, what stands in the way.
    pub status: Option<Status>,
    /// Why the position has no solution, where that can be told.
    pub mistakes: Vec<Mistake>,
}
