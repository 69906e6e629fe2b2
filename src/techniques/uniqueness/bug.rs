//! BUG+1 and BUG+n: positions that would be a *bivalue universal grave* but for some extras.
//!
//! In a BUG every constraint has two options, so the options that a solution leaves out are a second.

use std::ops::ControlFlow;

use super::escapes::{Escapes, Outcome, Subsets};
use crate::deduction::{Evidence, PencilledCell, ProofShape, SeRating, Step};
use crate::grid::{Candidate, CandidateGrid, Cell, DigitSet, Uniqueness};
use crate::techniques::{Definition, Findings, Level, Technique};

const MAX_SUBSET: usize = 6;

pub(in crate::techniques) fn bug() -> Definition {
    Definition::new("bug", "BUG+1", Level::Hard, |_| BugPlusOne)
        .described(
            "Every empty cell has two candidates, except one with three. Every missing digit has \
             two places in each house, except one digit with three in that cell's houses. That \
             cell takes that digit.",
        )
        .assuming(Uniqueness::Position)
        .rated(SeRating::from_tenths(56))
        .proving_by(ProofShape::BugPlusOne)
        .also_called(&["bug+1", "bivalue-universal-grave"])
}

pub(in crate::techniques) fn bug_plus_n() -> Definition {
    Definition::new("bug-plus-n", "BUG+n", Level::Hard, |_| BugPlusN)
        .described(
            "Without some extras, every empty cell would have two candidates and every missing \
             digit two places in each house. So an extra is true. Type 1: one cell has them all, \
             and keeps only those. Type 2: they are one digit, which cells that see them all \
             lose. Type 4: two cells with extras are a conjugate pair on another digit, and keep \
             only that and their extras. Type 3: the extras, taken as one cell, complete a naked \
             subset.",
        )
        .assuming(Uniqueness::Position)
        .rated(SeRating::from_tenths(56))
        .proving_by(ProofShape::BugPlusN)
        .also_called(&["bug+n"])
}

struct BugPlusOne;

impl Technique for BugPlusOne {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        // This test is far quicker than the search for extras, and nearly always fails.
        if wide_cells(grid).nth(1).is_none()
            && let Some(&[PencilledCell { cell, digits }]) = extras(grid).as_deref()
            && let Some(digit) = digits.single()
        {
            let extra = Candidate::new(cell, digit);
            findings.report(Step::place(extra, Evidence::Bug { extra }))?;
        }
        ControlFlow::Continue(())
    }
}

/// Sudoku Explainer's four types.
struct BugPlusN;

impl Technique for BugPlusN {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let Some(marked) = extras(grid) else { return ControlFlow::Continue(()) };
        let escapes = Escapes::new(marked.into_iter(), grid);
        let mut report = |Outcome { rule, victims }, surcharge: usize| {
            let extras = escapes.holders.iter().flat_map(|it| it.digits.in_cell(it.cell)).collect();
            let step = Step::eliminate(victims, Evidence::BugPlusN { extras, escape: rule });
            findings.report(step.harder_by(surcharge as u16))
        };
        if let Some(outcome) = escapes.simple() {
            report(outcome, usize::from(escapes.holders.len() > 1))?;
        }
        if let [a, b] = escapes.holders[..] {
            let common = (grid.candidates(a.cell) & grid.candidates(b.cell)) - escapes.extras;
            if let Some(outcome) = common.single().and_then(|it| escapes.conjugate_pair(it)) {
                report(outcome, 1)?;
            }
        }
        for size in (2..=MAX_SUBSET).filter(|_| !escapes.extras.has_one()) {
            for house in escapes.houses() {
                let outcomes = escapes.naked_subsets(
                    &escapes.others_in(house),
                    size,
                    Subsets::InHouse { implied: DigitSet::default() },
                );
                outcomes.into_iter().try_for_each(|outcome| report(outcome, size))?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The empty cells that do not have just two candidates.
fn wide_cells(grid: &CandidateGrid) -> impl Iterator<Item = Cell> {
    grid.cells().filter(|(_, digits)| !digits.is_empty() & !digits.has_two()).map(|(cell, _)| cell)
}

/// The cells of three candidates or more with their extras, if those leave a BUG.
fn extras(grid: &CandidateGrid) -> Option<Vec<PencilledCell>> {
    let irregular = |house| {
        let digits = grid.missing(house).iter();
        digits.filter(move |&digit| !grid.slots(house, digit).has_two())
    };
    let mut all_irregular = grid.houses().flat_map(irregular);
    let first = all_irregular.next();
    let is_one_digit = all_irregular.all(|digit| Some(digit) == first);
    // An extra's digit has too many places in some house, and no other cell there could be to blame.
    let with_extras = |cell| {
        let is_to_blame = |house, digit| {
            let mut wide = grid.places(house, digit).filter(|&it| !grid.candidates(it).has_two());
            !grid.slots(house, digit).has_two() && (is_one_digit || wide.nth(1).is_none())
        };
        let (own, houses) = (grid.candidates(cell), grid.houses_of(cell));
        let digits = own.iter().filter(|&it| houses.iter().any(|&house| is_to_blame(house, it)));
        Some(PencilledCell { cell, digits: digits.collect() })
            .filter(|it| (own - it.digits).has_two())
    };
    let marked: Vec<_> = wide_cells(grid).map(with_extras).collect::<Option<_>>()?;
    let position = |marked: &[PencilledCell], cell: Cell| {
        marked.binary_search_by_key(&cell, |it| it.cell).ok()
    };
    let is_extra =
        |cell, digit| position(&marked, cell).is_some_and(|at| marked[at].digits.contains(digit));
    let leaves_two = |house| {
        let count = |digit| grid.places(house, digit).filter(|&it| !is_extra(it, digit)).count();
        grid.missing(house).iter().all(|digit| count(digit) == 2)
    };
    (!marked.is_empty() && grid.houses().all(leaves_two)).then_some(marked)
}
