//! Subsets: k cells of a house that must hold k digits between them.

use std::ops::ControlFlow;

use super::shared::locked_sets;
use super::variant::regions;
use super::{Definition, Findings, Level, Technique};
use crate::deduction::{Evidence, ProofShape, SeRating};
use crate::grid::CandidateGrid;

pub(super) fn naked_pair() -> Definition {
    Definition::new("naked-pair", "Naked Pair", Level::Medium, |_| Naked { size: 2 })
        .described(
            "Two cells of a house have the same two candidates. Cells that see both lose them.",
        )
        .rated(SeRating::from_tenths(30))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::NakedSubset(2))
        .also_called(&["locked-pair"])
}

pub(super) fn naked_triple() -> Definition {
    Definition::new("naked-triple", "Naked Triple", Level::Medium, |_| Naked { size: 3 })
        .described(
            "Three cells of a house have three candidates between them. Cells that see all three \
             lose those.",
        )
        .rated(SeRating::from_tenths(36))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::NakedSubset(3))
        .also_called(&["locked-triple", "naked-triplet"])
}

pub(super) fn naked_quad() -> Definition {
    Definition::new("naked-quad", "Naked Quad", Level::Hard, |_| Naked { size: 4 })
        .described(
            "Four cells of a house have four candidates between them. Cells that see all four \
             lose those.",
        )
        .rated(SeRating::from_tenths(50))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::NakedSubset(4))
        .also_called(&["naked-quadruple"])
}

pub(super) fn hidden_pair() -> Definition {
    Definition::new("hidden-pair", "Hidden Pair", Level::Medium, |_| Hidden { size: 2 })
        .described(
            "Two digits have the same two places in a house. Those cells lose their other \
             candidates.",
        )
        .rated(SeRating::from_tenths(34))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::HiddenSubset(2))
}

pub(super) fn hidden_triple() -> Definition {
    Definition::new("hidden-triple", "Hidden Triple", Level::Medium, |_| Hidden { size: 3 })
        .described(
            "Three digits have three places between them in a house. Those cells lose their other \
             candidates.",
        )
        .rated(SeRating::from_tenths(40))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::HiddenSubset(3))
        .also_called(&["hidden-triplet"])
}

pub(super) fn hidden_quad() -> Definition {
    Definition::new("hidden-quad", "Hidden Quad", Level::Hard, |_| Hidden { size: 4 })
        .described(
            "Four digits have four places between them in a house. Those cells lose their other \
             candidates.",
        )
        .rated(SeRating::from_tenths(54))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::HiddenSubset(4))
        .also_called(&["hidden-quadruple"])
}

struct Naked {
    size: usize,
}

impl Technique for Naked {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for house in findings.suspect_houses() {
            let evidence = |cells, digits| Evidence::NakedSubset { house, cells, digits };
            locked_sets::report_naked(grid.empty_cells_in(house), self.size, findings, evidence)?;
        }
        regions::naked_subsets(self.size, grid, findings)
    }
}

pub(super) struct Hidden {
    pub(super) size: usize,
}

impl Technique for Hidden {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for house in findings.suspect_houses() {
            let missing = grid.missing(house).iter().map(|digit| (digit, grid.slots(house, digit)));
            let cell_at = |slot| grid.cell_at(house, slot);
            let evidence = |cells, digits| Evidence::HiddenSubset { house, cells, digits };
            locked_sets::report_hidden(missing, cell_at, self.size, findings, evidence)?;
        }
        regions::hidden_subsets(self.size, grid, findings)
    }
}
