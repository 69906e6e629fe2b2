//! The patterns that rest on a set cover.

use super::{Claims, of_cells};
use crate::deduction::check::{Argument, Flaw, Truth, require};
use crate::deduction::{LockedPart, PencilledCell};
use crate::grid::{Cell, Constraint, Digit, DigitSet, House};

impl Claims<'_> {
    pub(super) fn last_cell(self, house: House) -> Result<Argument, Flaw> {
        let cells = self.board.grid().cells_in(house);
        let empty: Vec<Cell> =
            cells.filter(|&cell| self.board.grid().get(cell).is_none()).collect();
        require!(empty.len() == 1, "{house} has {} empty cells", empty.len());
        self.cells_cover(&empty, DigitSet::default())
    }

    pub(super) fn fish(
        self,
        digit: Digit,
        base: &[House],
        cover: &[House],
        fins: &[Cell],
    ) -> Result<Argument, Flaw> {
        require!(base.len() == cover.len(), "a fish has as many cover houses as base houses");
        require!(base.len() <= self.board.shape().size(), "the fish has too many houses");
        let [truths, limits] = [base, cover].map(|houses| {
            self.truths(houses.iter().map(|&house| Constraint::House { house, digit }))
        });
        let (truths, limits) = (truths?, limits?);
        self.board
            .spend(truths.iter().map(Vec::len).sum::<usize>() * self.board.shape().cell_count())?;
        let count = |sets: &[Truth], it| sets.iter().filter(|set| set.contains(it)).count();
        let is_fin = |it| count(&limits, it) == 0 || count(&truths, it) > 1;
        for place in truths.iter().flatten() {
            let flaw = if is_fin(place) { "is a fin that it does not list" } else { "is no fin" };
            require!(is_fin(place) == fins.contains(&place.cell), "{} {flaw}", place.cell);
        }
        let is_in_base = |&fin: &Cell| truths.iter().flatten().any(|it| it.cell == fin);
        require!(fins.iter().all(is_in_base), "a fin is not a place in a base house");
        self.cover(truths, limits)
    }

    pub(super) fn bent(self, digit: Digit, cells: &[PencilledCell]) -> Result<Argument, Flaw> {
        let cells = self.pencilled(cells)?;
        let digits = self.digits_of(&cells);
        require!(digits.contains(digit), "none of the cells has the pattern's digit");
        self.cells_cover(&cells, digits.without(digit))
    }

    pub(super) fn sue_de_coq(
        self,
        crossing: &[PencilledCell],
        parts: &[LockedPart; 2],
    ) -> Result<Argument, Flaw> {
        let crossing = self.pencilled(crossing)?;
        let (mut all, mut limits) = (crossing.clone(), Vec::new());
        for part in parts {
            let own = self.pencilled(&part.cells)?;
            let cells = [&crossing[..], &own].concat();
            self.all_in(part.house, &cells)?;
            limits.extend(part.digits.iter().map(|digit| self.places(digit, &cells)));
            all.extend(own);
        }
        // A digit of the crossing alone is locked in both houses, and counts once.
        limits.sort_unstable();
        limits.dedup();
        require!(all.len() == limits.len(), "the cells are not as many as the locked digits");
        self.cover(self.truths(of_cells(&all))?, limits)
    }
}
