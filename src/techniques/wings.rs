//! Wings: a pivot that forces a digit into one of two pincers.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Definition, Findings, Level, Technique};
use crate::deduction::{Evidence, PencilledCell};
use crate::grid::CandidateGrid;

pub(super) fn xy_wing() -> Definition {
    Definition::new("xy-wing", "XY-Wing", Level::Hard, |_| Wing { pivot_size: 2 }).described(
        "A pivot {x,y} sees the pincers {x,z} and {y,z}. Cells that see both pincers lose z.",
    )
}

pub(super) fn xyz_wing() -> Definition {
    Definition::new("xyz-wing", "XYZ-Wing", Level::Hard, |_| Wing { pivot_size: 3 }).described(
        "A pivot {x,y,z} sees the pincers {x,z} and {y,z}. Cells that see all three lose z.",
    )
}

struct Wing {
    pivot_size: usize,
}

impl Technique for Wing {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let bivalue = grid.bivalue_cells();
        for (cell, digits) in grid.open_cells().filter(|(_, it)| it.len() == self.pivot_size) {
            let pivot = PencilledCell { cell, digits };
            let pincers: SmallVec<[_; 16]> = (bivalue & grid.peers(cell))
                .iter()
                .map(|cell| PencilledCell { cell, digits: grid.candidates(cell) })
                .filter(|pincer| (pincer.digits | digits).len() == 3)
                .collect();
            for (index, &a) in pincers.iter().enumerate() {
                for &b in &pincers[index + 1..] {
                    let Some(digit) = (a.digits & b.digits).single() else { continue };
                    if digits.without(digit) != (a.digits | b.digits).without(digit) {
                        continue;
                    }
                    let holders = [pivot, a, b].into_iter().filter(|it| it.digits.contains(digit));
                    let victims = grid.seeing_all(digit, holders.map(|it| it.cell));
                    findings.eliminate(victims, || Evidence::Wing {
                        digit,
                        pivot,
                        pincers: [a, b],
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
