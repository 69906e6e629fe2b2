//! A word for each empty cell, laid out so that a pass over them all is a few vector operations.

use std::ops::{Index, IndexMut, Range};

/// A set of players.
pub(super) type Players = u64;

/// An empty cell's position among those of the start.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellNumber(pub(super) u16);

/// The cells that a pass looks at. It has whole blocks, to which the compiler unrolls its loops.
#[derive(Clone, Copy)]
pub(super) struct Window {
    first_block: usize,
    blocks: usize,
}

impl Window {
    const BLOCK: usize = 16;

    pub(super) fn over(cell_count: usize) -> Self {
        Self { first_block: 0, blocks: cell_count.div_ceil(Self::BLOCK) }
    }

    #[inline(always)]
    pub(super) fn cells<const CELLS: usize>(self) -> Range<usize> {
        let end = self.blocks.min(CELLS / Self::BLOCK);
        Self::BLOCK * self.first_block.min(end)..Self::BLOCK * end
    }

    /// Leaves out its first block, once that is empty for nobody.
    #[inline(always)]
    pub(super) fn narrow<const CELLS: usize>(&mut self, empty: &ByCell<CELLS>) {
        if let Some(first) = empty.within(*self).first_chunk::<{ Window::BLOCK }>() {
            self.first_block +=
                usize::from(first.iter().fold(0, |all, players| all | players) == 0);
        }
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct ByCell<const CELLS: usize>(pub(super) [u64; CELLS]);

impl<const CELLS: usize> ByCell<CELLS> {
    pub(super) const ZERO: Self = Self([0; CELLS]);

    #[inline(always)]
    pub(super) fn within(&self, window: Window) -> &[u64] {
        &self.0[window.cells::<CELLS>()]
    }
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
