//! A puzzle's three numbers on the Sudoku Explainer scale.

use std::fmt;

use crate::deduction::SeRating;

/// A puzzle's ratings on the Sudoku Explainer scale. It displays as `ER/EP/ED`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SeScore {
    /// The highest rating of any step, or [`SeRating::STUCK`].
    pub er: SeRating,
    /// The pearl rating: the highest up to the first placement.
    pub ep: SeRating,
    /// The diamond rating: that of the first step.
    pub ed: SeRating,
}

impl fmt::Display for SeScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.er, self.ep, self.ed)
    }
}

/// Works the score out, step by step.
#[derive(Default)]
pub(super) struct Scorer {
    score: SeScore,
    has_stepped: bool,
    has_placed: bool,
}

impl Scorer {
    pub(super) fn add(&mut self, rating: Option<SeRating>, is_placement: bool) {
        let Some(rating) = rating else { return };
        self.score.er = self.score.er.max(rating);
        if !self.has_placed {
            self.score.ep = self.score.er;
        }
        if !self.has_stepped {
            self.score.ed = rating;
        }
        self.has_stepped = true;
        self.has_placed |= is_placement;
    }

    pub(super) fn highest(&self) -> SeRating {
        self.score.er
    }

    pub(super) fn finish(self, is_solved: bool) -> SeScore {
        SeScore { er: if is_solved { self.score.er } else { SeRating::STUCK }, ..self.score }
    }
}
