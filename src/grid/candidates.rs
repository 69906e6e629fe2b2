//! The bitmask candidate grid that techniques read.

use std::sync::Arc;

use super::geometry::Geometry;
use super::intersections;
use super::sets::ones_of_three;
use super::views::{HouseState, Revision, Views};
use super::{
    Candidate, Cell, CellSet, Digit, DigitSet, Grid, House, HouseOrder, Puzzle, Shape, Slot,
    SlotSet,
};
use crate::cpu::filter_without_branches;
use crate::rules::Rules;

/// A position with its candidates, as a [`Technique`](crate::Technique) sees it.
///
/// A filled cell has no candidates, and its digit is not a candidate of its peers.
///
/// # Panics
///
/// Given a cell, house or digit that the grid does not have, a method may panic or answer nonsense.
#[derive(Clone, Debug)]
pub struct CandidateGrid {
    geometry: Arc<Geometry>,
    grid: Grid,
    givens: CellSet,
    uniqueness: Uniqueness,
    views: Views,
}

/// How much the solver has proved about a position. Each variant implies the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Uniqueness {
    /// Nothing: it may have any number of solutions.
    Unproved,
    /// It has one solution, but perhaps only because of what was placed or erased.
    Position,
    /// The givens alone have one solution, and the position keeps it.
    Givens,
}

/// A grid that techniques do not work on: one above [`CandidateGrid::MAX_SIZE`], or a variant on the
/// Sudoku Explainer scale.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct TooLarge {
    cause: String,
}

impl TooLarge {
    pub(crate) fn off_se_scale(rules: &Rules) -> Self {
        let cause =
            "the Sudoku Explainer scale is for classic puzzles, and this one has variant rules";
        Self { cause: format!("{cause}: {rules}") }
    }
}

impl CandidateGrid {
    /// The largest size that techniques work on.
    pub const MAX_SIZE: usize = 25;

    /// Every candidate that the puzzle's filled cells allow, less those that it has erased.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25.
    pub fn new(puzzle: &Puzzle) -> Result<Self, TooLarge> {
        let shape = puzzle.grid().shape();
        Self::check_size(shape)?;
        let (geometry, mut views) = (Geometry::of(puzzle.grid()), Views::new(shape.size()));
        let (mut edit, mut givens) = (views.edit(), CellSet::default());
        let (sites, numbers) = (&geometry.sites[..], puzzle.grid().numbers());
        let cells = |are_filled| {
            let is_wanted = |at: u16| (numbers[usize::from(at)] != 0) == are_filled;
            filter_without_branches(0..numbers.len() as u16, is_wanted).into_iter().map(usize::from)
        };
        for at in cells(true) {
            let is_given = puzzle.is_fresh() || puzzle.is_given(geometry.cells()[at]);
            edit.occupy(&sites[at], Digit::from_index(numbers[at] - 1), is_given);
            givens.set_at(sites[at].spot, is_given);
        }
        for at in cells(false) {
            edit.add_allowed_candidates(&sites[at]);
        }
        edit.count_places();
        let (grid, uniqueness) = (puzzle.grid().clone(), Uniqueness::Unproved);
        let mut this = Self { geometry, grid, givens, uniqueness, views };
        if puzzle.grid().rules().is_some() {
            puzzle.grid().filled().for_each(|entry| this.clear_peers(entry));
        }
        if !puzzle.is_fresh() {
            puzzle.exclusions().for_each(|erased| this.eliminate(erased));
        }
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

    /// What a technique may assume about the number of solutions. In a variant that is nothing, as a
    /// pattern that could be swapped under the classic rules may be fixed by the others.
    pub fn uniqueness(&self) -> Uniqueness {
        self.uniqueness
    }

    /// A cell's candidates.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.views.by_cell[self.shape().cell_index(cell)]
    }

    /// The cells that have this candidate.
    pub fn cells_with(&self, digit: Digit) -> CellSet {
        self.views.by_digit[digit.index()].places
    }

    /// The cells of a house that have this candidate.
    pub fn places(&self, house: House, digit: Digit) -> impl Iterator<Item = Cell> + Clone {
        self.slots(house, digit).iter().map(move |slot| self.cell_at(house, slot))
    }

    /// The digits not yet placed in a house.
    pub fn missing(&self, house: House) -> DigitSet {
        self.state(house).missing
    }

    /// The other cells of a cell's box, row and column, and those that a variant's rule makes differ from it.
    pub fn peers(&self, cell: Cell) -> CellSet {
        self.geometry.peers[self.shape().cell_index(cell)]
    }

