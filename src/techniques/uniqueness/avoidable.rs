//! Avoidable rectangles: deadly patterns whose filled corners are not givens.

use std::ops::ControlFlow;

use crate::deduction::{Evidence, ProofShape, RectangleRule};
use crate::grid::{
    Candidate, CandidateGrid, Cell, Digit, DigitSet, House, Slot, SlotSet, Uniqueness,
};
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
        let mut rectangles = with_equal_diagonal(grid);
        rectangles.extend(with_open_side(grid));
        rectangles.sort_unstable();
        for Diagonal { anchor, opposite, .. } in rectangles {
            let [top, bottom] = sorted([anchor.row(), opposite.row()]);
            let [left, right] = sorted([anchor.column(), opposite.column()]);
            let corners = [(top, left), (top, right), (bottom, left), (bottom, right)]
                .map(|(row, column)| Cell::new(row, column));
            let mut open = (0..4).filter(|&at| grid.grid().get(corners[at]).is_none());
            match (open.next(), open.next()) {
                (Some(at), None) => three_filled(corners, at, grid, findings)?,
                (Some(first), Some(second)) => {
                    two_filled(corners, [first, second], grid, findings)?
                }
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }
}

/// A rectangle, in the order in which they are tried.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Diagonal {
    /// Its first open corner.
    anchor: Cell,
    /// The first digit that this shares with another open corner.
    extra: Option<Digit>,
    opposite: Cell,
}

fn sorted<T: Ord>(mut pair: [T; 2]) -> [T; 2] {
    pair.sort_unstable();
    pair
}

/// Whether the rectangle with these opposite corners lies in two boxes.
fn has_two_boxes(a: Cell, b: Cell, grid: &CandidateGrid) -> bool {
    let shares_band = grid.band_of(Slot(a.row())).contains(Slot(b.row()));
    shares_band != grid.stack_of(Slot(a.column())).contains(Slot(b.column()))
}

/// The digit in a cell, unless it is a given.
fn placed(cell: Cell, grid: &CandidateGrid) -> Option<Digit> {
    grid.grid().get(cell).filter(|_| !grid.is_given(cell))
}

/// Those in which two opposite corners are filled alike, and the other two could be.
fn with_equal_diagonal(grid: &CandidateGrid) -> Vec<Diagonal> {
    let (mut entries, mut found) = (Vec::with_capacity(grid.shape().cell_count()), Vec::new());
    // For each digit, the position of its last entry. Each entry has that of the one before.
    let mut last = [None; CandidateGrid::MAX_SIZE];
    for row in 0..grid.shape().side() {
        for cell in grid.placed_slots(House::Row(row)).iter().map(|it| Cell::new(row, it.0)) {
            let Some(digit) = grid.grid().get(cell) else { continue };
            let before = last[digit.index()].replace(entries.len() as u16);
            entries.push((cell, before));
            let earlier = std::iter::successors(before, |&at| entries[usize::from(at)].1);
            let others = earlier.map(|at| entries[usize::from(at)].0);
            for other in others.filter(|&other| has_two_boxes(cell, other, grid)) {
                let (a, b) =
                    (Cell::new(other.row(), cell.column()), Cell::new(row, other.column()));
                for (anchor, opposite) in [(a, b), (b, a)] {
                    let own = grid.candidates(anchor);
                    if placed(opposite, grid).is_some_and(|it| own.contains(it)) {
                        found.push(Diagonal { anchor, extra: None, opposite });
                    }
                }
                if let Some([extra, _]) = grid.candidates(a).pair()
                    && grid.candidates(a) == grid.candidates(b)
                {
                    found.push(Diagonal { anchor: a, extra: Some(extra), opposite: b });
                }
            }
        }
    }
    found
}

/// Those in which two corners on a line have two candidates, and the others could complete them.
fn with_open_side(grid: &CandidateGrid) -> Vec<Diagonal> {
    let mut found = Vec::new();
    // For each row and each column, its two-candidate cells so far.
    let mut earlier = [[SlotSet::default(); CandidateGrid::MAX_SIZE]; 2];
    for second in grid.bivalue_cells().iter() {
        let (row, column) = (second.row(), second.column());
        let [in_rows, in_columns] = &mut earlier;
        let in_row = &mut in_rows[usize::from(row)];
        let in_column = &mut in_columns[usize::from(column)];
        let beside =
            in_row.iter().map(|it| (Cell::new(row, it.0), [it.0, column].map(House::Column)));
        let above =
            in_column.iter().map(|it| (Cell::new(it.0, column), [it.0, row].map(House::Row)));
        for (anchor, [near, far]) in beside.chain(above) {
            let (of_anchor, of_second) = (grid.candidates(anchor), grid.candidates(second));
            let completing = (of_anchor - of_second) & grid.placed_digits(far);
            if completing.is_empty()
                | ((of_second - of_anchor) & grid.placed_digits(near)).is_empty()
            {
                continue;
            }
            let slots = grid.placed_slots(near) & grid.placed_slots(far);
            for opposite in slots.iter().map(|slot| grid.cell_at(far, slot)) {
                if let Some(extra) = (of_anchor & of_second).single()
                    && has_two_boxes(anchor, opposite, grid)
                {
                    found.push(Diagonal { anchor, extra: Some(extra), opposite });
                }
            }
        }
        in_row.insert(Slot(column));
        in_column.insert(Slot(row));
    }
    found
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
