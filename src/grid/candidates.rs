//! The bitmask candidate grid that techniques read.

use super::geometry::Geometry;
use super::{Candidate, Cell, CellSet, Digit, DigitSet, Grid, House, Puzzle, Shape, Slot, SlotSet};

/// A position with its candidates, as a [`Technique`](crate::Technique) sees it.
///
/// A filled cell has no candidates, and its digit is not a candidate of its peers. Methods panic,
/// as a slice does, when given a cell, house or digit that the grid does not have.
#[derive(Clone, Debug)]
pub struct CandidateGrid {
    geometry: &'static Geometry,
    grid: Grid,
    givens: CellSet,
    uniqueness: Uniqueness,
    contradicted: bool,
    // Three views of the same candidates, which `eliminate` keeps equal.
    by_cell: Vec<DigitSet>,
    by_digit: Vec<CellSet>,
    by_house_and_digit: Vec<SlotSet>,
    // For each house.
    empty_slots: Vec<SlotSet>,
    missing_digits: Vec<DigitSet>,
}

/// How much the solver has proved about a position. Each variant implies the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Uniqueness {
    /// Nothing: it may have any number of solutions.
    Unproved,
    /// It has one solution, but perhaps only because of what was placed or erased.
    Position,
    /// The givens alone have one solution, and the position keeps it.
    Givens,
}

/// A grid above [`CandidateGrid::MAX_SIZE`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rater takes grids up to {max}×{max}, and this one is {size}×{size}", max = CandidateGrid::MAX_SIZE)]
pub struct TooLarge {
    size: usize,
}

impl CandidateGrid {
    /// The largest size that techniques work on.
    pub const MAX_SIZE: usize = 25;

    /// Every candidate that the puzzle's filled cells allow, less those that it has erased.
    pub fn new(puzzle: &Puzzle) -> Result<Self, TooLarge> {
        let shape = puzzle.grid().shape();
        Self::check_size(shape)?;
        let size = shape.size();
        let mut this = Self {
            geometry: Geometry::of(shape),
            grid: puzzle.grid().clone(),
            givens: shape.cells().filter(|&cell| puzzle.is_given(cell)).collect(),
            uniqueness: Uniqueness::Unproved,
            contradicted: false,
            by_cell: vec![DigitSet::default(); size * size],
            by_digit: vec![CellSet::default(); size],
            by_house_and_digit: vec![SlotSet::default(); 3 * size * size],
            empty_slots: vec![SlotSet::first(size); 3 * size],
            missing_digits: vec![DigitSet::first(size); 3 * size],
        };
        puzzle.grid().filled().for_each(|entry| this.occupy_houses(entry));
        for cell in shape.cells().filter(|&cell| puzzle.grid().get(cell).is_none()) {
            this.add_allowed_candidates(cell);
        }
        this.contradicted |= (this.houses())
            .any(|house| this.missing(house).iter().any(|d| this.slots(house, d).is_empty()));
        puzzle.exclusions().for_each(|erased| this.eliminate(erased));
        Ok(this)
    }

    /// The filled cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its dimensions.
    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// Whether a cell was filled from the start.
    pub fn is_given(&self, cell: Cell) -> bool {
        self.givens.contains(cell)
    }

    /// What a technique may assume about the number of solutions.
    pub fn uniqueness(&self) -> Uniqueness {
        self.uniqueness
    }

