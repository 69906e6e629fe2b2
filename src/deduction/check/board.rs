//! The checker's own model of a position: plain arrays, and the rules.

use std::cell::{Cell as Counter, OnceCell};
use std::rc::Rc;

use super::{Flaw, Truth, require};
use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet, Grid, House, Puzzle, Shape};
use crate::limit::Limit;
use crate::rules::Rules;
use crate::rules::conditions::{Condition, Test};
use crate::rules::regions::Region;
use crate::solve::Solver;

/// How many candidates the check of one step may look at. A hostile trace cannot make it hang.
const BUDGET: u64 = 200_000_000;
/// The limit is checked each time that this much of the budget is spent, which is within a millisecond or so.
const CHECK_PERIOD: u64 = 1 << 15;

#[derive(Clone)]
pub(crate) struct Board<'a> {
    start: &'a Puzzle,
    limit: &'a Limit,
    grid: Grid,
    candidates: Vec<DigitSet>,
    first_candidates: Rc<[DigitSet]>,
    /// For each cell of a variant, the conditions on it, but for those that only make cells differ.
    conditions: Rc<[Vec<&'a Condition>]>,
    /// Up to 2, for the starting position and for its givens alone.
    solution_counts: Rc<[OnceCell<Option<u64>>; 2]>,
    /// Like those counts, it is shared with the board's copies.
    budget: Rc<Counter<u64>>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(start: &'a Puzzle, limit: &'a Limit) -> Self {
        let (grid, shape) = (start.grid().clone(), start.grid().shape());
        let all = |cell| shape.digits().filter(|_| grid.get(cell).is_none()).collect();
        let mut board = Self {
            start,
            limit,
            candidates: shape.cells().map(all).collect(),
            grid,
            first_candidates: Rc::default(),
            conditions: start.grid().rules().map(conditions_by_cell).unwrap_or_default(),
            solution_counts: Default::default(),
            budget: Rc::new(Counter::new(BUDGET)),
        };
        start.grid().filled().for_each(|entry| board.clear_peers(entry));
        start.erased().for_each(|erased| board.eliminate(erased));
        board.first_candidates = board.candidates[..].into();
        board
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn limit(&self) -> &'a Limit {
        self.limit
    }

    pub(super) fn shape(&self) -> Shape {
        self.grid.shape()
    }

    pub(super) fn name(&self, candidate: Candidate) -> String {
        self.grid.symbols().notation(candidate)
    }

    pub(super) fn digits(&self, cell: Cell) -> DigitSet {
        self.candidates[self.shape().cell_index(cell)]
    }

    /// The candidates that a cell had before the first step.
    pub(super) fn first_digits(&self, cell: Cell) -> DigitSet {
        self.first_candidates[self.shape().cell_index(cell)]
    }

    pub(super) fn has(&self, candidate: Candidate) -> bool {
        self.digits(candidate.cell).contains(candidate.digit)
    }

    pub(super) fn is_given(&self, cell: Cell) -> bool {
        self.start.is_given(cell)
    }

    pub(super) fn is_in(&self, house: House, cell: Cell) -> bool {
        self.grid.houses_of(cell).contains(&house)
    }

    pub(super) fn sees(&self, a: Cell, b: Cell) -> bool {
        if let Some(rules) = self.grid.rules() {
            return rules.regions().peers(a).contains(b);
        }
        let shape = self.shape();
        a != b
            && (a.row() == b.row()
                || a.column() == b.column()
                || shape.box_of(a) == shape.box_of(b))
    }

    /// Whether the rules forbid both to be true.
    pub(super) fn are_rivals(&self, a: Candidate, b: Candidate) -> bool {
        let clash = if a.digit == b.digit { self.sees(a.cell, b.cell) } else { a.cell == b.cell };
        clash || !self.conditions.is_empty() && a.cell != b.cell && self.break_a_condition(a, b)
    }

    /// Only one whose other cells are all filled counts.
    fn break_a_condition(&self, a: Candidate, b: Candidate) -> bool {
        let value = |&cell: &Cell| {
            let own = [a, b].into_iter().find(|it| it.cell == cell).map(|it| it.digit);
            own.or(self.grid.get(cell)).map(|digit| self.value(digit))
        };
        self.conditions[self.shape().cell_index(a.cell)].iter().any(|condition| {
            // Once the budget is spent, the step fails at its next payment.
            self.spend(condition.cells.len()).is_ok()
                && condition.cells.contains(&b.cell)
                && Option::<Vec<_>>::from_iter(condition.cells.iter().map(value))
                    .is_some_and(|values| !condition.is_met_by(&values))
        })
    }

    /// What a digit counts as in a variant's rules.
    pub(super) fn value(&self, digit: Digit) -> i32 {
        self.grid.rules().map_or(digit.index() as i32 + 1, |rules| rules.layout().value(digit))
    }

    /// A cell's candidates, or the digit that fills it.
    pub(super) fn possible(&self, cell: Cell) -> DigitSet {
        self.grid.get(cell).map_or(self.digits(cell), DigitSet::of)
    }

    pub(super) fn region(&self, region: Region) -> Result<Vec<Cell>, Flaw> {
        let regions = self.grid.rules().map(Rules::regions);
        self.spend(self.shape().size() + regions.map_or(0, |it| it.extra().len()))?;
        let cells = regions.map(|it| it.cells_in(region)).unwrap_or_default();
        require!(!cells.is_empty(), "the puzzle has no such region");
        Ok(cells)
    }

    pub(super) fn full_region(&self, region: Region) -> Result<Vec<Cell>, Flaw> {
        let cells = self.region(region)?;
        require!(cells.len() == self.shape().size(), "the region need not hold every digit");
        Ok(cells)
    }

    /// The candidate's cell, and its digit in its three houses.
    pub(super) fn constraints_of(&self, Candidate { cell, digit }: Candidate) -> [Constraint; 4] {
        let [a, b, c] = self.grid.houses_of(cell).map(|house| Constraint::House { house, digit });
        [Constraint::Cell { cell }, a, b, c]
    }

    /// Every constraint that is not yet met.
    pub(super) fn open_constraints(&self) -> impl Iterator<Item = Constraint> {
        let shape = self.shape();
        let of_house =
            move |house| shape.digits().map(move |digit| Constraint::House { house, digit });
        let of_cells = shape.cells().map(|cell| Constraint::Cell { cell });
        of_cells.chain(shape.houses().flat_map(of_house)).filter(|&it| self.is_open(it))
    }

    pub(super) fn is_open(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::Cell { cell } => self.grid.get(cell).is_none(),
            Constraint::House { house, digit } => {
                self.grid.cells_in(house).all(|cell| self.grid.get(cell) != Some(digit))
            }
            Constraint::Region { region, digit } => self
                .region(Region::Extra(region))
                .is_ok_and(|cells| cells.iter().all(|&cell| self.grid.get(cell) != Some(digit))),
        }
    }

    /// A constraint's candidates. One of them is true, unless it is already met.
    pub(super) fn options(&self, constraint: Constraint) -> Result<Truth, Flaw> {
        self.spend(self.shape().size())?;
        Ok(match constraint {
            Constraint::Cell { cell } => {
                require!(self.is_open(constraint), "{cell} is already filled");
                self.digits(cell).iter().map(|digit| Candidate::new(cell, digit)).collect()
            }
            Constraint::House { house, digit } => {
                let symbol = self.grid.symbols().symbol(digit);
                require!(self.is_open(constraint), "{house} already has its {symbol}");
                let places = self.grid.cells_in(house).map(|cell| Candidate::new(cell, digit));
                places.filter(|&it| self.has(it)).collect()
            }
            Constraint::Region { region, digit } => {
                let cells = self.full_region(Region::Extra(region))?.into_iter();
                require!(self.is_open(constraint), "the region already has that digit");
                cells.map(|cell| Candidate::new(cell, digit)).filter(|&it| self.has(it)).collect()
            }
        })
    }

    /// The number of solutions, up to 2, of the starting position or of its givens alone.
    pub(crate) fn solution_count(&self, of_givens: bool) -> Result<u64, Flaw> {
        let count = self.solution_counts[usize::from(of_givens)].get_or_init(|| {
            let puzzle = if of_givens { &self.start.givens().into() } else { self.start };
            Solver::new().limited(self.limit.clone()).count(puzzle, Some(2)).ok()
        });
        count.ok_or_else(|| "time ran out".to_owned())
    }

    pub(super) fn renew_budget(&mut self) {
        self.budget.set(BUDGET);
    }

    /// Every loop whose length a trace can choose pays here, so this bounds the cost of a step.
    pub(super) fn spend(&self, work: usize) -> Result<(), Flaw> {
        let before = self.budget.get();
        let left = before.saturating_sub(work as u64);
        self.budget.set(left);
        require!(left > 0, "its evidence is too large to check");
        if before / CHECK_PERIOD != left / CHECK_PERIOD {
            self.limit.check().map_err(|stopped| stopped.to_string())?;
        }
        Ok(())
    }

    /// The position as it would be without these candidates.
    pub(super) fn without(&self, lost: impl Iterator<Item = Candidate>) -> Result<Self, Flaw> {
        self.spend(self.shape().cell_count())?;
        let mut copy = self.clone();
        lost.for_each(|it| copy.eliminate(it));
        Ok(copy)
    }

    pub(super) fn eliminate(&mut self, Candidate { cell, digit }: Candidate) {
        let index = self.shape().cell_index(cell);
        self.candidates[index] = self.candidates[index].without(digit);
    }

    pub(super) fn place(&mut self, entry: Candidate) -> Result<(), Flaw> {
        require!(self.has(entry), "{} is not a candidate at that point", self.name(entry));
        self.grid.put(entry.cell, Some(entry.digit));
        let index = self.shape().cell_index(entry.cell);
        self.candidates[index] = DigitSet::default();
        self.clear_peers(entry);
        Ok(())
    }

    fn clear_peers(&mut self, Candidate { cell, digit }: Candidate) {
        let start = self.start.grid();
        start.peers(cell).for_each(|peer| self.eliminate(Candidate::new(peer, digit)));
    }
}

fn conditions_by_cell(rules: &Rules) -> Rc<[Vec<&Condition>]> {
    let shape = rules.layout().shape();
    let mut by_cell = vec![Vec::new(); shape.cell_count()];
    for (_, condition) in rules.all_conditions().filter(|it| !matches!(it.1.test, Test::Different))
    {
        condition.cells.iter().for_each(|&cell| by_cell[shape.cell_index(cell)].push(condition));
    }
    by_cell.into()
}
