//! Unique rectangles and longer loops, in Sudoku Explainer's four types.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::escapes::{Escapes, Outcome, Subsets};
use crate::deduction::{EscapeRule, Evidence, PencilledCell, ProofShape, SeRating, Step};
use crate::grid::{CandidateGrid, Cell, CellSet, DigitSet, House, Uniqueness};
use crate::techniques::on_board::{BoardTechnique, OnBoard};
use crate::techniques::shared::bits::Bits;
use crate::techniques::shared::board::Board;
use crate::techniques::shared::locked_sets;
use crate::techniques::{Definition, Findings, Level, Setting};

const RATING: SeRating = SeRating::from_tenths(45);
const MAX_SUBSET: usize = 7;

/// No loop of a 9×9 grid is longer.
const MAX_CELLS: Setting =
    Setting::new("max_cells", 4..=50, "The most cells in a loop.").with_default(18);

pub(in crate::techniques) fn unique_loop() -> Definition {
    Definition::new("unique-loop", "Unique Loop", Level::Hard, |settings| {
        OnBoard(UniqueLoop { max_cells: settings.value(&MAX_CELLS) })
    })
    .described(
        "Four or more cells that all have a and b, two in each house that they touch, cannot \
         all be reduced to {a,b}. Types 1, 2 and 4 are those of a unique rectangle. In type \
         3, two cells with extras, taken as one, complete a naked or a hidden subset. The \
         lowest rating comes first.",
    )
    .with_setting(MAX_CELLS)
    .assuming(Uniqueness::Position)
    .rated(RATING)
    .proving_by(ProofShape::DeadlyLoop)
}

struct UniqueLoop {
    max_cells: usize,
}

impl BoardTechnique for UniqueLoop {
    fn find<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        grid: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let mut found = Vec::new();
        for at in board.with_count(2, 2).iter() {
            let usable = usable_cells(at, board, grid).iter().map(|at| board.cell(at).cell);
            let mut houses = usable.clone().flat_map(|cell| grid.houses_of(cell));
            if houses.any(|house| grid.has_changed(house, findings.last_failure())) {
                let (PencilledCell { cell, digits }, max_cells) = (board.cell(at), self.max_cells);
                let (usable, path, closed) = (usable.collect(), SmallVec::new(), Vec::new());
                let mut walk =
                    LoopWalk { grid, digits, usable, max_cells, path, closed, found: &mut found };
                walk.visit(cell, None, Extras::default(), findings)?;
            }
        }
        found.sort_by_key(|it: &Found| it.rank);
        found.into_iter().try_for_each(|it| findings.report(it.step))
    }
}

/// The cells that could be on a loop whose first two-candidate cell is this one.
fn usable_cells<const WORDS: usize>(
    start: usize,
    board: &Board<WORDS>,
    grid: &CandidateGrid,
) -> Bits<WORDS> {
    let (Some([a, b]), bivalue) = (board.cell(start).digits.pair(), board.with_count(2, 2)) else {
        return Bits::NONE;
    };
    let mut usable = (board.with_digit(a) & board.with_digit(b)) - (bivalue & Bits::below(start));
    // No rule applies to more than two cells with extras, unless those are all one digit.
    while usable.contains(start)
        & ((usable & bivalue).has_at_least(2) | (usable & board.with_count(3, 3)).has_at_least(3))
    {
        let before = usable;
        for at in before.iter() {
            let others = usable - Bits::of(at);
            let [x, y, z] = grid.houses_of(board.cell(at).cell).map(|it| board.in_house(it));
            usable -= Bits::of(at).when(!(others.meets(x) & others.meets(y) & others.meets(z)));
        }
        if usable == before {
            return usable;
        }
    }
    Bits::NONE
}

struct Found {
    /// The bits of its rating as a float, and its type. Sudoku Explainer compares sums of floats, so
    /// that 4.6 + 0.1 comes just before 4.7.
    rank: (u64, u8),
    step: Step,
}

/// The extras on a path so far.
#[derive(Clone, Copy, Default)]
struct Extras {
    holders: usize,
    digits: DigitSet,
}

struct LoopWalk<'a> {
    grid: &'a CandidateGrid,
    digits: DigitSet,
    usable: CellSet,
    max_cells: usize,
    path: SmallVec<[Cell; 18]>,
    /// The cells of each loop so far.
    closed: Vec<CellSet>,
    found: &'a mut Vec<Found>,
}