    /// A cell's candidates.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.by_cell[self.shape().cell_index(cell)]
    }

    /// The cells that have this candidate.
    pub fn cells_with(&self, digit: Digit) -> CellSet {
        self.by_digit[digit.index()]
    }

    /// The cells of a house that have this candidate.
    pub fn places(&self, house: House, digit: Digit) -> impl Iterator<Item = Cell> + Clone {
        self.slots(house, digit).iter().map(move |slot| self.cell_at(house, slot))
    }

    /// The digits not yet placed in a house.
    pub fn missing(&self, house: House) -> DigitSet {
        self.missing_digits[self.shape().house_index(house)]
    }

    /// The other cells of a cell's box, row and column.
    pub fn peers(&self, cell: Cell) -> CellSet {
        self.geometry.peers[self.shape().cell_index(cell)]
    }

    /// The cells of a house.
    pub fn cells_in(&self, house: House) -> CellSet {
        self.geometry.house_sets[self.shape().house_index(house)]
    }

    /// The candidates for `digit` that see every one of `cells`.
    pub fn seeing_all<I: IntoIterator<Item = Cell>>(
        &self,
        digit: Digit,
        cells: I,
    ) -> impl Iterator<Item = Candidate> + use<I> {
        let seeing = cells.into_iter().fold(self.cells_with(digit), |set, it| set & self.peers(it));
        seeing.iter().map(move |cell| Candidate::new(cell, digit))
    }

    pub(crate) fn check_size(shape: Shape) -> Result<(), TooLarge> {
        match shape.size() {
            size if size > Self::MAX_SIZE => Err(TooLarge { size }),
            _ => Ok(()),
        }
    }

    /// Whether it is a candidate here. Anything may be asked, in range or not.
    pub(crate) fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        let shape = self.shape();
        shape.has_cell(cell) && shape.has_digit(digit) && self.candidates(cell).contains(digit)
    }

    /// The empty cells that still have candidates, with them.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = (Cell, DigitSet)> + Clone {
        // The rows' cells, one row after another, are all the cells in order.
        let all = &self.geometry.house_cells[self.by_cell.len()..];
        all.iter().copied().zip(self.by_cell.iter().copied()).filter(|(_, it)| !it.is_empty())
    }

    /// The empty cells of a house, with their candidates.
    pub(crate) fn empty_cells_in(&self, house: House) -> impl Iterator<Item = (Cell, DigitSet)> {
        let cells = self.empty_slots(house).iter().map(move |slot| self.cell_at(house, slot));
        cells.map(|cell| (cell, self.candidates(cell)))
    }

    pub(crate) fn bivalue_cells(&self) -> CellSet {
        self.open_cells().filter(|(_, it)| it.pair().is_some()).map(|(cell, _)| cell).collect()
    }

    pub(crate) fn houses(&self) -> impl Iterator<Item = House> + Clone + use<> {
        self.geometry.houses.iter().copied()
    }

    pub(crate) fn houses_of(&self, cell: Cell) -> [House; 3] {
        self.memberships(cell).map(|(house, _)| house)
    }

    /// The houses that hold both cells.
    pub(crate) fn shared_houses(&self, a: Cell, b: Cell) -> impl Iterator<Item = House> + use<> {
        let both = self.houses_of(a).into_iter().zip(self.houses_of(b));
        both.filter_map(|(of_a, of_b)| (of_a == of_b).then_some(of_a))
    }

    pub(crate) fn slots(&self, house: House, digit: Digit) -> SlotSet {
        self.by_house_and_digit[self.house_digit_index(house, digit)]
    }

    pub(crate) fn empty_slots(&self, house: House) -> SlotSet {
        self.empty_slots[self.shape().house_index(house)]
    }

    pub(crate) fn cell_at(&self, house: House, slot: Slot) -> Cell {
        let shape = self.shape();
        self.geometry.house_cells[shape.house_index(house) * shape.size() + slot.index()]
    }

    /// Whether two digits clash, a cell has no candidate or a digit has no place in a house.
    pub(crate) fn is_contradicted(&self) -> bool {
        self.contradicted
    }

    pub(crate) fn is_full(&self) -> bool {
        self.empty_slots.iter().all(|slots| slots.is_empty())
    }

    pub(crate) fn set_uniqueness(&mut self, proved: Uniqueness) {
        self.uniqueness = proved;
    }

    /// Fills a cell, and removes the candidates that this rules out.
    pub(crate) fn place(&mut self, entry: Candidate) {
        let Candidate { cell, digit } = entry;
        if !self.candidates(cell).contains(digit) {
            self.contradicted = true;
            return;
        }
        self.grid.put(cell, Some(digit));
        self.occupy_houses(entry);
        self.candidates(cell).iter().for_each(|own| self.eliminate(Candidate::new(cell, own)));
        self.seeing_all(digit, [cell]).for_each(|rival| self.eliminate(rival));
    }

    pub(crate) fn eliminate(&mut self, Candidate { cell, digit }: Candidate) {
        let index = self.shape().cell_index(cell);
        self.by_cell[index] = self.by_cell[index].without(digit);
        self.contradicted |= self.by_cell[index].is_empty() && self.grid.get(cell).is_none();
        self.by_digit[digit.index()].remove(cell);
        for (house, slot) in self.memberships(cell) {
            let index = self.house_digit_index(house, digit);
            let left = self.by_house_and_digit[index].without(slot);
            self.by_house_and_digit[index] = left;
            self.contradicted |= left.is_empty() && self.missing(house).contains(digit);
        }
    }

    fn occupy_houses(&mut self, Candidate { cell, digit }: Candidate) {
        for (house, slot) in self.memberships(cell) {
            let index = self.shape().house_index(house);
            self.contradicted |= !self.missing_digits[index].contains(digit);
            self.missing_digits[index] = self.missing_digits[index].without(digit);
            self.empty_slots[index] = self.empty_slots[index].without(slot);
        }
    }

    fn add_allowed_candidates(&mut self, cell: Cell) {
        let [a, b, c] = self.houses_of(cell).map(|house| self.missing(house));
        let (index, allowed) = (self.shape().cell_index(cell), a & b & c);
        self.by_cell[index] = allowed;
        self.contradicted |= allowed.is_empty();
        for digit in allowed.iter() {
            self.by_digit[digit.index()].insert(cell);
            for (house, slot) in self.memberships(cell) {
                let index = self.house_digit_index(house, digit);
                self.by_house_and_digit[index].insert(slot);
            }
        }
    }

    fn memberships(&self, cell: Cell) -> [(House, Slot); 3] {
        self.geometry.memberships[self.shape().cell_index(cell)]
    }

    fn house_digit_index(&self, house: House, digit: Digit) -> usize {
        self.shape().house_index(house) * self.shape().size() + digit.index()
    }
}
