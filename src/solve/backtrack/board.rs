//! The any-size engine's state: candidate bitmasks, propagation by singles, and undo.

use crate::grid::{Candidate, Cell, Digit, Puzzle, Shape};

/// A bit per digit; the largest grid has 121.
pub(super) type Mask = u128;

/// The `options` of a constraint that a placement has met. It is above every real count.
const MET: u8 = u8::MAX;

/// Two placements clash, or a constraint has no option left.
#[derive(Clone, Copy)]
pub(super) struct Conflict;

/// A point that [`Board::undo`] can return to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

#[derive(Clone, Copy)]
enum Change {
    Removed(Candidate),
    /// With the option counts that its four constraints had.
    Placed(Candidate, [u8; 4]),
}

/// Constraints are numbered: first the n² cells, then n digits for each of the 3n houses.
pub(super) struct Board {
    shape: Shape,
    /// For each cell. A filled cell keeps its digit's bit alone.
    masks: Vec<Mask>,
    /// For each constraint, how many candidates can still meet it, or `MET`.
    options: Vec<u8>,
    /// For each cell, the index of its box, row and column.
    houses_of: Vec<[u16; 3]>,
    /// n cells for each house.
    house_cells: Vec<Cell>,
    /// Every change since the start. A candidate changes once, so there are at most n³.
    trail: Vec<Change>,
    /// Constraints that were left with one option.
    forced: Vec<usize>,
}

impl Board {
    /// The puzzle's position before any propagation. After a conflict here, the board is of no use.
    pub(super) fn new(puzzle: &Puzzle) -> (Self, Result<(), Conflict>) {
        let shape = puzzle.grid().shape();
        let house_indices = |cell| shape.houses_of(cell).map(|it| shape.house_index(it) as u16);
        let mut board = Self {
            shape,
            masks: vec![0; shape.cell_count()],
            options: vec![0; 4 * shape.cell_count()],
            houses_of: shape.cells().map(house_indices).collect(),
            house_cells: shape.houses().flat_map(|house| shape.cells_in(house)).collect(),
            trail: Vec::new(),
            forced: Vec::new(),
        };
        let state = board.set_up(puzzle);
        (board, state)
    }

    fn set_up(&mut self, puzzle: &Puzzle) -> Result<(), Conflict> {
        let (grid, shape) = (puzzle.grid(), self.shape);
        let mut missing = vec![(1 << shape.size()) - 1; 3 * shape.size()];
        for entry in grid.filled() {
            self.masks[shape.cell_index(entry.cell)] = bit(entry.digit);
            for house in self.houses_of[shape.cell_index(entry.cell)] {
                missing[usize::from(house)] &= !bit(entry.digit);
            }
            for constraint in self.constraints_of(entry) {
                if std::mem::replace(&mut self.options[constraint], MET) == MET {
                    return Err(Conflict);
                }
            }
        }
        let empty_cells = shape.cells().enumerate().filter(|&(_, cell)| grid.get(cell).is_none());
        for (index, _) in empty_cells.clone() {
            let [a, b, c] = self.houses_of[index].map(|house| missing[usize::from(house)]);
            self.masks[index] = a & b & c;
        }
        for erased in puzzle.exclusions() {
            self.masks[shape.cell_index(erased.cell)] &= !bit(erased.digit);
        }
        for (index, cell) in empty_cells {
            for digit in digits(self.masks[index]) {
                let constraints = self.constraints_of(Candidate::new(cell, digit));
                constraints.into_iter().for_each(|constraint| self.options[constraint] += 1);
            }
        }
        self.forced = (0..self.options.len()).filter(|&it| self.options[it] == 1).collect();
        if self.options.contains(&0) { Err(Conflict) } else { Ok(()) }
    }

    /// Places naked and hidden singles until there are none, and tells `placed` of each.
    pub(super) fn propagate(&mut self, mut placed: impl FnMut(Candidate)) -> Result<(), Conflict> {
        while let Some(constraint) = self.forced.pop() {
            if self.options[constraint] != MET {
                let single = self.options_of(constraint).next().ok_or(Conflict)?;
                placed(single);
                self.place(single)?;
            }
        }
        Ok(())
    }

