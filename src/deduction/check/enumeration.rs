//! Enumeration: try every way to meet some truths, and find that none is left.

use super::{Board, Flaw, Supposition, Truth, require};
use crate::grid::{Candidate, Constraint, Digit};

pub(super) struct Enumeration {
    truths: Vec<Truth>,
    /// Candidates that are already proved true.
    known: Vec<Candidate>,
}

impl Enumeration {
    /// Those of the constraints that are not yet met.
    pub(super) fn of(
        constraints: impl Iterator<Item = Constraint>,
        board: &Board,
    ) -> Result<Self, Flaw> {
        let open = constraints.filter(|&it| board.is_open(it));
        Ok(Self {
            truths: open.map(|it| board.options(it)).collect::<Result<_, _>>()?,
            known: Vec::new(),
        })
    }

    pub(super) fn and(mut self, truth: Truth) -> Self {
        self.truths.push(truth);
        self
    }

    /// The ways to complete a digit, after placements that each follow from their own digit's.
    pub(super) fn of_digit(digit: Digit, after: &[Candidate], board: &Board) -> Result<Self, Flaw> {
        let houses =
            |digit| board.shape().houses().map(move |house| Constraint::House { house, digit });
        let mut known = Vec::new();
        for &placement in after {
            let earlier = Self { known, ..Self::of(houses(placement.digit), board)? };
            let follows = board.has(placement)
                && earlier.refutes(Supposition::new(placement, false), board)?;
            require!(follows, "{} is not on every template", board.name(placement));
            known = [earlier.known, vec![placement]].concat();
        }
        Ok(Self { known, ..Self::of(houses(digit), board)? })
    }

    pub(super) fn refutes(&self, supposition: Supposition, board: &Board) -> Result<bool, Flaw> {
        board.spend(self.known.len() * self.truths.iter().map(Vec::len).sum::<usize>())?;
        let is_possible = |&it: &Candidate| {
            supposition.allows(it, board)
                && !self.known.iter().any(|&known| board.are_rivals(known, it))
        };
        let narrow = |truth: &Truth| truth.iter().copied().filter(is_possible).collect();
        Ok(!can_be_met(self.truths.iter().map(narrow).collect(), board)?)
    }
}

/// Each level meets one more cell, so it goes n² deep at most.
fn can_be_met(truths: Vec<Truth>, board: &Board) -> Result<bool, Flaw> {
    let Some(tightest) = truths.iter().min_by_key(|truth| truth.len()) else { return Ok(true) };
    for &choice in tightest {
        board.spend(truths.iter().map(|truth| truth.len() + 4).sum())?;
        let narrow = |truth: &Truth| {
            truth.iter().copied().filter(|&it| !board.are_rivals(choice, it)).collect()
        };
        let unmet = truths.iter().filter(|truth| !truth.contains(&choice));
        if can_be_met(unmet.map(narrow).collect(), board)? {
            return Ok(true);
        }
    }
    Ok(false)
}
