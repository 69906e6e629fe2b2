//! A number on the Sudoku Explainer scale.

use std::fmt;
use std::str::FromStr;

/// A rating on the Sudoku Explainer scale, such as 7.2. It parses and displays with one decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeRating(u16);

/// Text that is not a [`SeRating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rating is a number from 0.0 to 20.0, with one decimal at most")]
#[non_exhaustive]
pub struct ParseSeRatingError;

impl SeRating {
    /// So many tenths higher.
    pub(crate) fn raised(self, tenths: u16) -> Self {
        Self::from_tenths(self.tenths().saturating_add(tenths))
    }

    /// The ER of a puzzle that the techniques cannot finish: 20.0.
    pub const STUCK: Self = Self(200);

    /// The rating of so many tenths.
    pub const fn from_tenths(tenths: u16) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u16 {
        self.0
    }
}

impl From<SeRating> for f64 {
    fn from(rating: SeRating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for SeRating {
    type Err = ParseSeRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tenths = text.parse::<f64>().map_err(|_| ParseSeRatingError)? * 10.0;
        let is_valid = (0.0..=200.0).contains(&tenths) && (tenths - tenths.round()).abs() < 1e-9;
        is_valid.then(|| Self(tenths.round() as u16)).ok_or(ParseSeRatingError)
    }
}
