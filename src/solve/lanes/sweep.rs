//! Propagation: one branch-free pass over the nodes in all lanes.
//!
//! Every rule only removes candidates that no solution of the node uses.

use super::node::{ALL, Fields, GUARDS, WORDS};
use super::simd::{LaneSet, Simd, Vector};

/// What a sweep learnt about each lane.
pub(super) struct Swept {
    /// The node has no solution.
    pub(super) dead: LaneSet,
    /// Nothing changed, so another sweep would not help.
    pub(super) settled: LaneSet,
    /// Every cell had one candidate.
    pub(super) filled: LaneSet,
}

/// Three boxes at once: `[row][column]` within the box, a field per band.
type Boxes<V> = [[V; 3]; 3];

#[inline(always)]
pub(super) fn sweep<S: Simd>(simd: S, words: &mut [S::Vector; WORDS]) -> Swept {
    let zero = simd.splat(0);
    let (mut faults, mut changes, mut open) = (zero, zero, zero);
    // The digits that each row of each box can hold. A stack's update serves the next at once.
    let mut row_digits =
        [[zero; 3], digits_by_row(&boxes_of(words, 1)), digits_by_row(&boxes_of(words, 2))];
    for stack in 0..3 {
        let mut cells = boxes_of(words, stack);
        let fixed = clear_naked_singles(simd, &mut cells, &mut faults);
        let rows = matchable(row_digits[(stack + 1) % 3], row_digits[(stack + 2) % 3]);
        let columns = matchable_columns(simd, digits_by_column(&cells));
        for row in 0..3 {
            for column in 0..3 {
                cells[row][column] = cells[row][column] & rows[row] & columns[column];
            }
        }
        let lone = fix_hidden_singles(simd, &mut cells, &mut faults);
        // A fixed digit has left the box's open cells, so a second place is a clash.
        faults = faults | fixed & !lone;
        open = open | fixed ^ simd.splat(ALL);
        row_digits[stack] = digits_by_row(&cells);
        for row in 0..3 {
            for column in 0..3 {
                let word = &mut words[9 * row + 3 * stack + column];
                changes = changes | *word ^ cells[row][column];
                *word = cells[row][column];
            }
        }
    }
    Swept {
        dead: !S::Vector::lanes(faults.equals(zero)),
        settled: S::Vector::lanes(changes.equals(zero)),
        filled: S::Vector::lanes(open.equals(zero)),
    }
}

/// A cell with one candidate takes that digit from the rest of its box. Returns those digits.
#[inline(always)]
fn clear_naked_singles<S: Simd>(
    simd: S,
    cells: &mut Boxes<S::Vector>,
    faults: &mut S::Vector,
) -> S::Vector {
    let mut open = *cells;
    let (mut fixed, mut occupied) = (simd.splat(0), simd.splat(GUARDS));
    for (&cell, open) in cells.as_flattened().iter().zip(open.as_flattened_mut()) {
        occupied = occupied & simd.decrement(cell);
        *open = simd.fill_flagged(simd.flag_occupied(simd.drop_lowest(cell)));
        fixed = fixed | cell & !*open;
    }
    *faults = *faults | occupied ^ simd.splat(GUARDS);
    for (cell, &open) in cells.as_flattened_mut().iter_mut().zip(open.as_flattened()) {
        *cell = *cell & !(fixed & open);
    }
    fixed
}

/// A digit with one row and one column in a box takes that cell. Returns those digits.
#[inline(always)]
fn fix_hidden_singles<S: Simd>(
    simd: S,
    cells: &mut Boxes<S::Vector>,
    faults: &mut S::Vector,
) -> S::Vector {
    let (rows, columns) = (digits_by_row(cells), digits_by_column(cells));
    *faults = *faults | (rows[0] | rows[1] | rows[2]) ^ simd.splat(ALL);
    let repeated = at_least_two(rows) | at_least_two(columns);
    for cell in cells.as_flattened_mut() {
        let claims = *cell & !repeated;
        *faults = *faults | simd.drop_lowest(claims);
        *cell = *cell & !(repeated & simd.fill_flagged(simd.flag_occupied(claims)));
    }
    !repeated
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

#[inline(always)]
fn boxes_of<V: Vector>(words: &[V; WORDS], stack: usize) -> Boxes<V> {
    let triples = words.as_chunks::<3>().0;
    [triples[stack], triples[3 + stack], triples[6 + stack]]
}

#[inline(always)]
fn digits_by_row<V: Vector>([a, b, c]: &Boxes<V>) -> [V; 3] {
    [a[0] | a[1] | a[2], b[0] | b[1] | b[2], c[0] | c[1] | c[2]]
}

#[inline(always)]
fn digits_by_column<V: Vector>([a, b, c]: &Boxes<V>) -> [V; 3] {
    [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]]
}

#[inline(always)]
fn at_least_two<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}
