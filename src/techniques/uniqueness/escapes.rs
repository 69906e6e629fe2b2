//! What unique loops and BUGs share: some cell takes one of its extras, and what follows from that.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::deduction::{EscapeRule, PencilledCell};
use crate::grid::{Candidate, CandidateGrid, Cell, Digit, DigitSet, House};
use crate::techniques::shared::locked_sets;

/// A rule's eliminations. Some of them may be gone already.
pub(super) struct Outcome {
    pub(super) rule: EscapeRule,
    pub(super) victims: Vec<Candidate>,
}

pub(super) struct Escapes<'a> {
    grid: &'a CandidateGrid,
    /// Each cell that has extras, with them.
    pub(super) holders: SmallVec<[PencilledCell; 4]>,
    pub(super) extras: DigitSet,
}

impl<'a> Escapes<'a> {
    pub(super) fn new(cells: impl Iterator<Item = PencilledCell>, grid: &'a CandidateGrid) -> Self {
        let holders: SmallVec<_> = cells.filter(|it| !it.digits.is_empty()).collect();
        let extras =
            holders.iter().fold(DigitSet::default(), |all, it: &PencilledCell| all | it.digits);
        Self { grid, holders, extras }
    }

    /// The houses that hold all of two or more holders.
    pub(super) fn houses(&self) -> impl Iterator<Item = House> {
        let of_first = self.holders.first().into_iter().flat_map(|it| self.grid.houses_of(it.cell));
        let holds_all =
            |house: &House| self.cells().all(|it| self.grid.houses_of(it).contains(house));
        of_first.filter(holds_all).filter(|_| self.holders.len() > 1)
    }

    /// Type 1 if there is one holder, and type 2 if there is one extra digit.
    pub(super) fn simple(&self) -> Option<Outcome> {
        if self.holders.len() == 1 {
            let victims = self.non_extras(DigitSet::default());
            return Some(Outcome { rule: EscapeRule::Lone, victims });
        }
        let victims = self.grid.seeing_all(self.extras.single()?, self.cells()).collect();
        Some(Outcome { rule: EscapeRule::SharedExtra, victims })
    }

    /// Type 4: one of the two holders takes the digit, so the other takes an extra.
    pub(super) fn conjugate_pair(&self, digit: Digit) -> Option<Outcome> {
        let is_pair = |&house: &House| self.grid.slots(house, digit).len() == 2;
        let both_have = self.cells().all(|it| self.grid.candidates(it).contains(digit));
        let house = self.houses().find(is_pair).filter(|_| both_have)?;
        let victims = self.non_extras(DigitSet::of(digit));
        Some(Outcome { rule: EscapeRule::ConjugatePair { house, digit }, victims })
    }

    /// Type 3, with `size` digits. The other cells must have all of them that are not `implied`.
    pub(super) fn naked_subsets(
        &self,
        house: House,
        size: usize,
        implied: DigitSet,
    ) -> Vec<Outcome> {
        let mut others: Vec<_> = self.grid.empty_cells_in(house).collect();
        others.retain(|it| self.cells().all(|holder| holder != it.0));
        let mut outcomes = Vec::new();
        let _ = locked_sets::each_with(self.extras, &others, size - 1, size, |chosen, digits| {
            let own = chosen.iter().fold(implied, |all, it| all | it.1);
            if own.len() == size && chosen.iter().all(|it| !it.1.has_one()) {
                let rest = others.iter().filter(|it| !chosen.contains(it));
                let victims = rest.flat_map(|&(cell, _)| candidates(cell, digits)).collect();
                let cells = chosen.iter().map(|it| it.0).collect();
                outcomes.push(Outcome {
                    rule: EscapeRule::NakedSubset { house, cells, digits },
                    victims,
                });
            }
            ControlFlow::Continue(())
        });
        outcomes
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.holders.iter().map(|it| it.cell)
    }

    /// The holders' candidates, less their extras and the digits that are `kept`.
    fn non_extras(&self, kept: DigitSet) -> Vec<Candidate> {
        let lost = |it: &PencilledCell| {
            candidates(it.cell, self.grid.candidates(it.cell) - it.digits - kept)
        };
        self.holders.iter().flat_map(lost).collect()
    }
}

pub(super) fn candidates(cell: Cell, digits: DigitSet) -> impl Iterator<Item = Candidate> {
    digits.iter().map(move |digit| Candidate::new(cell, digit))
}
