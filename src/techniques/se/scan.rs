//! The order in which Sudoku Explainer meets the simple patterns, and those that it passes over.
//!
//! The usual finders do the search. This puts their steps in that order.

use std::ops::ControlFlow;

use crate::deduction::{Evidence, Step};
use crate::grid::{CandidateGrid, Cell, Digit, House, HouseOrder};
use crate::techniques::{Definition, Findings, Setting, Settings, Technique};

pub(in crate::techniques) const SE_SCAN: Setting =
    Setting::switch("se_scan", "Keep to Sudoku Explainer's scan order and limits.");

/// For the singles, which are too many to gather and sort. Their order is all that the option changes.
pub(in crate::techniques) fn house_order(settings: &Settings) -> HouseOrder {
    match settings.value(&SE_SCAN) {
        0 => HouseOrder::RowsFirst,
        _ => HouseOrder::ColumnsFirst,
    }
}

impl Definition {
    /// Adds the option `se_scan`.
    pub(in crate::techniques) fn with_se_scan(self) -> Self {
        self.with_setting(SE_SCAN).wrapped(|settings, technique| match settings.value(&SE_SCAN) {
            0 => technique,
            _ => Box::new(Scanned(technique)),
        })
    }
}

struct Scanned(Box<dyn Technique>);

impl Technique for Scanned {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for mut step in in_order(&*self.0, grid, findings)? {
            if let Evidence::NakedSubset { house, .. } = *step.evidence() {
                step.restrict(|it| grid.houses_of(it.cell).contains(&house));
            }
            if is_within_limits(step.evidence(), grid) {
                findings.report(step)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Every step of the technique, in the order of the scan.
pub(super) fn in_order(
    technique: &dyn Technique,
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<(), impl Iterator<Item = Step> + use<>> {
    let mut steps = findings.gather(technique)?;
    steps.sort_by_key(|it| place(it.evidence(), grid));
    ControlFlow::Continue(steps.into_iter())
}

/// The counters of the scan's loops when it meets a pattern, outermost first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place([u32; 4]);

pub(super) fn place(evidence: &Evidence, grid: &CandidateGrid) -> Place {
    let number = |house: House| u32::from(house.number());
    let of_digit = |digit: Digit| digit.index() as u32;
    Place(match *evidence {
        Evidence::NakedSubset { house, ref cells, .. } => {
            let slot = |&cell: &Cell| grid.slot_in(house, cell).index();
            [pass(house), number(house), mask(cells.iter().map(slot)), 0]
        }
        Evidence::HiddenSubset { house, digits, .. } => {
            [pass(house), number(house), mask(digits.iter().map(Digit::index)), 0]
        }
        Evidence::Fish { digit, ref base, ref cover, .. } => match (&base[..], &cover[..]) {
            (&[source], &[target]) => {
                [3 * pass(source) + pass(target), of_digit(digit), number(source), number(target)]
            }
            _ => {
                [pass(base[0]), mask(base.iter().map(|it| it.number().into())), of_digit(digit), 0]
            }
        },
        _ => [0; 4],
    })
}

/// A subset or fish in a house or digit that is too nearly done counts as its smaller complement.
pub(super) fn is_within_limits(evidence: &Evidence, grid: &CandidateGrid) -> bool {
    match evidence {
        Evidence::NakedSubset { house, cells, .. } => {
            grid.empty_slots(*house).len() >= 2 * cells.len()
        }
        Evidence::HiddenSubset { house, cells, .. } => {
            grid.empty_slots(*house).len() > 2 * cells.len()
        }
        Evidence::Fish { digit, base, .. } if base.len() > 1 => {
            let rows = (0..grid.shape().side()).map(House::Row);
            rows.filter(|&row| grid.missing(row).contains(*digit)).count() >= 2 * base.len()
        }
        _ => true,
    }
}

fn pass(house: House) -> u32 {
    match house {
        House::Box(_) => 0,
        House::Column(_) => 1,
        House::Row(_) => 2,
    }
}

fn mask(members: impl Iterator<Item = usize>) -> u32 {
    members.fold(0, |mask, member| mask | 1 << member)
}
