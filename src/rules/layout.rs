//! The board that a variant is set on.

use std::ops::RangeInclusive;

use super::RuleError;
use crate::grid::{Cell, Digit, House, Shape, Symbols};

/// A variant's size, the values of its digits, and its regions.
#[derive(Clone, Debug)]
pub struct Layout {
    shape: Shape,
    lowest: u8,
    /// The boxes, or the jigsaw regions that replace them. Each has n cells, row by row.
    regions: Vec<Vec<Cell>>,
    has_boxes: bool,
}

impl Layout {
    /// The largest size of a variant.
    pub(crate) const MAX_SIZE: usize = 16;

    /// A grid with the customary boxes, which a prime size lacks. Its digits start at 0 or 1.
    pub(crate) fn new(size: usize, lowest: u8) -> Result<Self, RuleError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            let most = Self::MAX_SIZE;
            return Err(format!("a variant has a size from 1 to {most}, not {size}").into());
        }
        let boxed = Shape::of_size(size).ok();
        let shape = boxed.unwrap_or(Shape::boxless(size as u8));
        let regions = if boxed.is_some() { shape.boxes() } else { Vec::new() };
        Ok(Self { shape, lowest, regions, has_boxes: boxed.is_some() })
    }

    pub(super) fn replace_boxes(&mut self, regions: Vec<Vec<Cell>>) {
        (self.regions, self.has_boxes) = (regions, false);
    }

    /// n: the number of rows, columns and digits.
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// What the digits count as: 1 to n, or else 0 to n − 1.
    pub fn values(&self) -> RangeInclusive<i32> {
        self.lowest()..=self.lowest() + self.size() as i32 - 1
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.shape.cells()
    }

    /// The cell so many rows down and columns to the right, if the grid reaches that far.
    pub(crate) fn offset(&self, cell: Cell, rows: i8, columns: i8) -> Option<Cell> {
        let (row, column) =
            (cell.row().checked_add_signed(rows)?, cell.column().checked_add_signed(columns)?);
        Some(Cell::new(row, column)).filter(|&cell| self.shape.has_cell(cell))
    }

    /// The boxes, or the jigsaw regions that replace them. Some cells may lie in none.
    pub fn regions(&self) -> &[Vec<Cell>] {
        &self.regions
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn lowest(&self) -> i32 {
        self.lowest.into()
    }

    /// What a digit counts as.
    pub(crate) fn value(&self, digit: Digit) -> i32 {
        digit.index() as i32 + self.lowest()
    }

    pub(crate) fn has_boxes(&self) -> bool {
        self.has_boxes
    }

    /// Whether every cell lies in a box or region.
    pub(crate) fn is_tiled(&self) -> bool {
        self.regions.len() == self.size()
    }

    pub(crate) fn symbols(&self) -> Symbols {
        match self.lowest {
            0 => "0123456789ABCDEF"[..self.size()].parse().expect("these symbols are distinct"),
            _ => Symbols::standard(self.shape),
        }
    }

    /// The regions, rows and columns: the sets that hold each digit once, whatever the other rules.
    pub(crate) fn houses(&self) -> impl Iterator<Item = Vec<Cell>> {
        let lines = self.shape.houses().filter(|house| !matches!(house, House::Box(_)));
        let lines = lines.map(|line| self.shape.cells_in(line).collect());
        self.regions.iter().cloned().chain(lines)
    }

    /// The position of a cell's region among the [`regions`](Self::regions).
    pub(crate) fn region_of(&self, cell: Cell) -> Option<usize> {
        self.regions.iter().position(|region| region.contains(&cell))
    }

    /// Every two cells that are one of these moves apart, given as rows down and columns right.
    pub(crate) fn pairs_apart(&self, moves: &[(i8, i8)]) -> Vec<[Cell; 2]> {
        let pairs_from = |cell| {
            moves
                .iter()
                .filter_map(move |&(down, right)| Some([cell, self.offset(cell, down, right)?]))
        };
        self.cells().flat_map(pairs_from).collect()
    }

    /// Every two cells that share an edge, the earlier first.
    pub(crate) fn neighbours(&self) -> Vec<[Cell; 2]> {
        self.pairs_apart(&[(0, 1), (1, 0)])
    }

    /// The four cells with this top left corner, row by row, if the grid has them all.
    pub(crate) fn square(&self, corner: Cell) -> Option<Vec<Cell>> {
        let moves = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
        moves.map(|(down, right)| self.offset(corner, down, right)).collect()
    }

    /// A cell and those that follow it by the same move, up to the grid's edge.
    pub(crate) fn ray(&self, start: Cell, (down, right): (i8, i8)) -> Vec<Cell> {
        std::iter::successors(Some(start), |&cell| self.offset(cell, down, right)).collect()
    }
}
