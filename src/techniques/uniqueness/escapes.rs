//! What unique rectangles, loops and BUGs share: some cell takes one of its extras, and what follows from that.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::deduction::{EscapeRule, PencilledCell};
use crate::grid::{Candidate, CandidateGrid, Cell, Digit, DigitSet, House};
use crate::techniques::shared::locked_sets;
use crate::techniques::shared::rectangle::is_confined;

/// A rule's eliminations. Some of them may be gone already.
pub(super) struct Outcome {
    pub(super) rule: EscapeRule,
    pub(super) victims: Victims,
}

type Victims = SmallVec<[Candidate; 8]>;

/// Which type 3 subsets count, and how far they reach.
#[derive(Clone, Copy)]
pub(super) enum Subsets {
    /// All of them. Any cell that sees the whole subset loses its digits.
    All,
    /// Those that Sudoku Explainer finds: the other cells are no singles, and have every digit
    /// that is not `implied`. Only the rest of the house loses them.
    InHouse { implied: DigitSet },
}

/// The empty cells of a house, less the holders.
pub(super) struct Others {
    house: House,
    cells: SmallVec<[(Cell, DigitSet); 9]>,
    /// How many of them have so many digits, together with the extras.
    sizes: [u8; CandidateGrid::MAX_SIZE + 1],
}

pub(super) struct Escapes<'a> {
    grid: &'a CandidateGrid,
    /// Each cell that has extras, with them.
    pub(super) holders: SmallVec<[PencilledCell; 4]>,
    pub(super) extras: DigitSet,
}

impl<'a> Escapes<'a> {
    pub(super) fn new(cells: impl Iterator<Item = PencilledCell>, grid: &'a CandidateGrid) -> Self {
        let (mut holders, mut extras) = (SmallVec::new(), DigitSet::default());
        for own in cells {
            holders.push(own);
            holders.truncate(holders.len() - usize::from(own.digits.is_empty()));
            extras |= own.digits;
        }
        Self { grid, holders, extras }
    }

    /// The houses that hold all of two or more holders.
    pub(super) fn houses(&self) -> impl Iterator<Item = House> + Clone + use<> {
        let mut own = self.cells().map(|cell| self.grid.houses_of(cell).map(Some));
        let first = own.next().filter(|_| self.holders.len() > 1).unwrap_or_default();
        let keep = |all: [Option<House>; 3], own: [_; 3]| {
            [0, 1, 2].map(|at| all[at].filter(|_| all[at] == own[at]))
        };
        own.fold(first, keep).into_iter().flatten()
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

    /// Type 4, if the digit has no place in the house but the two holders. One of them takes it, so
    /// the other takes an extra.
    pub(super) fn conjugate_pair_in(&self, house: House, digit: Digit) -> Option<Outcome> {
        let [a, b] = self.holders[..] else { return None };
        is_confined(digit, house, &[a.cell, b.cell], self.grid).then(|| Outcome {
            rule: EscapeRule::ConjugatePair { house, digit },
            victims: self.non_extras(DigitSet::of(digit)),
        })
    }

    /// The first such, if both holders still have the digit.
    pub(super) fn conjugate_pair(&self, digit: Digit) -> Option<Outcome> {
        let both_have = self.cells().all(|cell| self.grid.candidates(cell).contains(digit));
        self.houses().filter(|_| both_have).find_map(|house| self.conjugate_pair_in(house, digit))
    }

    /// The cells of one of the holders' houses that could be in a type 3 subset with them.
    pub(super) fn others_in(&self, house: House) -> Others {
        let holders = self.cells().map(|cell| self.grid.slot_in(house, cell)).collect();
        let mut cells = SmallVec::<[(Cell, DigitSet); 9]>::new();
        for slot in (self.grid.empty_slots(house) - holders).iter() {
            let cell = self.grid.cell_at(house, slot);
            cells.push((cell, self.grid.candidates(cell)));
        }
        let mut sizes = [0; CandidateGrid::MAX_SIZE + 1];
        cells.iter().for_each(|&(_, digits)| sizes[(digits | self.extras).len()] += 1);
        Others { house, cells, sizes }
    }

    /// Type 3, with `size` digits.
    pub(super) fn naked_subsets(
        &self,
        others: &Others,
        size: usize,
        wanted: Subsets,
    ) -> Vec<Outcome> {
        let Others { house, cells: ref others, sizes } = *others;
        if sizes.iter().take(size + 1).map(|&it| usize::from(it)).sum::<usize>() + 1 < size {
            return Vec::new();
        }
        let mut outcomes = Vec::new();
        let _ = locked_sets::each_with(self.extras, others, size - 1, size, |chosen, digits| {
            let cells = || chosen.iter().map(|&(cell, _)| cell);
            let victims = match wanted {
                Subsets::All => {
                    let seeing = |digit| self.grid.seeing_all(digit, self.cells().chain(cells()));
                    digits.iter().flat_map(seeing).collect()
                }
                Subsets::InHouse { implied } => {
                    let own = chosen.iter().fold(implied, |all, &(_, digits)| all | digits);
                    if own.len() != size || chosen.iter().any(|(_, digits)| digits.has_one()) {
                        return ControlFlow::Continue(());
                    }
                    let rest = others.iter().filter(|other| !chosen.contains(other));
                    rest.flat_map(|&(cell, _)| digits.in_cell(cell)).collect()
                }
            };
            let rule = EscapeRule::NakedSubset { house, cells: cells().collect(), digits };
            outcomes.push(Outcome { rule, victims });
            ControlFlow::Continue(())
        });
        outcomes
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.holders.iter().map(|it| it.cell)
    }

    /// The holders' candidates, less their extras and the digits that are `kept`.
    fn non_extras(&self, kept: DigitSet) -> Victims {
        let lost = |it: &PencilledCell| {
            (self.grid.candidates(it.cell) - it.digits - kept).in_cell(it.cell)
        };
        self.holders.iter().flat_map(lost).collect()
    }
}
