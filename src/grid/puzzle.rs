//! A puzzle, fresh or partly played.

use std::collections::BTreeSet;

use smallvec::smallvec;

use super::{Candidate, Cell, Grid, OutOfRange, Symbols};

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

    /// Fills a cell as a player would. The cell is then not a given, whatever it held, so a game
    /// should ask [`is_given`](Self::is_given) first.
    ///
    /// # Errors
    ///
    /// If the grid has no such cell or digit.
    pub fn place(&mut self, entry: Candidate) -> Result<(), OutOfRange> {
        self.grid.set(entry.cell, Some(entry.digit))?;
        self.progress.get_or_insert_default().placed.insert(entry.cell);
        Ok(())
    }

    /// Rules a digit out of a cell. This has no effect while the cell is filled.
    ///
    /// # Errors
    ///
    /// If the grid has no such cell or digit.
    pub fn erase(&mut self, candidate: Candidate) -> Result<(), OutOfRange> {
        let shape = self.grid.shape();
        if !shape.has_cell(candidate.cell) || !shape.has_digit(candidate.digit) {
            return Err(OutOfRange);
        }
        self.progress.get_or_insert_default().erased.insert(candidate);
        Ok(())
    }

    /// Takes back the digit that was placed in a cell, if any was. A given stays.
    pub fn clear(&mut self, cell: Cell) {
        if self.progress.as_mut().is_some_and(|it| it.placed.remove(&cell)) {
            self.grid.put(cell, None);
        }
        self.progress.take_if(|it| **it == Progress::default());
    }

    /// Takes back the erasure of a candidate, if it was erased.
    pub fn restore(&mut self, candidate: Candidate) {
        self.progress.iter_mut().for_each(|it| _ = it.erased.remove(&candidate));
        self.progress.take_if(|it| **it == Progress::default());
    }

    /// The digits that were placed, row by row.
    pub fn entries(&self) -> impl Iterator<Item = Candidate> {
        let placed = self.progress.iter().flat_map(|it| &it.placed);
        placed.filter_map(|&cell| Some(Candidate::new(cell, self.grid.get(cell)?)))
    }

    /// The same position in other symbols. It must be classic.
    pub(crate) fn with_symbols(&self, symbols: Symbols) -> Self {
        self.mapped(symbols, |candidate| candidate)
    }

    /// The position with each digit and erasure moved. The move must be one to one, on cells too,
    /// and the puzzle classic.
    pub(crate) fn mapped(&self, symbols: Symbols, to: impl Fn(Candidate) -> Candidate) -> Self {
        debug_assert!(self.grid.rules().is_none(), "the rules would be lost");
        let shape = self.grid.shape();
        let mut grid = Grid::from_values(shape, symbols, smallvec![0; shape.cell_count()]);
        self.grid.filled().map(&to).for_each(|it| grid.put(it.cell, Some(it.digit)));
        let mut progress = Progress::default();
        progress.placed.extend(self.entries().map(|entry| to(entry).cell));
        progress.erased.extend(self.erased().map(&to));
        Self { grid, progress: self.progress.as_ref().map(|_| Box::new(progress)) }
    }

    /// Whether nothing was placed or erased.
    pub fn is_fresh(&self) -> bool {
        self.progress.is_none()
    }

    pub(crate) fn is_erased(&self, candidate: Candidate) -> bool {
        self.progress.as_ref().is_some_and(|it| it.erased.contains(&candidate))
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
