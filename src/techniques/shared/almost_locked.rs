//! The index of almost locked sets: k cells of a house with k + 1 digits between them.
//!
//! At most one of its digits can be absent from such a set.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::cpu::with_wide_vectors;
use crate::grid::{CandidateGrid, Cell, Digit, DigitSet, House, Slot, SlotSet};
use crate::limit::Limit;

/// No set of a 9×9 grid has more cells.
pub(in crate::techniques) const USUAL_MAX_CELLS: usize = 8;

/// A house has few subsets of fewer cells than this, so the limit is checked only from here on.
const DEEP_SUBSET: usize = 4;

/// Two or more cells. One cell with two candidates is such a set too, but needs no index.
#[derive(Clone, Copy)]
pub(in crate::techniques) struct AlmostLockedSet {
    pub(in crate::techniques) house: House,
    pub(in crate::techniques) slots: SlotSet,
    pub(in crate::techniques) digits: DigitSet,
    /// The number of slots.
    size: u8,
    /// One more cell, which lies outside the set's house and in this crossing one. It sees all the
    /// set's places for its digits, so no digit can stand in the set twice.
    pub(in crate::techniques) annex: Option<(House, Cell)>,
}

impl AlmostLockedSet {
    pub(in crate::techniques) fn size(&self) -> usize {
        usize::from(self.size) + usize::from(self.annex.is_some())
    }

    pub(super) fn cells(self, grid: &CandidateGrid) -> impl Iterator<Item = Cell> {
        let own = self.slots.iter().map(move |slot| grid.cell_at(self.house, slot));
        own.chain(self.annex.map(|(_, cell)| cell))
    }

    /// A house that holds all its places for a digit, and their slots there.
    #[inline(always)]
    pub(super) fn places(self, digit: Digit, grid: &CandidateGrid) -> (House, SlotSet) {
        match self.annex {
            Some((house, cell)) if grid.candidates(cell).contains(digit) => {
                let holders = self.cells(grid).filter(|&it| grid.candidates(it).contains(digit));
                (house, holders.map(|it| grid.slot_in(house, it)).collect())
            }
            _ => (self.house, grid.slots(self.house, digit) & self.slots),
        }
    }
}

/// Cells of one house, with their candidates.
pub(in crate::techniques) type Members = SmallVec<[(Slot, DigitSet); 9]>;

/// The sets of up to `max_cells`, smallest first. One that lies in a box and a line is the box's.
pub(super) fn index(grid: &CandidateGrid, max_cells: usize, limit: &Limit) -> Vec<AlmostLockedSet> {
    let mut sets = with_wide_vectors(
        #[inline(always)]
        || by_house(grid, max_cells, limit),
    );
    sets.sort_by_key(|set| set.size);
    sets
}

#[inline(always)]
fn by_house(grid: &CandidateGrid, max_cells: usize, limit: &Limit) -> Vec<AlmostLockedSet> {
    let (mut sets, poller) = (Vec::with_capacity(3 * grid.shape().cell_count()), limit.poller());
    for house in grid.houses() {
        let mut rest = members(house, grid.empty_slots(house), grid);
        while let Some(part) = take_connected(&mut rest) {
            let max_cells = max_cells.min(part.len() - 1);
            let _ = each_subset(&part, &mut |slots, digits| {
                let size = slots.len();
                if size >= DEEP_SUBSET && poller.check().is_err() {
                    return ControlFlow::Break(());
                }
                let is_new =
                    || matches!(house, House::Box(_)) || grid.crossing_with(house, slots).is_none();
                if (2..=max_cells).contains(&size) && digits.len() == size + 1 && is_new() {
                    sets.push(AlmostLockedSet {
                        house,
                        slots,
                        digits,
                        size: size as u8,
                        annex: None,
                    });
                }
                ControlFlow::Continue(size < max_cells && digits.len() <= max_cells + 1)
            });
        }
    }
    sets
}

/// Each set with each annex that shares two or more of its digits. One that shares a single digit
/// has two candidates, and a chain can pass it as a link of its own.
pub(super) fn with_annexes(sets: &[AlmostLockedSet], grid: &CandidateGrid) -> Vec<AlmostLockedSet> {
    let mut bent = Vec::new();
    for &set in sets {
        for &(house, shared) in grid.crossings(set.house) {
            let outside = (set.slots - shared).iter().map(|it| grid.cell_at(set.house, it));
            let confined = outside.fold(set.digits, |left, it| left - grid.candidates(it));
            if confined.len() < 2 {
                continue;
            }
            for (cell, own) in grid.empty_cells_in(house) {
                let is_outside = !grid.houses_of(cell).contains(&set.house);
                if is_outside
                    && own.len() > 2
                    && (own - confined).len() == 1
                    && own - confined == own - set.digits
                {
                    let (digits, annex) = (set.digits | own, Some((house, cell)));
                    bent.push(AlmostLockedSet { digits, annex, ..set });
                }
            }
        }
    }
    bent
}

pub(in crate::techniques) fn members(
    house: House,
    slots: SlotSet,
    grid: &CandidateGrid,
) -> Members {
    slots.iter().map(|slot| (slot, grid.candidates(grid.cell_at(house, slot)))).collect()
}

/// Takes out cells that share no digit with those left. A set that spanned two such parts would
/// be a smaller set beside a naked subset.
fn take_connected(rest: &mut Members) -> Option<Members> {
    let mut part = Members::from_slice(&[rest.pop()?]);
    let mut digits = part[0].1;
    while let Some(at) = rest.iter().position(|&(_, own)| !(own & digits).is_empty()) {
        digits |= rest[at].1;
        part.push(rest.remove(at));
    }
    Some(part)
}

/// Visits sets of the members with their digits. `visit` says whether to go on to larger ones.
#[inline(always)]
pub(in crate::techniques) fn each_subset(
    members: &[(Slot, DigitSet)],
    visit: &mut impl FnMut(SlotSet, DigitSet) -> ControlFlow<(), bool>,
) -> ControlFlow<()> {
    // For each size below the present: a set, and the next member to add to it.
    let mut smaller = [(SlotSet::default(), DigitSet::default(), 0_u8); CandidateGrid::MAX_SIZE];
    let ((mut slots, mut digits, mut next), mut size) = (smaller[0], 0);
    loop {
        let Some(&(slot, own)) = members.get(usize::from(next)) else {
            let Some(less) = usize::checked_sub(size, 1) else { return ControlFlow::Continue(()) };
            ((slots, digits, next), size) = (smaller[less], less);
            continue;
        };
        next += 1;
        let larger = (slots | SlotSet::of(slot), digits | own);
        if visit(larger.0, larger.1)? & (usize::from(next) < members.len()) {
            smaller[size] = (slots, digits, next);
            ((slots, digits), size) = (larger, size + 1);
        }
    }
}