    /// The cells of a house. In a jigsaw, the regions are the boxes.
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
        let (size, max) = (shape.size(), Self::MAX_SIZE);
        let cause =
            || format!("the rater takes grids up to {max}×{max}, and this one is {size}×{size}");
        if size > max { Err(TooLarge { cause: cause() }) } else { Ok(()) }
    }

    /// Whether it is a candidate here. Anything may be asked, in range or not.
    pub(crate) fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        let shape = self.shape();
        shape.has_cell(cell) && shape.has_digit(digit) && self.candidates(cell).contains(digit)
    }

    /// Every cell with its candidates, row by row. A filled one has none.
    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = (Cell, DigitSet)> + Clone {
        self.geometry.cells().iter().copied().zip(self.views.by_cell.iter().copied())
    }

    /// The empty cells that still have candidates, with them.
    pub(crate) fn open_cells(&self) -> std::vec::IntoIter<(Cell, DigitSet)> {
        filter_without_branches(self.cells(), |(_, digits)| !digits.is_empty()).into_iter()
    }

    /// The empty cells of a house, with their candidates.
    pub(crate) fn empty_cells_in(&self, house: House) -> impl Iterator<Item = (Cell, DigitSet)> {
        let cells = self.empty_slots(house).iter().map(move |slot| self.cell_at(house, slot));
        cells.map(|cell| (cell, self.candidates(cell)))
    }

    /// The houses that have one empty cell.
    pub(crate) fn nearly_full_houses(&self, order: HouseOrder) -> impl Iterator<Item = House> {
        let [boxes, rows, columns] = self.views.totals.nearly_full;
        let by_kind = match order {
            HouseOrder::RowsFirst => [boxes, rows, columns],
            HouseOrder::ColumnsFirst => [boxes, columns, rows],
        };
        ones_of_three(by_kind)
            .map(move |(kind, at)| self.houses_in(order)[kind * self.shape().size() + at])
    }

    /// For each house, the digits whose places lie in one crossing house, which has other places too.
    /// `None` unless the grid has the boxes of a 9×9.
    pub(crate) fn locked_digits(&self) -> Option<[DigitSet; 27]> {
        let has_boxes = self.grid.rules().is_none_or(|rules| rules.layout().has_boxes());
        let by_cell = self.views.by_cell.first_chunk()?;
        (has_boxes && self.shape() == Shape::CLASSIC).then(|| intersections::locked_digits(by_cell))
    }

    pub(crate) fn univalue_cells(&self) -> CellSet {
        self.views.totals.univalue
    }

    /// The digits that a house lacks, and has one place for. After a contradiction, one may have none.
    pub(crate) fn lone_digits(&self, house: House) -> DigitSet {
        self.state(house).scarce & self.missing(house)
    }

    pub(crate) fn bivalue_cells(&self) -> CellSet {
        self.views.totals.bivalue
    }

    pub(crate) fn houses(&self) -> impl Iterator<Item = House> + Clone + use<> {
        self.geometry.houses.iter().copied()
    }

    /// The houses that have [lone digits](Self::lone_digits).
    #[inline]
    pub(crate) fn houses_with_lone_digits(&self, order: HouseOrder) -> impl Iterator<Item = House> {
        let (size, has_lone) =
            (self.shape().size(), |house: &HouseState| !(house.scarce & house.missing).is_empty());
        order.kinds().iter().flat_map(move |kind| {
            let own = self.views.by_house[kind * size..][..size]
                .iter()
                .zip(&self.geometry.houses[kind * size..]);
            own.filter(move |(state, _)| has_lone(state)).map(|(_, &house)| house)
        })
    }

    fn houses_in(&self, order: HouseOrder) -> &[House] {
        match order {
            HouseOrder::RowsFirst => self.geometry.houses,
            HouseOrder::ColumnsFirst => &self.geometry.houses_columns_first,
        }
    }

    pub(crate) fn houses_of(&self, cell: Cell) -> [House; 3] {
        self.geometry.houses_of[self.shape().cell_index(cell)]
    }

    /// The houses that hold both cells.
    pub(crate) fn shared_houses(&self, a: Cell, b: Cell) -> impl Iterator<Item = House> + use<> {
        let both = self.houses_of(a).into_iter().zip(self.houses_of(b));
        both.filter_map(|(of_a, of_b)| (of_a == of_b).then_some(of_a))
    }

    pub(crate) fn slots(&self, house: House, digit: Digit) -> SlotSet {
        self.state(house).places[digit.index()]
    }

    /// For each house, the digits that it lacks and each digit's slots.
    pub(crate) fn places_by_house(&self) -> impl Iterator<Item = (DigitSet, &[SlotSet])> {
        self.views.by_house.iter().map(|house| (house.missing, &house.places[..]))
    }

    pub(crate) fn all_houses(&self) -> &'static [House] {
        self.geometry.houses
    }

    /// The number of digits that each house lacks, summed.
    #[inline]
    pub(crate) fn missing_count(&self) -> usize {
        self.views.by_house.iter().map(|house| house.missing.len()).sum()
    }

    pub(crate) fn empty_slots(&self, house: House) -> SlotSet {
        self.state(house).empty
    }

    /// The slots that are filled, but not given.
    pub(crate) fn placed_slots(&self, house: House) -> SlotSet {
        self.state(house).placed
    }

    pub(crate) fn given_digits(&self, house: House) -> DigitSet {
        self.state(house).given
    }

    /// The digits that stand in the house, but are not given.
    pub(crate) fn placed_digits(&self, house: House) -> DigitSet {
        let state = self.state(house);
        DigitSet::first(self.shape().size()) - state.missing - state.given
    }

    /// The rows and the columns in which a digit is given.
    pub(crate) fn lines_with_given(&self, digit: Digit) -> [SlotSet; 2] {
        self.views.by_digit[digit.index()].given_in
    }

    /// The indices of a cell's box, row and column.
    #[inline]
    pub(crate) fn house_indices(&self, cell: Cell) -> [usize; 3] {
        self.geometry.house_indices(self.shape().cell_index(cell))
    }

    pub(crate) fn geometry(&self) -> &Arc<Geometry> {
        &self.geometry
    }

    /// The digits that have lost a place since then.
    pub(crate) fn changed_digits(&self, since: Revision) -> DigitSet {
        let add = |bits, changed| 2 * bits + u32::from(changed > since);
        DigitSet::from_bits(self.views.by_digit.iter().rev().map(|it| it.changed).fold(0, add))
    }

    pub(crate) fn revision(&self) -> Revision {
        self.views.totals.revision
    }

    /// Whether a cell of the house has lost a candidate since then.
    pub(crate) fn has_changed(&self, house: House, since: Revision) -> bool {
        self.state(house).changed > since
    }

    pub(crate) fn cell_at(&self, house: House, slot: Slot) -> Cell {
        let shape = self.shape();
        self.geometry.house_cells[shape.house_index(house) * shape.size() + slot.index()]
    }

    /// The cell must lie in the house.
    pub(crate) fn slot_in(&self, house: House, cell: Cell) -> Slot {
        match house {
            House::Row(_) => Slot(cell.column()),
            House::Column(_) => Slot(cell.row()),
            House::Box(_) => {
                let own = self.geometry.sites[self.shape().cell_index(cell)].memberships[0].slot;
                Slot(own.bits().trailing_zeros() as u8)
            }
        }
    }

    /// The house at this position in [`houses`](Self::houses).
    pub(crate) fn house_at(&self, index: usize) -> House {
        self.geometry.houses[index]
    }

    pub(crate) fn sees(&self, a: Cell, b: Cell) -> bool {
        self.geometry.peers[self.shape().cell_index(a)].contains(b)
    }

    /// Whether they are two digits of one cell, or one digit in cells that see each other.
    pub(crate) fn are_rivals(&self, a: Candidate, b: Candidate) -> bool {
        if a.digit == b.digit { self.sees(a.cell, b.cell) } else { a.cell == b.cell }
    }

    /// The lines through a box or the boxes on a line, each with the house's slots that it holds.
    pub(crate) fn crossings(&self, house: House) -> &[(House, SlotSet)] {
        &self.geometry.crossings[self.shape().house_index(house)]
    }

    /// The other house that holds all these slots of a house, if there is one.
    pub(crate) fn crossing_with(&self, house: House, slots: SlotSet) -> Option<House> {
        self.crossings(house).iter().find(|it| (slots - it.1).is_empty()).map(|it| it.0)
    }

    /// The columns that share boxes with this one.
    pub(crate) fn stack_of(&self, column: Slot) -> SlotSet {
        self.geometry.stacks[column.index()]
    }

    /// The rows that share boxes with this one.
    pub(crate) fn band_of(&self, row: Slot) -> SlotSet {
        self.geometry.bands[row.index()]
    }

    /// Whether a house has a digit twice or no place for one, or a cell has no candidate. It does not
    /// test a variant's rules.
    pub(crate) fn is_contradicted(&self) -> bool {
        self.views.totals.is_contradicted
    }

    pub(crate) fn is_full(&self) -> bool {
        self.views.totals.empty_count == 0
    }

    pub(crate) fn set_uniqueness(&mut self, proved: Uniqueness) {
        self.uniqueness = if self.grid.rules().is_some() { Uniqueness::Unproved } else { proved };
    }

    /// Fills a cell, and removes the candidates that this rules out.
    pub(crate) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let (geometry, index) = (&*self.geometry, self.shape().cell_index(cell));
        if !self.views.by_cell[index].contains(digit) {
            self.views.totals.is_contradicted = true;
            return;
        }
        self.views.edit().place(index, digit, geometry);
        self.grid.put(cell, Some(digit));
        if self.grid.rules().is_some() {
            self.clear_peers(Candidate::new(cell, digit));
        }
    }

    /// For the peers that share no house with the cell.
    #[inline(never)]
    fn clear_peers(&mut self, Candidate { cell, digit }: Candidate) {
        self.seeing_all(digit, [cell]).for_each(|rival| self.eliminate(rival));
    }

    pub(crate) fn eliminate(&mut self, Candidate { cell, digit }: Candidate) {
        if self.candidates(cell).contains(digit) {
            let site = &self.geometry.sites[self.grid.shape().cell_index(cell)];
            self.views.edit().eliminate(site, digit);
        }
    }

    fn state(&self, house: House) -> &HouseState {
        &self.views.by_house[self.shape().house_index(house)]
    }

    /// A dense number for each house and digit.
    pub(crate) fn house_digit_index(&self, house: House, digit: Digit) -> usize {
        self.shape().house_index(house) * self.shape().size() + digit.index()
    }
}
