//! BUG+n: a bivalue universal grave but for some extras, in Sudoku Explainer's four types.

use std::ops::ControlFlow;

use super::escapes::{Escapes, Outcome, candidates};
use crate::deduction::{Evidence, PencilledCell, SeRating, Step};
use crate::grid::{CandidateGrid, Cell, Digit, DigitSet, House, Uniqueness};
use crate::techniques::{Definition, Findings, Level, Technique};

const MAX_SUBSET: usize = 6;

pub(in crate::techniques) fn bug_plus_n() -> Definition {
    Definition::new("bug-plus-n", "BUG+n", Level::Hard, |_| Grave)
        .described(
            "Without some extras, every empty cell would have two candidates and every missing \
             digit two places in each house. So an extra is true. Type 1: one cell has them all, and \
             keeps only those. Type 2: they are one digit, which cells that see them all lose. \
             Type 4: two cells with extras are a conjugate pair on another digit, and keep only that \
             and their extras. Type 3: the extras, taken as one cell, complete a naked subset.",
        )
        .assuming(Uniqueness::Position)
        .rated(SeRating::from_tenths(56))
}

struct Grave;

impl Technique for Grave {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let Some(marked) = extras(grid) else { return ControlFlow::Continue(()) };
        let escapes = Escapes::new(marked.into_iter(), grid);
        let mut report = |Outcome { rule, victims }, surcharge: usize| {
            let extras =
                escapes.holders.iter().flat_map(|it| candidates(it.cell, it.digits)).collect();
            let step = Step::eliminate(victims, Evidence::Grave { extras, escape: rule });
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
                let outcomes = escapes.naked_subsets(house, size, DigitSet::default());
                outcomes.into_iter().try_for_each(|outcome| report(outcome, size))?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The cells of three candidates or more with their extras, if those leave a grave.
fn extras(grid: &CandidateGrid) -> Option<Vec<PencilledCell>> {
    let wide = grid.open_cells().filter(|(_, digits)| digits.pair().is_none());
    let mut marked: Vec<_> =
        wide.map(|(cell, _)| PencilledCell { cell, digits: DigitSet::default() }).collect();
    let position = |marked: &[PencilledCell], cell: Cell| {
        marked.binary_search_by_key(&cell, |it| it.cell).ok()
    };
    let irregular = |house| {
        let digits =
            grid.missing(house).iter().filter(move |&it| grid.slots(house, it).pair().is_none());
        digits.map(move |digit| (house, digit))
    };
    let irregular: Vec<(House, Digit)> = grid.houses().flat_map(irregular).collect();
    let is_one_digit = irregular.iter().all(|it| it.1 == irregular[0].1);
    let wide_cells = marked.iter().map(|it| it.cell).collect();
    for &(house, digit) in &irregular {
        let suspects = grid.cells_in(house) & grid.cells_with(digit) & wide_cells;
        if is_one_digit || suspects.iter().nth(1).is_none() {
            for cell in suspects.iter() {
                let at = position(&marked, cell)?;
                marked[at].digits.insert(digit);
            }
        }
    }
    let is_extra =
        |cell, digit| position(&marked, cell).is_some_and(|at| marked[at].digits.contains(digit));
    let leaves_two = |house| {
        let count = |digit| grid.places(house, digit).filter(|&it| !is_extra(it, digit)).count();
        grid.missing(house).iter().all(|digit| count(digit) == 2)
    };
    let is_grave = marked.iter().all(|it| (grid.candidates(it.cell) - it.digits).len() == 2)
        && grid.houses().all(leaves_two);
    (is_grave && !marked.is_empty()).then_some(marked)
}
