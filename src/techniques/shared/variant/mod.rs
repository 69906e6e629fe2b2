//! A variant as the techniques see it: its regions, and its rules' primitives as *clues*.

mod clue;
mod conflicts;
mod fillings;
mod narrowing;
mod sums;
mod totals;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

pub(in crate::techniques) use clue::{Check, Clue, Form, Source};
pub(in crate::techniques) use fillings::Fillings;
pub(in crate::techniques) use narrowing::{may_hold, once_and_twice};

use crate::grid::{Candidate, CandidateGrid, Cell, CellSet, Digit, DigitSet, House};
use crate::rules::Rules;
use crate::rules::primitive::{CellIndex, Cells, Equation, Mask};
use crate::rules::regions::{Region, RuleId};

/// For each cell, its candidates or the digit that fills it.
pub(in crate::techniques) type Digits = [Mask; 256];

/// A region with its cells.
pub(in crate::techniques) struct Area {
    pub(in crate::techniques) region: Region,
    pub(in crate::techniques) cells: Cells,
    pub(in crate::techniques) set: CellSet,
}

/// All that stays the same from step to step.
pub(in crate::techniques) struct Model {
    pub(in crate::techniques) size: usize,
    lowest: i32,
    cells: Vec<Cell>,
    /// The houses, then the rules' own regions.
    areas: Vec<Area>,
    pub(in crate::techniques) clues: Vec<Clue>,
    /// The rules' own, for the rule of 45.
    sums: Vec<(RuleId, Equation)>,
    /// What that leaves of one region, and of several.
    totals: [OnceCell<Vec<Clue>>; 2],
    /// For groups of clues, what [`Clue::is_settled`] keeps for one.
    settled_groups: RefCell<HashMap<[usize; 2], usize>>,
}

impl Model {
    pub(super) fn new(rules: &Rules, grid: &CandidateGrid) -> Self {
        let shape = grid.shape();
        let is_own = |house: &House| !matches!(house, House::Box(_)) || rules.layout().is_tiled();
        let houses = shape.houses().filter(is_own).map(Region::House);
        let extra = rules.regions().extra().iter().map(|&(id, _)| Region::Extra(id));
        let area = |region| {
            let cells = rules.regions().cells_in(region);
            let indices = cells.iter().map(|&cell| shape.cell_index(cell) as CellIndex);
            Area { region, cells: indices.collect(), set: cells.into_iter().collect() }
        };
        let mut model = Self {
            size: shape.size(),
            lowest: rules.layout().lowest(),
            cells: shape.cells().collect(),
            areas: houses.chain(extra).map(area).collect(),
            clues: Vec::new(),
            sums: Vec::new(),
            totals: Default::default(),
            settled_groups: RefCell::default(),
        };
        for (rule, item) in (0..).map(RuleId).zip(rules.items()) {
            model.add_clues(rule, rules.primitives_of(item), grid);
        }
        model
    }

    pub(in crate::techniques) fn cell(&self, index: CellIndex) -> Cell {
        self.cells[usize::from(index)]
    }

    /// Those that hold every digit.
    pub(in crate::techniques) fn full_areas(&self) -> impl Iterator<Item = &Area> + Clone {
        self.areas.iter().filter(|area| area.cells.len() == self.size)
    }

    pub(in crate::techniques) fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// Those that are no houses.
    pub(in crate::techniques) fn extra_areas(&self) -> impl Iterator<Item = &Area> {
        self.areas.iter().filter(|area| matches!(area.region, Region::Extra(_)))
    }

    /// Those of them that hold every digit.
    pub(in crate::techniques) fn full_extra_areas(&self) -> impl Iterator<Item = &Area> {
        self.extra_areas().filter(|area| area.cells.len() == self.size)
    }

    fn all_differ(&self, cells: &[CellIndex], grid: &CandidateGrid) -> bool {
        (1..cells.len()).all(|at| self.all_see(cells[at], &cells[..at], grid))
    }

    fn all_see(&self, cell: CellIndex, others: &[CellIndex], grid: &CandidateGrid) -> bool {
        others.iter().all(|&other| grid.sees(self.cell(cell), self.cell(other)))
    }
}

/// A model at one step.
#[derive(Clone, Copy)]
pub(in crate::techniques) struct Position<'a> {
    pub(in crate::techniques) model: &'a Model,
    pub(in crate::techniques) grid: &'a CandidateGrid,
    pub(in crate::techniques) digits: &'a Digits,
}

pub(super) fn digits_of(grid: &CandidateGrid) -> Digits {
    let mut digits = [0; 256];
    for (own, cell) in digits.iter_mut().zip(grid.shape().cells()) {
        *own = grid.grid().get(cell).map_or(grid.candidates(cell), DigitSet::of).bits() as Mask;
    }
    digits
}

pub(in crate::techniques) fn digit_set(mask: Mask) -> DigitSet {
    DigitSet::from_bits(mask.into())
}

pub(in crate::techniques) fn mask_of(digit: Digit) -> Mask {
    1 << digit.index()
}

impl<'a> Position<'a> {
    pub(in crate::techniques) fn is_open(self, cell: CellIndex) -> bool {
        self.grid.grid().numbers()[usize::from(cell)] == 0
    }

    /// The empty ones among some cells.
    pub(in crate::techniques) fn open(self, cells: &[CellIndex]) -> Cells {
        cells.iter().copied().filter(|&cell| self.is_open(cell)).collect()
    }

    pub(in crate::techniques) fn all_differ(self, cells: &[CellIndex]) -> bool {
        self.model.all_differ(cells, self.grid)
    }

    /// The candidates of these cells that are not among the digits that are left.
    pub(in crate::techniques) fn lost(self, cells: &[CellIndex], left: &Digits) -> Vec<Candidate> {
        let mut lost = Vec::new();
        for &index in cells.iter().filter(|&&cell| self.is_open(cell)) {
            let (cell, at) = (self.model.cell(index), usize::from(index));
            let gone = digit_set(self.digits[at] & !left[at]);
            lost.extend(gone.iter().map(|digit| Candidate::new(cell, digit)));
        }
        lost
    }

    /// How much of some cells is undecided. A grid only loses candidates, so an equal amount means that
    /// they have not changed.
    pub(in crate::techniques) fn freedom(self, cells: &[CellIndex]) -> usize {
        let open = cells.iter().filter(|&&cell| self.is_open(cell));
        open.map(|&cell| self.digits[usize::from(cell)].count_ones() as usize).sum()
    }

    /// Runs a search on a group of clues, unless it found nothing when they had as much freedom.
    pub(in crate::techniques) fn unless_settled<T>(
        self,
        group: [usize; 2],
        freedom: usize,
        search: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        if self.model.settled_groups.borrow().get(&group) == Some(&freedom) {
            return None;
        }
        search().or_else(|| {
            self.model.settled_groups.borrow_mut().insert(group, freedom);
            None
        })
    }

    /// The rules' own clues and what the rule of 45 leaves, each with two or more empty cells. Of the
    /// latter only those count that have no more than `longest`.
    pub(in crate::techniques) fn live_clues(
        self,
        longest: usize,
    ) -> impl Iterator<Item = (usize, &'a Clue)> {
        let all = self.model.clues.iter().chain(self.totals(false)).chain(self.totals(true));
        all.enumerate().filter(move |(_, clue)| {
            let open = clue.cells.iter().filter(|&&cell| self.is_open(cell)).count();
            open > 1
                && clue.is_ready(self)
                && (open <= longest || !matches!(clue.source, Source::Total { .. }))
        })
    }
}
