//! The digits that are locked where the boxes and lines of a 9×9 grid cross, found for all digits at once.

use std::array::from_fn;

use super::DigitSet;

/// For each box, row and column, the digits that it has in one intersection alone, while the crossing
/// house has them elsewhere too.
pub(super) fn locked_digits(by_cell: &[DigitSet; 81]) -> [DigitSet; 27] {
    let mut locked = [DigitSet::default(); 27];
    for chute in 0..3 {
        let in_band = |row, along| by_cell[27 * chute + 9 * row + along];
        let in_stack = |column, along| by_cell[9 * along + 3 * chute + column];
        let [(of_rows, of_boxes), (of_columns, of_stacked_boxes)] =
            [in_chute(in_band), in_chute(in_stack)];
        for at in 0..3 {
            locked[3 * chute + at] |= of_boxes[at];
            locked[3 * at + chute] |= of_stacked_boxes[at];
            locked[9 + 3 * chute + at] = of_rows[at];
            locked[18 + 3 * chute + at] = of_columns[at];
        }
    }
    locked
}

/// Those of the lines of a band or stack, and of its boxes. A cell is given by its line and its slot there.
#[inline(always)]
fn in_chute(cell: impl Fn(usize, usize) -> DigitSet) -> ([DigitSet; 3], [DigitSet; 3]) {
    let none = DigitSet::default();
    let mut crossings = [[none; 3]; 3];
    for (line, own) in crossings.iter_mut().enumerate() {
        *own = from_fn(|at| cell(line, 3 * at) | cell(line, 3 * at + 1) | cell(line, 3 * at + 2));
    }
    let (mut of_lines, mut of_boxes) = ([none; 3], [none; 3]);
    for line in 0..3 {
        for (at, of_box) in of_boxes.iter_mut().enumerate() {
            let rest_of_line = crossings[line][(at + 1) % 3] | crossings[line][(at + 2) % 3];
            let rest_of_box = crossings[(line + 1) % 3][at] | crossings[(line + 2) % 3][at];
            of_lines[line] |= (crossings[line][at] & rest_of_box) - rest_of_line;
            *of_box |= (crossings[line][at] & rest_of_line) - rest_of_box;
        }
    }
    (of_lines, of_boxes)
}
