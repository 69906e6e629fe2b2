//! The rectangles that could become a deadly pattern.

use crate::deduction::{Evidence, RectangleRule};
use crate::grid::{Candidate, CandidateGrid, Cell, CellSet, Digit, DigitSet, House, Uniqueness};

/// Four corners in two boxes, and the two digits that they must not all hold.
pub(super) struct Rectangle {
    /// Row by row, so corners `i` and `3 - i` are opposite.
    pub(super) corners: [Cell; 4],
    pub(super) digits: DigitSet,
}

impl Rectangle {
    /// The rectangles of empty cells that have a corner with just their two digits.
    pub(super) fn all_open(grid: &CandidateGrid) -> Vec<Self> {
        let mut rectangles = Vec::new();
        for (anchor, digits) in grid.open_cells() {
            let Some([a, b]) = digits.pair() else { continue };
            let (with_a, with_b) = (grid.cells_with(a), grid.cells_with(b));
            let mut usable = with_a & with_b;
            if grid.uniqueness() >= Uniqueness::Givens {
                usable = with_a | with_b;
            }
            for corners in corners_from(anchor, usable, grid) {
                // A rectangle with several such corners is taken from its first.
                let first = corners.into_iter().find(|&it| grid.candidates(it) == digits);
                let givens_allow = |corner: &Cell| {
                    let lost = digits - grid.candidates(*corner);
                    !lost.iter().any(|digit| a_given_excludes(Candidate::new(*corner, digit), grid))
                };
                if first == Some(anchor) && corners.iter().all(givens_allow) {
                    rectangles.push(Self { corners, digits });
                }
            }
        }
        rectangles
    }

    /// Each of its digits, with the other.
    pub(super) fn digit_pairs(&self) -> impl Iterator<Item = (Digit, Digit)> {
        self.digits.pair().into_iter().flat_map(|[a, b]| [(a, b), (b, a)])
    }

    /// Whether the digit must go in one of the corners on this line.
    pub(super) fn confines(&self, digit: Digit, line: House, grid: &CandidateGrid) -> bool {
        is_confined(digit, line, &self.corners, grid)
    }

    pub(super) fn evidence(&self, rule: RectangleRule) -> Evidence {
        Evidence::Rectangle { digits: self.digits, corners: self.corners, avoidable: false, rule }
    }
}

/// The corners, row by row, of each two-box rectangle that has `anchor` and three `usable` cells.
pub(super) fn corners_from(
    anchor: Cell,
    usable: CellSet,
    grid: &CandidateGrid,
) -> impl Iterator<Item = [Cell; 4]> {
    let [own_box, row, column] = grid.houses_of(anchor);
    let along = move |line| (usable & grid.cells_in(line) & grid.peers(anchor)).iter();
    let in_own_box = move |cell| grid.houses_of(cell)[0] == own_box;
    let below = along(column);
    along(row).flat_map(move |beside| {
        below.clone().filter_map(move |below| {
            let opposite = Cell::new(below.row(), beside.column());
            (in_own_box(beside) != in_own_box(below) && usable.contains(opposite)).then(|| {
                let mut corners = [anchor, beside, below, opposite];
                corners.sort_unstable();
                corners
            })
        })
    })
}

/// Whether the house still needs the digit, and can have it only in these cells.
pub(super) fn is_confined(
    digit: Digit,
    house: House,
    cells: &[Cell],
    grid: &CandidateGrid,
) -> bool {
    grid.missing(house).contains(digit) && grid.places(house, digit).all(|it| cells.contains(&it))
}

fn a_given_excludes(Candidate { cell, digit }: Candidate, grid: &CandidateGrid) -> bool {
    let mut holding =
        grid.houses_of(cell).into_iter().filter(|&it| !grid.missing(it).contains(digit));
    holding.any(|house| {
        grid.cells_in(house)
            .iter()
            .any(|it| grid.is_given(it) && grid.grid().get(it) == Some(digit))
    })
}
