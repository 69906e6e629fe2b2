//! The digits that are locked where boxes and lines cross, found for all digits at once.

use smallvec::{SmallVec, smallvec};

use super::{CandidateGrid, Cell, DigitSet, House, Shape};

/// A set of digits for each house, in the order of [`Shape::houses`].
pub(crate) type DigitsByHouse = SmallVec<[DigitSet; 27]>;

/// For each house, the digits that it has in one intersection alone, while the crossing house has them
/// elsewhere too. The boxes must be the shape's own.
pub(super) fn locked_digits(by_cell: &[DigitSet], shape: Shape) -> DigitsByHouse {
    let mut locked: DigitsByHouse = smallvec![DigitSet::default(); 3 * shape.size()];
    // With a constant shape, the compiler unrolls every loop.
    match shape {
        Shape::CLASSIC => add_locked(&by_cell[..81], Shape::CLASSIC, &mut locked[..27]),
        _ => add_locked(by_cell, shape, &mut locked),
    }
    locked
}

#[inline(always)]
fn add_locked(by_cell: &[DigitSet], shape: Shape, locked: &mut [DigitSet]) {
    for band in 0..shape.box_width() {
        add_chute::<true>(band, by_cell, shape, locked);
    }
    for stack in 0..shape.box_height() {
        add_chute::<false>(stack, by_cell, shape, locked);
    }
}

/// A band of rows or a stack of columns. It has as many boxes as lines.
#[inline(always)]
fn add_chute<const IS_BAND: bool>(
    chute: usize,
    by_cell: &[DigitSet],
    shape: Shape,
    locked: &mut [DigitSet],
) {
    let (height, width, none) = (shape.box_height(), shape.box_width(), DigitSet::default());
    let (count, length) = if IS_BAND { (height, width) } else { (width, height) };
    let cell = |line: usize, along: usize| match ((chute * count + line) as u8, along as u8) {
        (row, column) if IS_BAND => Cell::new(row, column),
        (column, row) => Cell::new(row, column),
    };
    let crossing = |line: usize, own_box: usize| {
        let cells = (0..length).map(|at| cell(line, own_box * length + at));
        cells.fold(none, |all, cell| all | by_cell[shape.cell_index(cell)])
    };
    // The digits of one of a house's intersections or more, and of two or more.
    let [mut in_lines, mut in_boxes] = [[(none, none); CandidateGrid::MAX_SIZE]; 2];
    for line in 0..count {
        for own_box in 0..count {
            let own = crossing(line, own_box);
            for (once, twice) in [&mut in_lines[line], &mut in_boxes[own_box]] {
                (*once, *twice) = (*once | own, *twice | *once & own);
            }
        }
    }
    for (line, &(_, spread_in_line)) in in_lines[..count].iter().enumerate() {
        for (own_box, &(_, spread_in_box)) in in_boxes[..count].iter().enumerate() {
            let (own, first) = (crossing(line, own_box), cell(line, own_box * length));
            let line =
                if IS_BAND { House::Row(first.row()) } else { House::Column(first.column()) };
            let own_box = if IS_BAND { chute * height + own_box } else { own_box * height + chute };
            locked[own_box] |= (own & spread_in_line) - spread_in_box;
            locked[shape.house_index(line)] |= (own & spread_in_box) - spread_in_line;
        }
    }
}