impl LoopWalk<'_> {
    /// Adds a cell that was reached through the house `through`, and goes on from it.
    fn visit(
        &mut self,
        cell: Cell,
        through: Option<House>,
        extras: Extras,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let (grid, Some([a, b])) = (self.grid, self.digits.pair()) else {
            return ControlFlow::Continue(());
        };
        let with_both = |house| grid.slots(house, a) & grid.slots(house, b);
        self.path.push(cell);
        if self.path.len() > 8 {
            findings.check_time()?;
        }
        let start = self.path[0];
        for house in grid.houses_of(cell).into_iter().filter(|&it| Some(it) != through) {
            for slot in with_both(house).iter() {
                let next = grid.cell_at(house, slot);
                // Another way round the same cells gives the same steps.
                if next == start && self.is_closed() && self.is_first_time() {
                    self.apply_rules();
                }
                let own = grid.candidates(next) - self.digits;
                let extras = Extras {
                    holders: extras.holders + usize::from(!own.is_empty()),
                    digits: extras.digits | own,
                };
                if self.usable.contains(next)
                    && (extras.holders <= 2 || extras.digits.has_one())
                    && self.path.len() < self.max_cells
                    && self.has_room_for(next)
                {
                    self.visit(next, Some(house), extras, findings)?;
                }
            }
        }
        self.path.pop();
        ControlFlow::Continue(())
    }

    /// The cells alternate between two colours, and no two of one colour may see each other.
    fn has_room_for(&self, next: Cell) -> bool {
        let mut of_its_colour = self.path.iter().rev().skip(1).step_by(2);
        !self.path.contains(&next) && of_its_colour.all(|&it| !self.grid.sees(it, next))
    }

    /// Whether each house that the path touches holds a cell of each colour.
    fn is_closed(&self) -> bool {
        let houses = |colour| {
            let houses =
                self.path.iter().skip(colour).step_by(2).flat_map(|&it| self.grid.houses_of(it));
            houses.fold(0u128, |all, house| all | 1 << self.grid.shape().house_index(house))
        };
        self.path.len() >= 4 && houses(0) == houses(1)
    }

    fn is_first_time(&mut self) -> bool {
        let cells = self.path.iter().copied().collect();
        let is_new = !self.closed.contains(&cells);
        self.closed.extend(is_new.then_some(cells));
        is_new
    }

    fn apply_rules(&mut self) {
        let (grid, digits) = (self.grid, self.digits);
        let with_extras =
            |&cell: &Cell| PencilledCell { cell, digits: grid.candidates(cell) - digits };
        let escapes = Escapes::new(self.path.iter().map(with_extras), grid);
        if let Some(outcome) = escapes.simple() {
            self.add(outcome, if escapes.holders.len() == 1 { 1 } else { 2 }, 0);
        }
        let [first, second] = escapes.holders[..] else { return };
        let houses = escapes.houses().filter(|_| !escapes.extras.has_one());
        let houses: SmallVec<[_; 2]> = houses.map(|it| (it, escapes.others_in(it))).collect();
        for size in 2..=MAX_SUBSET {
            for &(house, ref others) in &houses {
                let empty = grid.empty_slots(house).len();
                if empty >= 2 * size {
                    let wanted = Subsets::InHouse { implied: first.digits & second.digits };
                    for outcome in escapes.naked_subsets(others, size, wanted) {
                        self.add(outcome, 3, size - 1);
                    }
                }
                if empty > 2 * size {
                    self.hidden_subsets(house, size, &escapes);
                }
            }
        }
        if let Some(outcome) = digits.iter().find_map(|digit| escapes.conjugate_pair(digit)) {
            self.add(outcome, 4, 0);
        }
    }

    /// The two holders take one of the subset's digits at most, so its other places take the rest.
    fn hidden_subsets(&mut self, house: House, size: usize, escapes: &Escapes) {
        let (grid, own) = (self.grid, self.digits);
        let holders = escapes.holders.iter().map(|it| grid.slot_in(house, it.cell)).collect();
        let places = |digit| grid.slots(house, digit) - holders;
        let others = (grid.missing(house) - own - escapes.extras).iter();
        let others: Vec<_> = others.map(|digit| (digit, places(digit))).collect();
        let first = own.iter().flat_map(|digit| places(digit).iter()).collect();
        let _ = locked_sets::each_with(first, &others, size - 2, size - 1, |chosen, slots| {
            if slots.len() == size - 1 {
                let digits = own | chosen.iter().map(|it| it.0).collect();
                let cells: Vec<Cell> = slots.iter().map(|slot| grid.cell_at(house, slot)).collect();
                let victims = cells
                    .iter()
                    .flat_map(|&it| (grid.candidates(it) - digits).in_cell(it))
                    .collect();
                self.add(
                    Outcome { rule: EscapeRule::HiddenSubset { house, cells, digits }, victims },
                    3,
                    size - 2,
                );
            }
            ControlFlow::Continue(())
        });
    }

    fn add(&mut self, Outcome { rule, victims }: Outcome, type_number: u8, surcharge: usize) {
        if !victims.iter().any(|&victim| self.grid.has(victim)) {
            return;
        }
        let (base, for_length) = match self.path.len() {
            4 => (4.5, 0),
            6 => (4.6, 1),
            8 => (4.7, 2),
            _ => (5.0, 5),
        };
        let rating: f64 = base + surcharge as f64 * 0.1;
        let evidence =
            Evidence::Loop { digits: self.digits, cells: self.path.to_vec(), escape: rule };
        let step = Step::eliminate(victims, evidence).harder_by(for_length + surcharge as u16);
        self.found.push(Found { rank: (rating.to_bits(), type_number), step });
    }
}
