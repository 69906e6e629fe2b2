//! A puzzle, fresh or partly played.

use std::collections::BTreeSet;

use super::{Candidate, Cell, Grid, OutOfRange};

/// A puzzle's givens, with any digits placed and candidates erased since.
///
/// Make one from a [`Grid`] of givens, or parse one from text in any format that
/// [`Reader`](crate::Reader) knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    grid: Grid,
    /// `None` for a fresh puzzle, which keeps large batches small.
    progress: Option<Box<Progress>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Progress {
    placed: BTreeSet<Cell>,
    erased: BTreeSet<Candidate>,
}

impl Puzzle {
    /// The filled cells, given or placed.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The givens alone.
    pub fn givens(&self) -> Grid {
        let mut givens = self.grid.clone();
        self.progress.iter().flat_map(|it| &it.placed).for_each(|&cell| givens.put(cell, None));
        givens
    }

    /// Whether a cell was filled from the start.
    pub fn is_given(&self, cell: Cell) -> bool {
        self.grid.get(cell).is_some()
            && !self.progress.as_ref().is_some_and(|it| it.placed.contains(&cell))
    }

    /// The candidates that were erased, row by row.
    pub fn erased(&self) -> impl Iterator<Item = Candidate> {
        self.progress.iter().flat_map(|it| it.erased.iter().copied())
    }

    /// Fills a cell as a player would. The cell is then not a given, whatever it held.
    pub fn place(&mut self, entry: Candidate) -> Result<(), OutOfRange> {
        self.grid.set(entry.cell, Some(entry.digit))?;
        self.progress.get_or_insert_default().placed.insert(entry.cell);
        Ok(())
    }

    /// Rules a digit out of a cell. This has no effect while the cell is filled.
    pub fn erase(&mut self, candidate: Candidate) -> Result<(), OutOfRange> {
        let shape = self.grid.shape();
        if !shape.has_cell(candidate.cell) || !shape.has_digit(candidate.digit) {
            return Err(OutOfRange);
        }
        self.progress.get_or_insert_default().erased.insert(candidate);
        Ok(())
    }

    /// Whether nothing was placed or erased.
    pub(crate) fn is_fresh(&self) -> bool {
        self.progress.is_none()
    }

    /// The erased candidates that constrain the solution: those of empty cells.
    pub(crate) fn exclusions(&self) -> impl Iterator<Item = Candidate> {
        self.erased().filter(|erased| self.grid.get(erased.cell).is_none())
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self { grid: givens, progress: None }
    }
}
