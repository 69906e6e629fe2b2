//! The position that the simulated players start from, with its empty cells numbered.

use std::sync::Arc;

use crate::cpu::filter_without_branches;
use crate::grid::{Candidate, CandidateGrid, Cell, Digit, DigitSet, Geometry, Grid, Shape};

/// A false candidate: the numbers of its own cell, then of its digit's cells in its box, row and column.
pub(super) type Rival = [u16; 4];

/// What a rating keeps of its first position.
#[derive(Clone, Debug)]
pub(super) struct Opening {
    geometry: Arc<Geometry>,
    candidates: Vec<DigitSet>,
}

impl Opening {
    pub(super) fn of(grid: &CandidateGrid) -> Self {
        let candidates = grid.cells().map(|(_, digits)| digits).collect();
        Self { geometry: Arc::clone(grid.geometry()), candidates }
    }
}

pub(super) struct Start<'a> {
    shape: Shape,
    geometry: &'a Geometry,
    /// Each empty cell with its false candidates.
    cells: Vec<(Cell, DigitSet)>,
    /// For each cell of the grid that is empty.
    numbers: Vec<u16>,
    /// For each house and each digit that it lacks, the number of the cell that has it in the solution.
    holders: Vec<u16>,
}

impl<'a> Start<'a> {
    pub(super) fn new(opening: &'a Opening, solution: &Grid) -> Self {
        let (shape, geometry) = (solution.shape(), &*opening.geometry);
        let all = geometry.cells().iter().copied().zip(opening.candidates.iter().copied());
        let mut cells = filter_without_branches(all, |(_, digits)| !digits.is_empty());
        let mut numbers = vec![0; shape.cell_count()];
        let mut holders = vec![0; 3 * shape.cell_count()];
        for (number, (cell, digits)) in (0..).zip(&mut cells) {
            let index = shape.cell_index(*cell);
            let digit = Digit::from_index(solution.numbers()[index] - 1);
            (numbers[index], *digits) = (number, digits.without(digit));
            for (house, _) in geometry.memberships(index) {
                holders[house * shape.size() + digit.index()] = number;
            }
        }
        Self { shape, geometry, cells, numbers, holders }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn number(&self, cell: Cell) -> usize {
        self.numbers[self.shape.cell_index(cell)].into()
    }

    pub(super) fn rivals(&self) -> Vec<Rival> {
        let mut rivals = Vec::with_capacity(4 * self.cells.len());
        for &(cell, digits) in &self.cells {
            digits.iter().for_each(|digit| rivals.push(self.rival(Candidate::new(cell, digit))));
        }
        rivals
    }

    #[inline(always)]
    pub(super) fn rival(&self, Candidate { cell, digit }: Candidate) -> Rival {
        let index = self.shape.cell_index(cell);
        let holder = |(house, _)| self.holders[house * self.shape.size() + digit.index()];
        let [in_box, in_row, in_column] = self.geometry.memberships(index).map(holder);
        [self.numbers[index], in_box, in_row, in_column]
    }
}
