//! Where boxes and lines cross, and the digits that are locked there.

use smallvec::{SmallVec, smallvec};

use super::{DigitSet, Grid};

/// A set of digits for each house, in the order of [`Shape::houses`](super::Shape::houses).
pub(crate) type DigitsByHouse = SmallVec<[DigitSet; 27]>;

/// Those of the rows, and then those of the columns. Either kind shares out the grid's cells.
#[derive(Debug)]
pub(super) struct Intersections([Partition; 2]);

#[derive(Debug)]
struct Partition {
    /// The indices of each intersection's box and line.
    houses: Vec<[u8; 2]>,
    /// For each cell, its intersection's position in `houses`.
    of_cell: Vec<u16>,
}

impl Intersections {
    pub(super) fn new(grid: &Grid) -> Self {
        let shape = grid.shape();
        Self([1, 2].map(|line_kind| {
            let houses_of = |cell| {
                let own = grid.houses_of(cell);
                [own[0], own[line_kind]].map(|house| shape.house_index(house) as u8)
            };
            let mut houses: Vec<_> = shape.cells().map(houses_of).collect();
            houses.sort_unstable();
            houses.dedup();
            let position = |cell| houses.partition_point(|&it| it < houses_of(cell)) as u16;
            Partition { of_cell: shape.cells().map(position).collect(), houses }
        }))
    }

    /// For each house, the digits that it has in one intersection alone, while the crossing house
    /// has them elsewhere too.
    pub(super) fn locked_digits(&self, by_cell: &[DigitSet], house_count: usize) -> DigitsByHouse {
        let none = DigitSet::default();
        let mut all_locked: DigitsByHouse = smallvec![none; house_count];
        for Partition { houses, of_cell } in &self.0 {
            let mut digits: SmallVec<[_; 27]> = smallvec![none; houses.len()];
            let mut seen: SmallVec<[_; 27]> = smallvec![(none, none); house_count];
            let (digits, seen, locked) = (&mut digits[..], &mut seen[..], &mut all_locked[..]);
            for (&at, &own) in of_cell.iter().zip(by_cell) {
                digits[usize::from(at)] |= own;
            }
            for (both, &own) in houses.iter().zip(&*digits) {
                for house in both.map(usize::from) {
                    let (once, twice) = seen[house];
                    seen[house] = (once | own, twice | once & own);
                }
            }
            for (both, &own) in houses.iter().zip(&*digits) {
                let [in_box, in_line] = both.map(usize::from);
                let [spread_in_box, spread_in_line] = [seen[in_box].1, seen[in_line].1];
                locked[in_box] |= (own & spread_in_line) - spread_in_box;
                locked[in_line] |= (own & spread_in_box) - spread_in_line;
            }
        }
        all_locked
    }
}
