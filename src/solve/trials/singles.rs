//! A classic grid up to 9×9 on which only singles are played, and which is cheap to copy.
//!
//! It is an exact cover. Each cell, and each digit in each house, is a constraint with up to nine
//! options, and each candidate is an option of four. Naked and hidden singles are then the same thing: a
//! constraint with one option left.

use crate::grid::{Candidate, Puzzle, Shape, ones};

const MAX_SIZE: usize = 9;
pub(super) const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;
const CONSTRAINTS: usize = 4 * MAX_CELLS;

/// A candidate, by the indices of its cell and its digit.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub(super) cell: u8,
    pub(super) digit: u8,
}

/// A constraint, and the bit of one of its options.
#[derive(Clone, Copy, Default)]
struct Membership {
    constraint: u16,
    bit: u16,
}

/// The tables of one shape.
pub(crate) struct Singles {
    shape: Shape,
    /// For each cell and digit.
    memberships: Vec<[[Membership; 4]; MAX_SIZE]>,
    /// For each constraint.
    options: Vec<[Choice; MAX_SIZE]>,
}

/// The options that each constraint has left. The cells' constraints come first, and a filled cell
/// keeps its digit as its one option.
#[derive(Clone)]
pub(crate) struct Board([u16; CONSTRAINTS]);

/// A constraint has lost its last option.
pub(super) struct Contradiction;

impl Board {
    /// Each cell's digits, as bits. Beyond the shape's cells there are none.
    pub(super) fn cells(&self) -> &[u16; MAX_CELLS] {
        self.0.first_chunk().expect("the cells are among the constraints")
    }

    pub(super) fn is_open(&self, cell: u8) -> bool {
        has_several(self.0[usize::from(cell)])
    }

    pub(super) fn is_solved(&self) -> bool {
        !self.cells().iter().fold(false, |any, &digits| any | has_several(digits))
    }
}

pub(super) fn has_several(options: u16) -> bool {
    options & options.wrapping_sub(1) != 0
}

impl Singles {
    /// `None` if the shape is too large.
    pub(crate) fn new(shape: Shape) -> Option<Self> {
        if shape.size() > MAX_SIZE {
            return None;
        }
        let mut singles = Self {
            shape,
            memberships: vec![Default::default(); MAX_CELLS],
            options: vec![Default::default(); CONSTRAINTS],
        };
        for digit in shape.digits() {
            for cell in shape.cells() {
                singles.join(Candidate::new(cell, digit), 0, shape.cell_index(cell), digit.index());
            }
            for (index, house) in shape.houses().enumerate() {
                let (kind, constraint) =
                    (1 + index / shape.size(), MAX_CELLS + index * MAX_SIZE + digit.index());
                for (slot, cell) in shape.cells_in(house).enumerate() {
                    singles.join(Candidate::new(cell, digit), kind, constraint, slot);
                }
            }
        }
        Some(singles)
    }

    fn join(&mut self, candidate: Candidate, kind: usize, constraint: usize, option: usize) {
        let choice = self.choice(candidate);
        self.options[constraint][option] = choice;
        self.memberships[usize::from(choice.cell)][usize::from(choice.digit)][kind] =
            Membership { constraint: constraint as u16, bit: 1 << option };
    }

    pub(super) fn choice(&self, Candidate { cell, digit }: Candidate) -> Choice {
        Choice { cell: self.shape.cell_index(cell) as u8, digit: digit.index() as u8 }
    }

    /// The puzzle once its singles are played. It must have a solution.
    pub(crate) fn start(&self, puzzle: &Puzzle) -> Board {
        let mut board = Board([0; CONSTRAINTS]);
        for membership in self.memberships.iter().flatten().flatten() {
            board.0[usize::from(membership.constraint)] |= membership.bit;
        }
        let mut clues = puzzle.grid().filled().map(|clue| self.choice(clue));
        let mut erasures = puzzle.exclusions().map(|erased| self.choice(erased));
        let is_sound = clues.all(|clue| self.place(&mut board, clue).is_ok())
            && erasures.all(|erased| self.eliminate(&mut board, erased).is_ok());
        assert!(is_sound, "singles keep every solution");
        board
    }

    /// Places a candidate that the board has, and plays the singles that follow.
    pub(super) fn place(&self, board: &mut Board, choice: Choice) -> Result<(), Contradiction> {
        let mut pending = Pending::new();
        let cell = u16::from(choice.cell);
        for digit in ones((board.0[usize::from(cell)] & !(1 << choice.digit)).into()) {
            self.strike(board, Choice { digit: digit as u8, ..choice }, &mut pending)?;
        }
        self.play(board, pending)
    }

    /// Eliminates a candidate, if the board has it, and plays the singles that follow.
    pub(super) fn eliminate(&self, board: &mut Board, choice: Choice) -> Result<(), Contradiction> {
        let mut pending = Pending::new();
        if board.0[usize::from(choice.cell)] & 1 << choice.digit != 0 {
            self.strike(board, choice, &mut pending)?;
        }
        self.play(board, pending)
    }

    fn play(&self, board: &mut Board, mut pending: Pending) -> Result<(), Contradiction> {
        while let Some(single) = pending.pop() {
            let choice = self.options[single][board.0[single].trailing_zeros() as usize];
            for &Membership { constraint, bit } in self.memberships_of(choice) {
                let constraint = usize::from(constraint);
                for rival in ones((board.0[constraint] & !bit).into()) {
                    self.strike(board, self.options[constraint][rival], &mut pending)?;
                }
            }
        }
        Ok(())
    }

    /// Takes a candidate that the board has out of its four constraints.
    #[inline(always)]
    fn strike(
        &self,
        board: &mut Board,
        choice: Choice,
        pending: &mut Pending,
    ) -> Result<(), Contradiction> {
        let mut is_emptied = false;
        for &Membership { constraint, bit } in self.memberships_of(choice) {
            let left = &mut board.0[usize::from(constraint)];
            *left &= !bit;
            is_emptied |= *left == 0;
            pending.push_if(constraint, !has_several(*left));
        }
        if is_emptied { Err(Contradiction) } else { Ok(()) }
    }

    fn memberships_of(&self, choice: Choice) -> &[Membership; 4] {
        &self.memberships[usize::from(choice.cell)][usize::from(choice.digit)]
    }
}

/// The constraints whose last option is still to be placed. Each comes down to one option only once,
/// and the four of a contradiction may come again.
struct Pending {
    constraints: [u16; CONSTRAINTS + 4],
    count: usize,
}

impl Pending {
    fn new() -> Self {
        Self { constraints: [0; _], count: 0 }
    }

    /// It has no branch, as no processor could predict this one.
    #[inline(always)]
    fn push_if(&mut self, constraint: u16, is_single: bool) {
        self.constraints[self.count] = constraint;
        self.count += usize::from(is_single);
    }

    fn pop(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        Some(self.constraints[self.count].into())
    }
}
