//! Sue de Coq: two overlapping naked subsets, one in a line and one in a box.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::shared::almost_locked::{each_subset, members};
use super::{Definition, Findings, Level, Setting, Technique};
use crate::deduction::{Evidence, LockedPart, PencilledCell, ProofShape};
use crate::grid::{CandidateGrid, Cell, DigitSet, House, SlotSet};

const MAX_CELLS: Setting =
    Setting::new("max_cells", 4..=16, "The most cells in the pattern.").with_default(9);

pub(super) fn sue_de_coq() -> Definition {
    Definition::new("sue-de-coq", "Sue de Coq", Level::Expert, |it| SueDeCoq {
        max_cells: it.value(&MAX_CELLS),
    })
    .described(
        "Two or more cells where a box and a line cross have at least two digits more than cells. \
         Other cells of the line and of the box, with no digit of the crossing in common, bring \
         the cells up to the digits; one that is in both but not in the crossing counts twice. \
         Every digit is then used, and the rest of its house loses it.",
    )
    .with_setting(MAX_CELLS)
    .for_jigsaws_too()
    .proving_by(ProofShape::SueDeCoq)
    .also_called(&["two-sector-disjoint-subsets"])
}

struct SueDeCoq {
    max_cells: usize,
}

/// Some cells of a house, with their digits.
#[derive(Clone, Copy)]
struct Cells {
    house: House,
    slots: SlotSet,
    digits: DigitSet,
}

impl Cells {
    fn iter(self, grid: &CandidateGrid) -> impl Iterator<Item = Cell> + Clone {
        self.slots.iter().map(move |slot| grid.cell_at(self.house, slot))
    }

    /// How many of the crossing's digits these cells must take, if any.
    fn digits_taken(self, crossing: DigitSet) -> usize {
        self.slots.len().saturating_sub((self.digits - crossing).len())
    }
}

impl Technique for SueDeCoq {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for line in grid.houses().filter(|house| !matches!(house, House::Box(_))) {
            findings.check_time()?;
            for &(own_box, shared) in grid.crossings(line) {
                if ![line, own_box].iter().any(|&it| grid.has_changed(it, findings.last_failure()))
                {
                    continue;
                }
                let open = members(line, shared & grid.empty_slots(line), grid);
                each_subset(&open, &mut |slots, digits| {
                    if slots.len() >= 2 && digits.len() >= slots.len() + 2 {
                        self.search(Cells { house: line, slots, digits }, own_box, grid, findings)?;
                    }
                    ControlFlow::Continue(digits.len() <= self.max_cells)
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl SueDeCoq {
    fn search(
        &self,
        crossing: Cells,
        own_box: House,
        grid: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let in_line = self.helpers(crossing, crossing.house, grid);
        if in_line.is_empty() {
            return ControlFlow::Continue(());
        }
        let surplus = crossing.digits.len() - crossing.slots.len();
        for b in self.helpers(crossing, own_box, grid) {
            for &a in &in_line {
                if (a.digits & b.digits & crossing.digits).is_empty()
                    && a.digits_taken(crossing.digits) + b.digits_taken(crossing.digits) == surplus
                    && crossing.slots.len() + a.slots.len() + b.slots.len() <= self.max_cells
                    && !a.iter(grid).any(|cell| b.iter(grid).any(|it| it == cell))
                {
                    report(crossing, [a, b], grid, findings)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The sets of other cells of a house that take some of the crossing's digits, and leave two
    /// for the other house.
    fn helpers(&self, crossing: Cells, house: House, grid: &CandidateGrid) -> SmallVec<[Cells; 8]> {
        let taken = crossing.iter(grid).map(|cell| grid.slot_in(house, cell)).collect();
        let mut helpers = SmallVec::new();
        let mut others = members(house, grid.empty_slots(house) - taken, grid);
        others.retain(|it| (crossing.digits - it.1).len() >= 2);
        let _ = each_subset(&others, &mut |slots, digits| {
            let cells = Cells { house, slots, digits };
            let fits = (crossing.digits - digits).len() >= 2
                && (crossing.digits | digits).len() <= self.max_cells;
            if fits && cells.digits_taken(crossing.digits) > 0 {
                helpers.push(cells);
            }
            ControlFlow::Continue(fits)
        });
        helpers
    }
}

fn report(
    crossing: Cells,
    [a, b]: [Cells; 2],
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let pattern = crossing.iter(grid).chain(a.iter(grid)).chain(b.iter(grid));
    let locked =
        [(a, b), (b, a)].map(|(own, other)| (own, own.digits | (crossing.digits - other.digits)));
    let victims = locked.into_iter().flat_map(|(own, digits)| {
        let cells = grid.empty_cells_in(own.house);
        let rest = cells.filter(|&(cell, _)| !pattern.clone().any(|it| it == cell));
        rest.flat_map(move |(cell, own)| (own & digits).in_cell(cell))
    });
    let pencilled = |cells: Cells| cells.iter(grid).map(|it| PencilledCell::of(it, grid)).collect();
    findings.eliminate(victims, || Evidence::SueDeCoq {
        crossing: pencilled(crossing),
        parts: Box::new(locked.map(|(own, digits)| LockedPart {
            house: own.house,
            cells: pencilled(own),
            digits,
        })),
    })
}
