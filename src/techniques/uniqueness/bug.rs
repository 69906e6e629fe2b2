//! BUG+1: one candidate away from a bivalue universal grave.

use std::ops::ControlFlow;

use crate::deduction::{Evidence, SeRating, Step};
use crate::grid::{Candidate, CandidateGrid, Uniqueness};
use crate::techniques::{Definition, Findings, Level, Technique};

pub(in crate::techniques) fn bug() -> Definition {
    Definition::new("bug", "BUG+1", Level::Hard, |_| Bug)
        .described(
            "Every empty cell has two candidates, except one with three. Every missing digit has \
             two places in each house, except one digit with three in that cell's houses. That \
             cell takes that digit.",
        )
        .assuming(Uniqueness::Position)
        .rated(SeRating::from_tenths(56))
}

struct Bug;

impl Technique for Bug {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let mut irregular = grid.open_cells().filter(|(_, digits)| digits.pair().is_none());
        if let (Some((cell, digits)), None) = (irregular.next(), irregular.next())
            && digits.len() == 3
        {
            for extra in digits.iter().map(|digit| Candidate::new(cell, digit)) {
                if is_grave_without(extra, grid) {
                    findings.report(Step::place(extra, Evidence::Bug { extra }))?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Where every constraint has two options, the options that a solution leaves out are a second.
fn is_grave_without(extra: Candidate, grid: &CandidateGrid) -> bool {
    let own_houses = grid.houses_of(extra.cell);
    grid.houses().all(|house| {
        grid.missing(house).iter().all(|digit| {
            let has_extra = digit == extra.digit && own_houses.contains(&house);
            grid.slots(house, digit).len() == 2 + usize::from(has_extra)
        })
    })
}
