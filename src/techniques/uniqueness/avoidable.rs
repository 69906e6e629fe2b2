//! Avoidable rectangles: deadly patterns whose filled corners are not givens.

use std::ops::ControlFlow;

use super::rectangle::each_with_corner;
use crate::cpu::filter_without_branches;
use crate::deduction::{Evidence, ProofShape, RectangleRule};
use crate::grid::{Candidate, CandidateGrid, Cell, Digit, DigitSet, House, Uniqueness};
use crate::techniques::{Definition, Findings, Level, Technique};

pub(in crate::techniques) fn avoidable_rectangle() -> Definition {
    Definition::new("avoidable-rectangle", "Avoidable Rectangle", Level::Hard, |_| {
        AvoidableRectangle
    })
    .described(
        "A unique rectangle whose filled corners are not givens. Type 1: three are filled, \
         and the fourth loses the digit that would complete the pattern. Type 2: two are \
         filled, and the others each have their completing digit and c, which cells that see \
         both lose.",
    )
    .assuming(Uniqueness::Givens)
    .proving_by(ProofShape::AvoidableRectangle)
}

struct AvoidableRectangle;

impl Technique for AvoidableRectangle {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        // Type 2 needs two candidates in each open corner, so its rectangles are met from those.
        let mut rectangles = Vec::new();
        for (anchor, digits) in anchors(grid) {
            let filled = |line| grid.placed_slots(line);
            each_with_corner(anchor, filled, grid, |corners| rectangles.push((anchor, corners)));
            for extra in digits.pair().into_iter().flatten() {
                let usable = |line| grid.placed_slots(line) | grid.slots(line, extra);
                each_with_corner(anchor, usable, grid, |corners| {
                    if corners.iter().filter(|&&it| grid.grid().get(it).is_none()).count() == 2 {
                        rectangles.push((anchor, corners));
                    }
                });
            }
        }
        for (anchor, corners) in rectangles {
            let mut open = (0..4).filter(|&at| grid.grid().get(corners[at]).is_none());
            match (open.next(), open.next()) {
                (Some(at), None) => three_filled(corners, at, grid, findings)?,
                (Some(first), Some(second)) if corners[first] == anchor => {
                    two_filled(corners, [first, second], grid, findings)?;
                }
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }
}

/// The cells that could be an open corner. The two corners beside it hold the same digit, or else one
/// of them has two candidates: that digit, and one of the anchor's.
fn anchors(grid: &CandidateGrid) -> Vec<(Cell, DigitSet)> {
    let none = [DigitSet::default(); CandidateGrid::MAX_SIZE];
    let [mut placed_in_row, mut placed_in_column] = [none; 2];
    for line in 0..grid.shape().side() {
        placed_in_row[usize::from(line)] = grid.placed_digits(House::Row(line));
        placed_in_column[usize::from(line)] = grid.placed_digits(House::Column(line));
    }
    // For each line, the digits of its two-candidate cells, and those that two such cells have.
    let [mut pairs_in_row, mut pairs_in_column] = [none.map(|digits| [digits; 2]); 2];
    for cell in grid.bivalue_cells().iter() {
        let own = grid.candidates(cell);
        let row = &mut pairs_in_row[usize::from(cell.row())];
        for [once, twice] in [row, &mut pairs_in_column[usize::from(cell.column())]] {
            (*once, *twice) = (*once | own, *twice | *once & own);
        }
    }
    filter_without_branches(grid.cells(), |(cell, digits)| {
        let [row, column] = [cell.row(), cell.column()].map(usize::from);
        let has_mate = |[once, twice]: [DigitSet; 2], placed: DigitSet| {
            !(twice & digits).is_empty() & !(once & placed).is_empty()
        };
        let has_open_neighbour = has_mate(pairs_in_row[row], placed_in_column[column])
            | has_mate(pairs_in_column[column], placed_in_row[row]);
        !digits.is_empty() & !(placed_in_row[row] & placed_in_column[column]).is_empty()
            | digits.has_two() & has_open_neighbour
    })
}

fn three_filled(
    corners: [Cell; 4],
    open: usize,
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let digit_at = |at: usize| grid.grid().get(corners[at]);
    // Flipping one bit of a corner's position gives a neighbour, and flipping both the opposite.
    let (Some(completing), Some(other)) = (digit_at(open ^ 3), digit_at(open ^ 1)) else {
        return ControlFlow::Continue(());
    };
    let corner = corners[open];
    let victim = (digit_at(open ^ 2) == Some(other)).then_some(Candidate::new(corner, completing));
    findings.eliminate(victim.into_iter(), || {
        evidence(corners, [completing, other], RectangleRule::LoneCorner { corner })
    })
}

fn two_filled(
    corners: [Cell; 4],
    open: [usize; 2],
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let holders = open.map(|at| corners[at]);
    for extra in (grid.candidates(holders[0]) & grid.candidates(holders[1])).iter() {
        // What each corner holds if neither holder takes the extra.
        let settled =
            corners.map(|it| grid.grid().get(it).or(grid.candidates(it).without(extra).single()));
        if let [Some(a), Some(b), Some(c), Some(d)] = settled
            && (a, b) == (d, c)
        {
            findings.eliminate(grid.seeing_all(extra, holders), || {
                evidence(
                    corners,
                    [a, b],
                    RectangleRule::SharedExtra { holders: holders[..].into(), extra },
                )
            })?;
        }
    }
    ControlFlow::Continue(())
}

fn evidence(corners: [Cell; 4], digits: [Digit; 2], rule: RectangleRule) -> Evidence {
    Evidence::Rectangle { digits: DigitSet::from_iter(digits), corners, avoidable: true, rule }
}
