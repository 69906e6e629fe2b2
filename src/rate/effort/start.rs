//! The position that the simulated players start from, with its empty cells numbered.

use std::sync::Arc;

use super::by_cell::CellNumber;
use crate::cpu::filter_without_branches;
use crate::grid::{Candidate, CandidateGrid, Cell, Digit, DigitSet, Geometry, Grid, Shape};

/// A false candidate: the numbers of its own cell, then of its digit's cells in its box, row and column.
pub(super) type Rival = [CellNumber; 4];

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
    numbers: Vec<CellNumber>,
    /// For each house and each digit that it lacks, the number of the cell that has it in the solution.
    holders: Vec<CellNumber>,
}

impl<'a> Start<'a> {
    pub(super) fn new(opening: &'a Opening, solution: &Grid) -> Self {
        let (shape, geometry) = (solution.shape(), &*opening.geometry);
        let all = geometry.cells().iter().copied().zip(opening.candidates.iter().copied());
        let mut cells = filter_without_branches(all, |(_, digits)| !digits.is_empty());
        let mut numbers = vec![CellNumber(0); shape.cell_count()];
        let mut holders = vec![CellNumber(0); 3 * shape.cell_count()];
        for (number, (cell, digits)) in (0..).map(CellNumber).zip(&mut cells) {
            let index = shape.cell_index(*cell);
            let digit = Digit::from_index(solution.numbers()[index] - 1);
            (numbers[index], *digits) = (number, digits.without(digit));
            for house in geometry.house_indices(index) {
                holders[house * shape.size() + digit.index()] = number;
            }
        }
        Self { shape, geometry, cells, numbers, holders }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn number(&self, cell: Cell) -> CellNumber {
        self.numbers[self.shape.cell_index(cell)]
    }

    #[inline(always)]
    pub(super) fn rivals(&self) -> Vec<Rival> {
        let mut rivals =
            vec![Rival::default(); self.cells.iter().map(|(_, digits)| digits.len()).sum()];
        let mut unwritten = rivals.iter_mut();
        for &(cell, digits) in &self.cells {
            let rival = self.rivals_in(cell);
            digits.iter().zip(&mut unwritten).for_each(|(digit, next)| *next = rival(digit));
        }
        rivals
    }

    pub(super) fn rival(&self, Candidate { cell, digit }: Candidate) -> Rival {
        self.rivals_in(cell)(digit)
    }

    #[inline(always)]
    fn rivals_in(&self, cell: Cell) -> impl Fn(Digit) -> Rival {
        let (index, size) = (self.shape.cell_index(cell), self.shape.size());
        let ([a, b, c], own) = (self.geometry.house_indices(index), self.numbers[index]);
        let holders = &self.holders[..];
        move |digit| {
            let holder = |house: usize| holders[house * size + digit.index()];
            [own, holder(a), holder(b), holder(c)]
        }
    }
}
