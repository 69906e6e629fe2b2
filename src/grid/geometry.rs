//! Lookup tables for one shape, so that techniques never divide.

use std::sync::OnceLock;

use super::{CandidateGrid, Cell, CellSet, House, Shape, Slot};

/// Cells and houses are indexed as [`Shape`] indexes them.
#[derive(Debug)]
pub(super) struct Geometry {
    pub(super) houses: Vec<House>,
    /// n cells for each house.
    pub(super) house_cells: Vec<Cell>,
    pub(super) house_sets: Vec<CellSet>,
    /// For each cell, its box, row and column, with its slot in each.
    pub(super) memberships: Vec<[(House, Slot); 3]>,
    pub(super) peers: Vec<CellSet>,
}

impl Geometry {
    /// The tables are constants in all but name: built on first use, then never changed.
    pub(super) fn of(shape: Shape) -> &'static Self {
        const MAX: usize = CandidateGrid::MAX_SIZE;
        static TABLES: [OnceLock<Box<Geometry>>; MAX * MAX] =
            [const { OnceLock::new() }; MAX * MAX];
        TABLES[(shape.box_height() - 1) * MAX + shape.box_width() - 1]
            .get_or_init(|| Box::new(Self::build(shape)))
    }

    fn build(shape: Shape) -> Self {
        let houses: Vec<House> = shape.houses().collect();
        let house_sets: Vec<CellSet> =
            houses.iter().map(|&house| shape.cells_in(house).collect()).collect();
        let membership = |cell, house| {
            (house, Slot(shape.cells_in(house).take_while(|&other| other != cell).count() as u8))
        };
        let peers_of = |cell| {
            let [a, b, c] = shape.houses_of(cell).map(|house| house_sets[shape.house_index(house)]);
            let mut peers = a | b | c;
            peers.remove(cell);
            peers
        };
        Self {
            house_cells: houses.iter().flat_map(|&house| shape.cells_in(house)).collect(),
            memberships: (shape.cells())
                .map(|cell| shape.houses_of(cell).map(|house| membership(cell, house)))
                .collect(),
            peers: shape.cells().map(peers_of).collect(),
            houses,
            house_sets,
        }
    }
}
