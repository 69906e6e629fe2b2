//! One puzzle of a book, with its answer and its label.

use std::fmt;

use super::Words;
use crate::generate::SeriesItem;
use crate::grid::Grid;
use crate::limit::Limit;
use crate::rate::{Rater, Rating, Status};
use crate::rules::Rules;
use crate::rules::sketch::Diagram;
use crate::solve::Solver;
use crate::techniques::Level;

/// A puzzle for a [`Book`](super::Book). One without just one solution is labelled so, whatever the
/// design, lest it be sold.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) givens: Grid,
    /// That of a variant.
    pub(super) diagram: Option<Diagram>,
    pub(super) solution: Result<Grid, Status>,
    /// `None` if it was not rated.
    level: Option<Result<Level, Status>>,
    /// It is infinite unless the rater finished.
    pub(super) effort: f64,
}

/// What an entry lacks, and why. It displays as "stuck, so it has no level".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lack {
    /// It has neither an answer nor a level.
    Answer(Status),
    /// It has an answer, but the rater did not finish it.
    Level(Status),
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(status) => write!(f, "{}, so it has no level or answer", status.words()),
            Self::Level(status) => write!(f, "{}, so it has no level", status.words()),
        }
    }
}

impl Entry {
    /// Solves the givens and, with a rater, finds their level. The limit covers both.
    pub fn examine(givens: Grid, solver: &Solver, rater: Option<&Rater>, limit: &Limit) -> Self {
        let (puzzle, limit) = (givens.clone().into(), limit.started());
        let solution = Status::solution_in(&solver.limited(limit.clone()).solve(&puzzle)).cloned();
        let rate = |rater: &Rater| rater.rate_under(&puzzle, &limit, |_, _| {}).ok();
        let rating = rater.filter(|_| solution.is_ok()).and_then(rate);
        Self::new(givens, solution, rating.as_ref())
    }

    fn new(givens: Grid, solution: Result<Grid, Status>, rating: Option<&Rating>) -> Self {
        let diagram = givens.rules().map(Rules::diagram);
        let effort = rating.and_then(Rating::effort).unwrap_or(f64::INFINITY);
        Self { givens, diagram, solution, level: rating.map(level_of), effort }
    }

    /// The same entry, with no level in its label.
    #[must_use]
    pub fn without_level(self) -> Self {
        Self { level: None, ..self }
    }

    /// What it lacks. An empty classic grid is a blank sheet, and lacks nothing.
    pub fn lack(&self) -> Option<Lack> {
        match (&self.solution, self.level) {
            (Err(_), _) if self.is_blank() => None,
            (Err(status), _) => Some(Lack::Answer(*status)),
            (_, Some(Err(status))) => Some(Lack::Level(status)),
            _ => None,
        }
    }

    /// A variant may have no givens and still be a puzzle.
    fn is_blank(&self) -> bool {
        self.givens.filled_count() == 0 && self.diagram.is_none()
    }

    pub(super) fn label(&self, words: &Words) -> Option<String> {
        match (self.lack(), self.level) {
            (Some(Lack::Answer(status)), _) => {
                let (initial, rest) = status.words().split_at(1);
                Some(initial.to_uppercase() + rest)
            }
            (_, Some(Ok(level))) => Some(words.level(level).to_owned()),
            _ => None,
        }
    }
}

impl From<SeriesItem> for Entry {
    fn from(SeriesItem { generated, rating, .. }: SeriesItem) -> Self {
        Self::new(generated.puzzle.givens(), Ok(generated.solution), rating.as_ref())
    }
}

fn level_of(rating: &Rating) -> Result<Level, Status> {
    rating.level().ok_or(rating.status())
}
