//! Singles: a cell or a digit with one option left.

use std::ops::ControlFlow;

use super::se::scan;
use super::variant::regions;
use super::{Definition, Findings, Level, Technique};
use crate::deduction::{ProofShape, SeRating, Single, SingleKind};
use crate::grid::{Candidate, CandidateGrid, HouseOrder};

pub(super) fn unique_missing_candidate() -> Definition {
    Definition::new("unique-missing-candidate", "Unique Missing Candidate", Level::Easy, |it| {
        LastCell(scan::house_order(it))
    })
    .described("A house has one empty cell, which takes the missing digit.")
    .rated(SeRating::from_tenths(10))
    .with_setting(scan::SE_SCAN)
    .built_in_single()
    .for_jigsaws_too()
    .proving_by(ProofShape::LastCell)
    .also_called(&["full-house", "last-digit", "last-free-cell"])
}

pub(super) fn naked_single() -> Definition {
    Definition::new("naked-single", "Naked Single", Level::Easy, |_| NakedSingle)
        .described("A cell has one candidate, and takes it.")
        .rated(SeRating::from_tenths(23))
        .built_in_single()
        .for_jigsaws_too()
        .proving_by(ProofShape::NakedSubset(1))
        .also_called(&["sole-candidate", "singleton"])
}

pub(super) fn hidden_single() -> Definition {
    Definition::new("hidden-single", "Hidden Single", Level::Easy, |it| {
        HiddenSingle(scan::house_order(it))
    })
    .described("A digit has one place in a house, and goes there.")
    .rated(SeRating::from_tenths(12))
    .with_setting(scan::SE_SCAN)
    .built_in_single()
    .for_jigsaws_too()
    .proving_by(ProofShape::HiddenSubset(1))
    .also_called(&["unique-candidate", "pinned-digit"])
}

struct LastCell(HouseOrder);

impl Technique for LastCell {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for house in grid.nearly_full_houses(self.0) {
            if let Some(slot) = grid.empty_slots(house).single()
                && let Some(digit) = grid.missing(house).single()
            {
                let placement = Candidate::new(grid.cell_at(house, slot), digit);
                findings.report_single(Single { placement, kind: SingleKind::LastCell(house) })?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct NakedSingle;

impl Technique for NakedSingle {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        if grid.univalue_cells().is_empty() {
            return ControlFlow::Continue(());
        }
        for cell in grid.univalue_cells().iter() {
            if let Some(digit) = grid.candidates(cell).single() {
                let placement = Candidate::new(cell, digit);
                findings.report_single(Single { placement, kind: SingleKind::Naked })?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct HiddenSingle(HouseOrder);

impl Technique for HiddenSingle {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        if self.0 == HouseOrder::ColumnsFirst {
            // The scan has no place for a variant's regions, so they come before it.
            regions::hidden_singles(grid, findings)?;
            return self.in_houses(grid, findings);
        }
        self.in_houses(grid, findings)?;
        regions::hidden_singles(grid, findings)
    }
}

impl HiddenSingle {
    #[inline]
    fn in_houses(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        grid.houses_with_lone_digits(self.0).try_for_each(|house| {
            for digit in grid.lone_digits(house).iter() {
                if let Some(slot) = grid.slots(house, digit).single() {
                    let placement = Candidate::new(grid.cell_at(house, slot), digit);
                    findings
                        .report_single(Single { placement, kind: SingleKind::Hidden(house) })?;
                }
            }
            ControlFlow::Continue(())
        })
    }
}
