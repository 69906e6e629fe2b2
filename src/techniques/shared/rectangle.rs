//! The rectangles that could become a deadly pattern.

use crate::deduction::{Evidence, RectangleRule};
use crate::grid::{CandidateGrid, Cell, Digit, DigitSet, House, Slot, SlotSet, Uniqueness};

/// Four corners in two boxes, and the two digits that they must not all hold.
pub(in crate::techniques) struct Rectangle {
    /// Row by row, so corners `i` and `3 - i` are opposite.
    pub(in crate::techniques) corners: [Cell; 4],
    pub(in crate::techniques) digits: DigitSet,
}

impl Rectangle {
    /// The rectangles of empty cells that have a corner with just their two digits.
    pub(super) fn all_open(grid: &CandidateGrid) -> Vec<Self> {
        let mut rectangles = Vec::new();
        for anchor in grid.bivalue_cells().iter() {
            let digits = grid.candidates(anchor);
            let Some([a, b]) = digits.pair() else { continue };
            let may_lack_one = grid.uniqueness() >= Uniqueness::Givens;
            let [of_a, of_b] = [a, b].map(|digit| grid.lines_with_given(digit));
            let [given_rows, given_columns] = [of_a[0] | of_b[0], of_a[1] | of_b[1]];
            let usable = |line| {
                let (with_a, with_b) = (grid.slots(line, a), grid.slots(line, b));
                let given = if matches!(line, House::Row(_)) { given_columns } else { given_rows };
                if may_lack_one { (with_a | with_b) - given } else { with_a & with_b }
            };
            each_with_corner(anchor, usable, grid, |corners| {
                // A rectangle with several such corners is taken from its first.
                let first = corners.into_iter().find(|&it| grid.candidates(it) == digits);
                let givens_allow = |corner: &Cell| {
                    let [a, b, c] = grid.houses_of(*corner).map(|house| grid.given_digits(house));
                    ((a | b | c) & digits).is_empty()
                };
                if first == Some(anchor) && corners.iter().all(givens_allow) {
                    rectangles.push(Self { corners, digits });
                }
            });
        }
        rectangles
    }

    /// Each of its digits, with the other.
    pub(in crate::techniques) fn digit_pairs(&self) -> impl Iterator<Item = (Digit, Digit)> {
        self.digits.pair().into_iter().flat_map(|[a, b]| [(a, b), (b, a)])
    }

    /// Whether the digit must go in one of the corners on this line.
    pub(in crate::techniques) fn confines(
        &self,
        digit: Digit,
        line: House,
        grid: &CandidateGrid,
    ) -> bool {
        is_confined(digit, line, &self.corners, grid)
    }

    pub(in crate::techniques) fn evidence(&self, rule: RectangleRule) -> Evidence {
        Evidence::Rectangle { digits: self.digits, corners: self.corners, avoidable: false, rule }
    }
}

/// Visits the corners, row by row, of each two-box rectangle that has `anchor` and three of the
/// slots that are `usable` on their lines.
#[inline]
fn each_with_corner(
    anchor: Cell,
    usable: impl Fn(House) -> SlotSet,
    grid: &CandidateGrid,
    mut visit: impl FnMut([Cell; 4]),
) {
    let (row, column) = (Slot(anchor.row()), Slot(anchor.column()));
    let beside = usable(House::Row(row.0)).without(column);
    if beside.is_empty() {
        return;
    }
    for other_row in usable(House::Column(column.0)).without(row).iter() {
        let (both, stack) = (beside & usable(House::Row(other_row.0)), grid.stack_of(column));
        let columns =
            if grid.band_of(row).contains(other_row) { both - stack } else { both & stack };
        for other_column in columns.iter() {
            let (top, bottom) = (row.0.min(other_row.0), row.0.max(other_row.0));
            let (left, right) = (column.0.min(other_column.0), column.0.max(other_column.0));
            visit(
                [(top, left), (top, right), (bottom, left), (bottom, right)]
                    .map(|(r, c)| Cell::new(r, c)),
            );
        }
    }
}

/// Whether the house still needs the digit, and can have it only in these cells.
pub(in crate::techniques) fn is_confined(
    digit: Digit,
    house: House,
    cells: &[Cell],
    grid: &CandidateGrid,
) -> bool {
    grid.missing(house).contains(digit) && grid.places(house, digit).all(|it| cells.contains(&it))
}
