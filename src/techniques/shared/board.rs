//! The open cells, numbered densely, so that a set of them in a 9×9 puzzle is one word.
//!
//! They are numbered once, row by row, and a cell that is filled later keeps its number.

use super::bits::Bits;
use crate::deduction::PencilledCell;
use crate::grid::{Candidate, CandidateGrid, Digit, DigitSet, House, Revision, Shape};

const WIDE: usize = (CandidateGrid::MAX_SIZE * CandidateGrid::MAX_SIZE).div_ceil(64);

/// Cells are told apart by their number of candidates up to this many.
const MOST_COUNTED: usize = 4;

pub(in crate::techniques) enum AnyBoard {
    /// A 9×9 puzzle with one solution has 17 clues or more, and so 64 open cells at most.
    Compact(Board<1>),
    Wide(Box<Board<WIDE>>),
}

impl AnyBoard {
    pub(super) fn new(grid: &CandidateGrid) -> Self {
        let open = grid.open_cells().map(|(cell, digits)| PencilledCell { cell, digits });
        match open.len() <= Bits::<1>::CAPACITY {
            true => Self::Compact(Board::new(open.collect(), grid)),
            false => Self::Wide(Board::new(open.collect(), grid).into()),
        }
    }

    /// Whether a cell may have come to have two candidates since then.
    pub(in crate::techniques) fn has_new_pair(&self, since: Revision) -> bool {
        match self {
            Self::Compact(board) => board.changed_since(since).meets(board.with_count(2, 2)),
            Self::Wide(board) => board.changed_since(since).meets(board.with_count(2, 2)),
        }
    }

    pub(super) fn update(&mut self, grid: &CandidateGrid) {
        match self {
            Self::Compact(board) => board.update(grid),
            Self::Wide(board) => board.update(grid),
        }
    }
}

pub(in crate::techniques) struct Board<const WORDS: usize> {
    shape: Shape,
    cells: Vec<PencilledCell>,
    /// When each cell was last seen to have changed.
    changed: Vec<Revision>,
    peers: Vec<Bits<WORDS>>,
    in_house: Vec<Bits<WORDS>>,
    with_digit: Vec<Bits<WORDS>>,
    /// The cells with more than none, one, two and so on candidates.
    with_more_than: [Bits<WORDS>; MOST_COUNTED + 1],
}

impl<const WORDS: usize> Board<WORDS> {
    fn new(cells: Vec<PencilledCell>, grid: &CandidateGrid) -> Self {
        let shape = grid.shape();
        let mut in_house = vec![Bits::NONE; 3 * shape.size()];
        for (at, own) in cells.iter().enumerate() {
            grid.house_indices(own.cell).iter().for_each(|&house| in_house[house].insert(at));
        }
        let peers_of = |(at, own): (usize, &PencilledCell)| {
            if grid.grid().rules().is_some() {
                return Bits::from_answers(cells.iter().map(|it| grid.sees(own.cell, it.cell)));
            }
            let [a, b, c] = grid.house_indices(own.cell);
            (in_house[a] | in_house[b] | in_house[c]) - Bits::of(at)
        };
        let holders = |digit| Bits::from_answers(cells.iter().map(|it| it.digits.contains(digit)));
        let mut board = Self {
            shape,
            changed: vec![grid.revision(); cells.len()],
            peers: cells.iter().enumerate().map(peers_of).collect(),
            with_digit: shape.digits().map(holders).collect(),
            with_more_than: Default::default(),
            in_house,
            cells,
        };
        board.count_candidates();
        board
    }

    fn update(&mut self, grid: &CandidateGrid) {
        let has_changed = self.cells.iter().map(|it| it.digits != grid.candidates(it.cell));
        for at in Bits::<WORDS>::from_answers(has_changed).iter() {
            let left = grid.candidates(self.cells[at].cell);
            for (digit, holders) in self.shape.digits().zip(&mut self.with_digit) {
                *holders -= Bits::of(at).when(!left.contains(digit));
            }
            (self.cells[at].digits, self.changed[at]) = (left, grid.revision());
        }
        self.count_candidates();
    }

    fn count_candidates(&mut self) {
        let mut more_than = [Bits::NONE; MOST_COUNTED + 1];
        for &holders in &self.with_digit {
            for count in (1..=MOST_COUNTED).rev() {
                more_than[count] |= more_than[count - 1] & holders;
            }
            more_than[0] |= holders;
        }
        self.with_more_than = more_than;
    }

    pub(in crate::techniques) fn cell(&self, at: usize) -> PencilledCell {
        self.cells[at]
    }

    /// Each number's cell, in order. One that has been filled has no digits.
    pub(in crate::techniques) fn cells(&self) -> &[PencilledCell] {
        &self.cells
    }

    /// As [`CandidateGrid::peers`].
    pub(in crate::techniques) fn peers(&self, at: usize) -> Bits<WORDS> {
        self.peers[at]
    }

    /// The cells that see any of these.
    pub(in crate::techniques) fn seeing_any(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells.iter().fold(Bits::NONE, |all, at| all | self.peers[at])
    }

    pub(in crate::techniques) fn in_house(&self, house: House) -> Bits<WORDS> {
        self.in_house[self.shape.house_index(house)]
    }

    pub(in crate::techniques) fn with_digit(&self, digit: Digit) -> Bits<WORDS> {
        self.with_digit[digit.index()]
    }

    /// The cells with one of these digits or more, and those with two or more.
    #[inline(always)]
    pub(in crate::techniques) fn with_digits(&self, digits: DigitSet) -> [Bits<WORDS>; 2] {
        // A turn for every digit costs less than a loop whose length cannot be predicted.
        let all = self.shape.digits().zip(&self.with_digit);
        Bits::once_and_twice(all.map(|(digit, holders)| holders.when(digits.contains(digit))))
    }

    /// The cells with so many candidates, from one to four.
    pub(in crate::techniques) fn with_count(&self, least: usize, most: usize) -> Bits<WORDS> {
        self.with_more_than[least - 1] - self.with_more_than[most]
    }

    pub(in crate::techniques) fn with_several(&self) -> Bits<WORDS> {
        self.with_more_than[1]
    }

    /// Those that have lost a candidate since then, and perhaps more.
    pub(in crate::techniques) fn changed_since(&self, since: Revision) -> Bits<WORDS> {
        Bits::from_answers(self.changed.iter().map(|&changed| changed > since))
    }

    /// The digit's candidates in these cells.
    pub(in crate::techniques) fn candidates(
        &self,
        digit: Digit,
        cells: Bits<WORDS>,
    ) -> impl Iterator<Item = Candidate> + Clone {
        let holders = (cells & self.with_digit(digit)).iter();
        holders.map(move |at| Candidate::new(self.cells[at].cell, digit))
    }
}
