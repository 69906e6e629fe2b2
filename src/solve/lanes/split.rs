//! Branching: a digit of a box takes its first possible line in one child, and another in the other.
//!
//! The two children share out the node's solutions, so any choice is correct. The choice made is in
//! the band or stack with the least freedom left, where a wrong branch soonest meets a contradiction.
//! On hard puzzles that halves the search that splitting a two-candidate cell makes.

use super::node::{Boxes, DIGITS, FIELD_WIDTH, Fields, at_least_two};
use super::simd::{LaneSet, Simd, Vector};
use super::stack::Lanes;

/// The rows, or the columns, of a stack's three boxes.
#[derive(Clone, Copy)]
struct Lines<V> {
    /// The digits that each line of a box can hold.
    digits: [V; 3],
    /// The digits that may take two or three of a box's lines.
    undecided: V,
    /// The digits that may take any.
    unbound: V,
    /// For each box, the choices of a line that its digits have to spare.
    freedom: V,
}

impl<V: Vector> Lines<V> {
    /// A line of a box has three cells. So if three digits have no other line, no fourth can be in
    /// it, and a fourth with no other line is left with none. Sweeps do not count digits, and would
    /// let splits crowd a line and then search on in vain.
    #[inline(always)]
    fn new<S: Simd<Vector = V>>(simd: S, mut digits: [V; 3]) -> Self {
        let confined = !at_least_two(digits);
        for line in &mut digits {
            let residents = *line & confined;
            let from_third = simd.drop_lowest(simd.drop_lowest(residents));
            let first_three = residents ^ simd.drop_lowest(from_third);
            let is_full = simd.fill_flagged(simd.flag_occupied(from_third));
            *line = *line & (first_three | !is_full);
        }
        let (undecided, unbound) = (at_least_two(digits), digits[0] & digits[1] & digits[2]);
        Self { digits, undecided, unbound, freedom: simd.count_both([undecided, unbound]) }
    }

    /// For each child, the digits that each line keeps when the one bit of `choice` is decided.
    #[inline(always)]
    fn children(&self, choice: V) -> [[V; 3]; 2] {
        let [a, b, c] = self.digits;
        [[a, b & !(choice & a), c & !choice], [a & !choice, b & !(choice & !a), c]]
    }
}

/// Turns the nodes in `lanes` into their first children. Returns their second children, and the lanes
/// that have one: a node in which no digit has two places in a box is left for the sweep to settle.
#[inline(always)]
pub(super) fn split<S: Simd>(
    simd: S,
    nodes: &mut Lanes<S::Vector>,
    lanes: LaneSet,
) -> (Lanes<S::Vector>, LaneSet) {
    let blank = [Lines::new(simd, [simd.splat(0); 3]); 3];
    let (mut rows, mut columns) = (blank, blank);
    for stack in 0..3 {
        let boxes = Boxes::read(&nodes.words, stack);
        (rows[stack], columns[stack]) =
            (Lines::new(simd, boxes.by_row()), Lines::new(simd, boxes.by_column()));
    }
    let ([row_choices, column_choices], parted) = choose(simd, &[rows, columns], lanes);
    let mut others = *nodes;
    for stack in 0..3 {
        let boxes = Boxes::read(&nodes.words, stack);
        let rows = rows[stack].children(row_choices[stack]);
        let columns = columns[stack].children(column_choices[stack]);
        boxes.restricted(rows[0], columns[0]).write(&mut nodes.words, stack);
        boxes.restricted(rows[1], columns[1]).write(&mut others.words, stack);
    }
    (others, parted)
}

/// A value for the rows of each stack's boxes, then one for their columns.
type ByDirection<T> = [[T; 3]; 2];

/// Sets one bit in all: the first digit of the tightest band or stack that has two lines in a box, or
/// else three. Also returns the lanes in which there was one.
#[inline(always)]
fn choose<S: Simd>(
    simd: S,
    lines: &ByDirection<Lines<S::Vector>>,
    lanes: LaneSet,
) -> (ByDirection<S::Vector>, LaneSet) {
    let (zero, scopes) = (simd.splat(0), tightest(simd, lines));
    let mut choices = [[zero; 3]; 2];
    // The lanes that are not to split count as having chosen.
    let mut chosen = Vector::select(simd.mask(lanes), zero, !zero);
    for wants_two in [true, false] {
        for (direction, choices) in choices.iter_mut().enumerate() {
            for (stack, choice) in choices.iter_mut().enumerate() {
                let Lines { undecided, unbound, .. } = lines[direction][stack];
                let offered = scopes[direction][stack]
                    & if wants_two { undecided ^ unbound } else { unbound };
                let lowest = Vector::select(chosen.equals(zero), offered & (zero - offered), zero);
                (*choice, chosen) = (*choice | lowest, chosen | lowest);
            }
        }
    }
    (choices, lanes & !S::Vector::lanes(chosen.equals(zero)))
}

/// Masks that select the bands and stacks whose freedom is least but not zero.
#[inline(always)]
fn tightest<S: Simd>(
    simd: S,
    [rows, columns]: &ByDirection<Lines<S::Vector>>,
) -> ByDirection<S::Vector> {
    let (zero, one, field) = (simd.splat(0), simd.splat(1), simd.splat(DIGITS));
    let of_bands = rows[0].freedom + rows[1].freedom + rows[2].freedom;
    let (mut bands, mut stacks, mut least) = ([zero; 3], [zero; 3], !zero);
    for index in 0..3 {
        let boxes = columns[index].freedom;
        // Less one, zero wraps round to the largest number.
        bands[index] = (of_bands.shift_right(index as u32 * FIELD_WIDTH) & field) - one;
        stacks[index] =
            ((boxes + boxes.shift_right(FIELD_WIDTH) + boxes.shift_right(2 * FIELD_WIDTH)) & field)
                - one;
        least = least.min(bands[index]).min(stacks[index]);
    }
    let mut band_fields = zero;
    for index in 0..3 {
        let own_field = simd.splat(DIGITS << (index as u32 * FIELD_WIDTH));
        band_fields = band_fields | Vector::select(bands[index].equals(least), own_field, zero);
        stacks[index] = Vector::select(stacks[index].equals(least), !zero, zero);
    }
    [[band_fields; 3], stacks]
}
