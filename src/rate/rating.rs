//! What the rater reports.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::SeScore;
use super::effort::Route;
use crate::grid::Grid;
use crate::limit::Stopped;
use crate::registry::{TechniqueOrder, Trial};
use crate::solve::Verdict;
use crate::techniques::Level;

/// How far the techniques got with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// Its limit's flag was set.
    Cancelled,
}

impl Status {
    /// What a person is told, as in "no solution".
    pub const fn words(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::NoSolution => "no solution",
            Self::SeveralSolutions => "several solutions",
            Self::TimedOut => "timed out",
            Self::Cancelled => "cancelled",
        }
    }

    /// The one solution of a verdict, or else why there is none to give.
    ///
    /// # Errors
    ///
    /// If there is none or several, or the solver was stopped.
    pub fn solution_in(verdict: &Result<Verdict, Stopped>) -> Result<&Grid, Self> {
        match verdict {
            Ok(Verdict::Unique(solution)) => Ok(solution),
            Ok(Verdict::NoSolution) => Err(Self::NoSolution),
            Ok(Verdict::Several) => Err(Self::SeveralSolutions),
            Err(stopped) => Err((*stopped).into()),
        }
    }

    /// Why the work was broken off, if it was.
    pub(crate) fn stopped(self) -> Option<Stopped> {
        match self {
            Self::TimedOut => Some(Stopped::TimedOut),
            Self::Cancelled => Some(Stopped::Cancelled),
            _ => None,
        }
    }
}

impl From<Stopped> for Status {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::TimedOut => Self::TimedOut,
            Stopped::Cancelled => Self::Cancelled,
        }
    }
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
            Self::Cancelled => "cancelled",
        })
    }
}

/// The outcome of [`Rater::rate`](crate::Rater::rate).
#[derive(Clone, Debug)]
pub struct Rating {
    pub(super) order: Arc<TechniqueOrder>,
    pub(super) status: Status,
    pub(super) is_variant: bool,
    /// The number of steps of each of the order's trials.
    pub(super) uses: Vec<u32>,
    pub(super) solution: Option<Grid>,
    pub(super) se: Option<SeScore>,
    /// `None` if it was not begun.
    pub(super) route: Option<Route>,
    pub(super) effort: OnceLock<f64>,
}

impl Rating {
    /// That of a puzzle that was not even begun.
    pub(super) fn stopped(order: &Arc<TechniqueOrder>, grid: &Grid, stopped: Stopped) -> Self {
        let (uses, solution, se, route, effort) = Default::default();
        Self {
            order: Arc::clone(order),
            status: stopped.into(),
            is_variant: grid.rules().is_some(),
            uses,
            solution,
            se,
            route,
            effort,
        }
    }

    /// How far the techniques got.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Each counter's label and number of steps, in the configuration's order, zeros included. Only
    /// a variant has the counters of the techniques for variants, and they come last.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u32)> {
        let mut counts = vec![0; self.order.labels.len()];
        for (trial, uses) in self.order.trials.iter().zip(&self.uses) {
            counts[trial.counter] += uses;
        }
        self.order.labels_for(self.is_variant).iter().map(String::as_str).zip(counts)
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
        let (solution, route) = self.solution.as_ref().zip(self.route.as_ref())?;
        Some(*self.effort.get_or_init(|| route.effort(solution)))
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
