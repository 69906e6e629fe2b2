//! Locked sets over several houses, and tridagons.

use super::{Claims, of_cells};
use crate::deduction::check::{Argument, Flaw, forcing, require};
use crate::deduction::{LockedSet, Tridagon, TridagonRule};
use crate::grid::{Candidate, Cell, DigitSet};

impl Claims<'_> {
    pub(super) fn locked_set(self, set: &LockedSet) -> Result<Argument, Flaw> {
        let LockedSet { cells, links, pivots } = set;
        self.board.spend(self.board.shape().cell_count() * cells.len())?;
        let belongs = |&cell: &Cell| match pivots[..] {
            [] => {
                cells.iter().any(|it| it.row() == cell.row())
                    && cells.iter().any(|it| it.column() == cell.column())
            }
            _ => pivots.iter().any(|&pivot| self.shared_house_count(pivot, cell) == 2),
        };
        require!(
            pivots.is_empty() || self.are_pivots(pivots),
            "those are not the pivots of a loop"
        );
        let empty =
            self.board.shape().cells().filter(|&cell| self.board.grid().get(cell).is_none());
        require!(empty.filter(belongs).eq(cells.iter().copied()), "the set has other cells");

        let mut limits = Vec::new();
        for link in links {
            let mut members = cells.clone();
            members.retain(|&cell| self.board.is_in(link.house, cell));
            limits.extend(link.digits.iter().map(|digit| self.places(digit, &members)));
        }
        require!(limits.len() == cells.len(), "the cells are not as many as the links");
        let truths = self.truths(of_cells(cells))?;
        for candidate in truths.iter().flatten() {
            let is_linked = limits.iter().any(|limit| limit.contains(candidate));
            require!(is_linked, "{} lies in no link", self.board.name(*candidate));
        }
        self.cover(truths, limits)
    }

    pub(super) fn shared_house_count(self, a: Cell, b: Cell) -> usize {
        self.board.grid().houses_of(a).iter().filter(|&&house| self.board.is_in(house, b)).count()
    }

    /// Filled cells in four boxes, in order around a rectangle.
    fn are_pivots(self, pivots: &[Cell]) -> bool {
        let &[a, b, c, d] = pivots else { return false };
        [b, d] == [Cell::new(a.row(), c.column()), Cell::new(c.row(), a.column())]
            && [b, d].map(|it| self.shared_house_count(a, it)) == [1, 1]
            && pivots.iter().all(|&it| self.board.grid().get(it).is_some())
    }

    pub(super) fn tridagon(self, tridagon: &Tridagon) -> Result<Argument, Flaw> {
        let Tridagon { digits, cells, guardians, rule } = tridagon;
        require!(digits.len() == 3 && cells.len() == 12, "a tridagon has 3 digits and 12 cells");
        for (at, &cell) in cells.iter().enumerate() {
            let peers = cells.iter().filter(|&&it| self.shared_house_count(cell, it) == 1);
            let shares_box =
                self.board.is_in(self.board.grid().houses_of(cell)[0], cells[at - at % 3]);
            require!(shares_box && peers.count() == 4, "{cell} is out of place in the tridagon");
        }
        let can_be_filled = self.can_be_filled(cells, *digits, &mut Vec::new());
        require!(!can_be_filled, "the three digits could fill those cells");
        let mut others: Vec<_> = self.truths(of_cells(cells))?.concat();
        others.retain(|it| !digits.contains(it.digit));
        require!(others == *guardians, "the tridagon has other guardians");
        match rule {
            TridagonRule::Direct => self.cover(vec![others], Vec::new()),
            TridagonRule::Cases(branches) => {
                forcing::cases(others, branches, self.board).map(Argument::Refuted)
            }
            TridagonRule::Refutation(links) => {
                forcing::refutation(links, others, self.board).map(Argument::Refuted)
            }
        }
    }

    /// Tries every way to go on from the entries of the first cells, whatever their candidates.
    fn can_be_filled(self, cells: &[Cell], digits: DigitSet, entries: &mut Vec<Candidate>) -> bool {
        let Some(&cell) = cells.get(entries.len()) else { return true };
        digits.iter().any(|digit| {
            let clashes =
                entries.iter().any(|it| it.digit == digit && self.board.sees(it.cell, cell));
            entries.push(Candidate::new(cell, digit));
            let fits = !clashes && self.can_be_filled(cells, digits, entries);
            entries.pop();
            fits
        })
    }
}
