//! Propagation: branch-free passes over the nodes in all lanes.
//!
//! Each rule only removes candidates that no solution of the node uses, and says why it may. So a
//! node keeps exactly its solutions, however many sweeps it gets.

use super::node::{ALL, Boxes, Fields, GUARDS, WORDS, at_least_two};
use super::simd::{LaneSet, Simd, Vector};

/// Moving nodes in and out of lanes costs about as much as a sweep, and a node needs about seven.
const SWEEPS_PER_ROUND: usize = 2;

/// What a round of sweeps learnt about each lane.
pub(super) struct Swept {
    /// The node has no solution.
    pub(super) dead: LaneSet,
    /// Unless it is dead, the node is a solution: each cell had one digit, and no rule objected.
    pub(super) filled: LaneSet,
    /// The last sweep found no hidden single, so more sweeps are unlikely to pay.
    pub(super) stalled: LaneSet,
}

#[inline(always)]
pub(super) fn propagate<S: Simd>(simd: S, words: &mut [S::Vector; WORDS]) -> Swept {
    let (zero, all) = (simd.splat(0), simd.splat(ALL));
    let (mut faults, mut progress, mut unfixed) = (zero, zero, zero);
    // For each stack. What one stack learns serves the next at once.
    let mut by_row = [[zero; 3], Boxes::read(words, 1).by_row(), Boxes::read(words, 2).by_row()];

    // A hidden count keeps this a loop, whose one copy of the code stays in the decoder's cache.
    for _ in 0..std::hint::black_box(SWEEPS_PER_ROUND) {
        (progress, unfixed) = (zero, zero);
        for stack in 0..3 {
            let mut boxes = Boxes::read(words, stack);
            let fixed = clear_naked_singles(simd, &mut boxes, &mut faults);
            boxes = boxes.restricted(
                matchable(by_row[(stack + 1) % 3], by_row[(stack + 2) % 3]),
                matchable_columns(simd, boxes.by_column()),
            );
            let spread = fix_hidden_singles(simd, &mut boxes, &mut faults);
            // A fixed digit has left its box's open cells, so a second place is a clash.
            faults = faults | fixed & spread;
            unfixed = unfixed | fixed ^ all;
            progress = progress | (fixed | spread) ^ all;
            by_row[stack] = boxes.by_row();
            boxes.write(words, stack);
        }
    }

    Swept {
        dead: !S::Vector::lanes(faults.equals(zero)),
        filled: S::Vector::lanes(unfixed.equals(zero)),
        stalled: S::Vector::lanes(progress.equals(zero)),
    }
}

/// A cell with one candidate must hold it, so the rest of the box cannot. A cell with none is a
/// fault. Returns the digits that are fixed in this way.
#[inline(always)]
fn clear_naked_singles<S: Simd>(
    simd: S,
    boxes: &mut Boxes<S::Vector>,
    faults: &mut S::Vector,
) -> S::Vector {
    let cells = boxes.0.as_flattened_mut();
    let mut open = [simd.splat(0); 9];
    let (mut fixed, mut occupied) = (simd.splat(0), simd.splat(GUARDS));
    for (&cell, open) in cells.iter().zip(&mut open) {
        occupied = occupied & simd.decrement(cell);
        *open = simd.fill_flagged(simd.flag_occupied(simd.drop_lowest(cell)));
        fixed = fixed | cell & !*open;
    }
    *faults = *faults | occupied ^ simd.splat(GUARDS);
    for (cell, open) in cells.iter_mut().zip(open) {
        *cell = *cell & !(fixed & open);
    }
    fixed
}

/// A digit with one row and one column in a box must take that cell, so no other digit can. A digit
/// with no place, or two that need one cell, is a fault. Returns the digits with several places.
#[inline(always)]
fn fix_hidden_singles<S: Simd>(
    simd: S,
    boxes: &mut Boxes<S::Vector>,
    faults: &mut S::Vector,
) -> S::Vector {
    let (rows, columns) = (boxes.by_row(), boxes.by_column());
    *faults = *faults | (rows[0] | rows[1] | rows[2]) ^ simd.splat(ALL);
    let spread = at_least_two(rows) | at_least_two(columns);
    for cell in boxes.0.as_flattened_mut() {
        let claims = *cell & !spread;
        *faults = *faults | simd.drop_lowest(claims);
        *cell = *cell & !(spread & simd.fill_flagged(simd.flag_occupied(claims)));
    }
    spread
}

/// In a band, a digit takes a different row in each box. So it may take a row of one box only if
/// the other two boxes, whose rows' digits are given, can share the other two rows. This covers
/// placed digits, pointing and claiming. The same holds for the columns of a stack.
#[inline(always)]
fn matchable<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

#[inline(always)]
fn matchable_columns<S: Simd>(simd: S, columns: [S::Vector; 3]) -> [S::Vector; 3] {
    let (mut next, mut last) = (columns, columns);
    for column in 0..3 {
        next[column] = simd.rotate_bands(columns[column], 1);
        last[column] = simd.rotate_bands(columns[column], 2);
    }
    matchable(next, last)
}
