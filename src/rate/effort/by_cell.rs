//! A word for each empty cell, laid out so that a pass over them all is a few vector operations.

use std::ops::{Index, IndexMut};

/// A set of players.
pub(super) type Players = u64;

/// An empty cell's position among those of the start.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellNumber(pub(super) u16);

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct ByCell<const CELLS: usize>(pub(super) [u64; CELLS]);

impl<const CELLS: usize> ByCell<CELLS> {
    pub(super) const ZERO: Self = Self([0; CELLS]);
}

impl<const CELLS: usize> Index<CellNumber> for ByCell<CELLS> {
    type Output = u64;

    #[inline(always)]
    fn index(&self, CellNumber(at): CellNumber) -> &u64 {
        &self.0[usize::from(at)]
    }
}

impl<const CELLS: usize> IndexMut<CellNumber> for ByCell<CELLS> {
    #[inline(always)]
    fn index_mut(&mut self, CellNumber(at): CellNumber) -> &mut u64 {
        &mut self.0[usize::from(at)]
    }
}