    /// Makes a candidate true, and its rivals false.
    pub(super) fn place(&mut self, entry: Candidate) -> Result<(), Conflict> {
        let Candidate { cell, digit } = entry;
        let index = self.shape.cell_index(cell);
        let counts =
            self.constraints_of(entry).map(|it| std::mem::replace(&mut self.options[it], MET));
        self.trail.push(Change::Placed(entry, counts));
        for other in digits(self.masks[index] & !bit(digit)) {
            self.remove(Candidate::new(cell, other))?;
        }
        let size = self.shape.size();
        for (house, count) in self.houses_of[index].into_iter().zip(&counts[1..]) {
            for slot in 0..if *count > 1 { size } else { 0 } {
                let peer = self.house_cells[usize::from(house) * size + slot];
                if self.masks[self.shape.cell_index(peer)] & bit(digit) != 0 && peer != cell {
                    self.remove(Candidate::new(peer, digit))?;
                }
            }
        }
        Ok(())
    }

    /// Makes a candidate false.
    pub(super) fn remove(&mut self, candidate: Candidate) -> Result<(), Conflict> {
        self.masks[self.shape.cell_index(candidate.cell)] &= !bit(candidate.digit);
        self.trail.push(Change::Removed(candidate));
        let mut outcome = Ok(());
        for constraint in self.constraints_of(candidate) {
            let count = &mut self.options[constraint];
            *count -= u8::from(*count != MET);
            match *count {
                0 => outcome = Err(Conflict),
                1 => self.forced.push(constraint),
                _ => {}
            }
        }
        outcome
    }

    /// The present state, which must be fully propagated.
    pub(super) fn mark(&self) -> Mark {
        debug_assert!(self.forced.is_empty());
        Mark(self.trail.len())
    }

    pub(super) fn undo(&mut self, Mark(length): Mark) {
        self.forced.clear();
        for index in (length..self.trail.len()).rev() {
            match self.trail[index] {
                Change::Removed(candidate) => {
                    self.masks[self.shape.cell_index(candidate.cell)] |= bit(candidate.digit);
                    for constraint in self.constraints_of(candidate) {
                        self.options[constraint] = self.options[constraint].saturating_add(1);
                    }
                }
                Change::Placed(entry, counts) => {
                    for (constraint, count) in self.constraints_of(entry).into_iter().zip(counts) {
                        self.options[constraint] = count;
                    }
                }
            }
        }
        self.trail.truncate(length);
    }

    /// The options of the first constraint that has fewest; `None` if the grid is full.
    pub(super) fn tightest(&self) -> Option<impl Iterator<Item = Candidate>> {
        let fewest = self.options.iter().copied().min().filter(|&count| count != MET)?;
        Some(self.options_of(memchr::memchr(fewest, &self.options)?))
    }

    /// The options of each constraint that is not yet met.
    pub(super) fn open_constraints(&self) -> impl Iterator<Item = impl Iterator<Item = Candidate>> {
        (0..self.options.len()).filter(|&it| self.options[it] != MET).map(|it| self.options_of(it))
    }

    /// The grid's values, once it is full.
    pub(super) fn values(&self) -> impl Iterator<Item = u8> {
        self.masks.iter().map(|mask| mask.trailing_zeros() as u8 + 1)
    }

    fn options_of(&self, constraint: usize) -> impl Iterator<Item = Candidate> {
        let (size, cell_count) = (self.shape.size(), self.shape.cell_count());
        let (cells, wanted) = match constraint.checked_sub(cell_count) {
            // The rows' cells, which follow the boxes', are all the cells in order.
            None => (&self.house_cells[cell_count + constraint..][..1], Mask::MAX),
            Some(index) => (&self.house_cells[index - index % size..][..size], 1 << (index % size)),
        };
        cells.iter().flat_map(move |&cell| {
            let present = self.masks[self.shape.cell_index(cell)] & wanted;
            digits(present).map(move |digit| Candidate::new(cell, digit))
        })
    }

    fn constraints_of(&self, Candidate { cell, digit }: Candidate) -> [usize; 4] {
        let (size, index) = (self.shape.size(), self.shape.cell_index(cell));
        let in_house = |house: u16| (size + usize::from(house)) * size + digit.index();
        let [a, b, c] = self.houses_of[index];
        [index, in_house(a), in_house(b), in_house(c)]
    }
}

fn bit(digit: Digit) -> Mask {
    1 << digit.index()
}

fn digits(mut mask: Mask) -> impl Iterator<Item = Digit> {
    std::iter::from_fn(move || {
        let digit = (mask != 0).then(|| Digit::from_index(mask.trailing_zeros() as u8))?;
        mask &= mask - 1;
        Some(digit)
    })
}
