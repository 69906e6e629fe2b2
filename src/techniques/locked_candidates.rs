//! Locked candidates: a digit confined to where a box and a line cross.

use std::ops::ControlFlow;

use smallvec::smallvec;

use super::{Definition, Findings, Level, Technique};
use crate::deduction::Evidence;
use crate::grid::{Candidate, CandidateGrid};

pub(super) fn locked_candidates() -> Definition {
    Definition::new("locked-candidates", "Locked Candidates", Level::Medium, |_| LockedCandidates)
        .described(
            "A digit's two or more places in a box lie on one line (pointing), or its places on a \
             line lie in one box (claiming). The rest of that other house loses it.",
        )
}

struct LockedCandidates;

impl Technique for LockedCandidates {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for base in grid.houses() {
            for digit in grid.missing(base).iter() {
                let mut places = grid.places(base, digit);
                let (Some(first), Some(second)) = (places.next(), places.next()) else { continue };
                for cover in grid.shared_houses(first, second).filter(|&house| house != base) {
                    if !places.clone().all(|cell| grid.houses_of(cell).contains(&cover)) {
                        continue;
                    }
                    let outside =
                        grid.places(cover, digit).filter(|&it| !grid.houses_of(it).contains(&base));
                    findings.eliminate(outside.map(|cell| Candidate::new(cell, digit)), || {
                        Evidence::Fish { digit, base: smallvec![base], cover: smallvec![cover] }
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
