//! Lookup tables for one shape or variant, so that techniques never divide.

use std::sync::{Arc, OnceLock};

use super::sets::Spot;
use super::{CandidateGrid, Cell, CellSet, Grid, House, HouseOrder, Slot, SlotSet};

/// All that an edit of a cell's candidates needs to know.
#[derive(Debug)]
pub(super) struct Site {
    index: u16,
    pub(super) spot: Spot,
    /// In its box, row and column.
    pub(super) memberships: [Membership; 3],
}

impl Site {
    pub(super) fn index(&self) -> usize {
        self.index.into()
    }
}

#[derive(Debug)]
pub(super) struct Membership {
    house: u8,
    /// The cell's slot there, alone.
    pub(super) slot: SlotSet,
    /// The other slots, less those that one of the cell's earlier houses has too.
    pub(super) new_peers: SlotSet,
    /// The house's bit among those of its kind.
    pub(super) bit: u32,
}

impl Membership {
    pub(super) fn house(&self) -> usize {
        self.house.into()
    }
}

/// Cells and houses are indexed as [`Shape`](super::Shape) indexes them.
#[derive(Debug)]
pub(crate) struct Geometry {
    pub(super) houses: &'static [House],
    /// The same, with the columns before the rows.
    pub(super) houses_columns_first: Vec<House>,
    /// n cells for each house.
    pub(super) house_cells: Vec<Cell>,
    /// The same by their indices, with room for every bit of a set of slots.
    pub(super) members: Vec<[u16; 32]>,
    pub(super) house_sets: Vec<CellSet>,
    /// For each cell, its box, row and column.
    pub(super) houses_of: Vec<[House; 3]>,
    pub(super) sites: Vec<Site>,
    pub(super) peers: Vec<CellSet>,
    /// For a box, each line through it, and for a line, each box; with the slots that they share.
    pub(super) crossings: Vec<Vec<(House, SlotSet)>>,
    /// For each column, the columns of its boxes.
    pub(super) stacks: Vec<SlotSet>,
    /// For each row, the rows of its boxes.
    pub(super) bands: Vec<SlotSet>,
}

impl Geometry {
    /// Every cell, row by row. They are the rows' cells, one row after another.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.house_cells[self.peers.len()..][..self.peers.len()]
    }

    /// The indices of the box, row and column of the cell with this index.
    #[inline(always)]
    pub(crate) fn house_indices(&self, cell: usize) -> [usize; 3] {
        let [a, b, c] = &self.sites[cell].memberships;
        [a.house(), b.house(), c.house()]
    }

    /// A shape's tables are constants in all but name: built on first use, then never changed.
    pub(super) fn of(grid: &Grid) -> Arc<Self> {
        const MAX: usize = CandidateGrid::MAX_SIZE;
        static TABLES: [OnceLock<Arc<Geometry>>; MAX * MAX] =
            [const { OnceLock::new() }; MAX * MAX];
        let shape = grid.shape();
        let classic =
            TABLES[(shape.box_height() - 1) * MAX + shape.box_width() - 1].get_or_init(|| {
                Arc::new(Self::build(&Grid::new(shape), Vec::from_iter(shape.houses()).leak()))
            });
        match grid.rules() {
            Some(_) => Arc::new(Self::build(grid, classic.houses)),
            None => Arc::clone(classic),
        }
    }

    fn build(grid: &Grid, houses: &'static [House]) -> Self {
        let shape = grid.shape();
        let house_sets: Vec<CellSet> =
            houses.iter().map(|&house| grid.cells_in(house).collect()).collect();
        let membership = |cell, house: House| {
            let slot = grid.cells_in(house).take_while(|&other| other != cell).count();
            let (slot, bit) = (SlotSet::of(Slot(slot as u8)), 1 << (house.number() - 1));
            let own = grid.houses_of(cell);
            let is_new = |&(_, other): &(Slot, Cell)| {
                let mut shared = own.iter().zip(grid.houses_of(other)).filter(|(a, b)| *a == b);
                other != cell && shared.next().is_some_and(|(_, first)| first == house)
            };
            let new_peers =
                (0..).map(Slot).zip(grid.cells_in(house)).filter(is_new).map(|it| it.0).collect();
            Membership { house: shape.house_index(house) as u8, slot, new_peers, bit }
        };
        let site = |cell| Site {
            index: shape.cell_index(cell) as u16,
            spot: Spot::of(cell),
            memberships: grid.houses_of(cell).map(|house| membership(cell, house)),
        };
        let members_of = |&house: &House| {
            let mut indices = grid.cells_in(house).map(|cell| shape.cell_index(cell) as u16);
            std::array::from_fn(|_| indices.next().unwrap_or_default())
        };
        let peers_of = |cell| {
            grid.rules().map_or_else(|| shape.peers(cell).collect(), |it| *it.regions().peers(cell))
        };
        let crossings_of = |&house: &House| {
            let is_box = |house| matches!(house, House::Box(_));
            let mut shared = vec![SlotSet::default(); houses.len()];
            for (slot, cell) in (0..).map(Slot).zip(grid.cells_in(house)) {
                grid.houses_of(cell)
                    .iter()
                    .for_each(|&it| shared[shape.house_index(it)].insert(slot));
            }
            let all = houses.iter().copied().zip(shared);
            all.filter(|&(other, slots)| is_box(other) != is_box(house) && !slots.is_empty())
                .collect()
        };
        let runs_of = |length: usize| {
            let run = |own: usize| {
                (0..shape.side()).map(Slot).filter(move |it| it.index() / length == own / length)
            };
            (0..shape.size()).map(|own| run(own).collect()).collect()
        };
        let of_kind = |kind: usize| &houses[kind * shape.size()..][..shape.size()];
        Self {
            houses_columns_first: HouseOrder::ColumnsFirst.kinds().map(of_kind).concat(),
            crossings: houses.iter().map(crossings_of).collect(),
            stacks: runs_of(shape.box_width()),
            bands: runs_of(shape.box_height()),
            members: houses.iter().map(members_of).collect(),
            house_cells: houses.iter().flat_map(|&house| grid.cells_in(house)).collect(),
            houses_of: shape.cells().map(|cell| grid.houses_of(cell)).collect(),
            sites: shape.cells().map(site).collect(),
            peers: shape.cells().map(peers_of).collect(),
            houses,
            house_sets,
        }
    }
}
