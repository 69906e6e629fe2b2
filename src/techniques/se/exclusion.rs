//! Aligned exclusion: try every way to fill two or three cells, against the cells that see them all.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::deduction::{Evidence, PencilledCell, SeRating};
use crate::grid::{Candidate, CandidateGrid, DigitSet};
use crate::techniques::shared::bit_rows::{BitRows, members};
use crate::techniques::{Definition, Findings, Level, Technique};

pub(in crate::techniques) fn aligned_pair_exclusion() -> Definition {
    Definition::new("aligned-pair-exclusion", "Aligned Pair Exclusion", Level::Expert, |_| {
        Exclusion { size: 2 }
    })
    .described(
        "Two cells both see two or more two-candidate cells. No way to fill them may use up one of \
         those, or repeat a digit in a house. They lose the candidates that are in no other way.",
    )
    .rated(SeRating::from_tenths(62))
}

pub(in crate::techniques) fn aligned_triple_exclusion() -> Definition {
    Definition::new("aligned-triple-exclusion", "Aligned Triple Exclusion", Level::Expert, |_| {
        Exclusion { size: 3 }
    })
    .described(
        "The same for three cells, against cells of two or three candidates. One of the three has \
         no more candidates than that, and sees another.",
    )
    .rated(SeRating::from_tenths(75))
}

struct Exclusion {
    size: usize,
}

impl Technique for Exclusion {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let board = Board::new(grid, self.size);
        let mut common = vec![0; board.seen.width()];
        let mut narrowed = common.clone();
        for high in 0..board.cells.len() {
            findings.check_time()?;
            for low in 0..high {
                let [of_low, of_high] = [low, high].map(|it| board.seen.row(it));
                if !intersect(&mut common, of_low, of_high) {
                    continue;
                }
                if self.size == 2 {
                    board.exclude([low, high], &common, findings)?;
                    continue;
                }
                let of_high_alone = of_high.iter().zip(of_low).map(|(high, low)| high & !low);
                for small in members(of_low.iter().copied()).chain(members(of_high_alone)) {
                    let third = board.small[small];
                    if ![low, high].contains(&third)
                        && intersect(&mut narrowed, &common, board.seen.row(third))
                    {
                        board.exclude([low, high, third], &narrowed, findings)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Says whether the intersection has two members or more.
fn intersect(both: &mut [u64], a: &[u64], b: &[u64]) -> bool {
    let mut count = 0;
    for ((word, a), b) in both.iter_mut().zip(a).zip(b) {
        *word = a & b;
        count += usize::from(*word != 0) + usize::from(*word & word.wrapping_sub(1) != 0);
    }
    count >= 2
}

struct Board<'a> {
    grid: &'a CandidateGrid,
    /// Those with two candidates or more.
    cells: Vec<PencilledCell>,
    /// The positions in `cells` of those that the base cells could use up.
    small: Vec<usize>,
    /// For each of `cells`, the positions in `small` of those that it sees.
    seen: BitRows,
}

impl<'a> Board<'a> {
    fn new(grid: &'a CandidateGrid, size: usize) -> Self {
        let open = grid.open_cells().filter(|(_, digits)| !digits.has_one());
        let cells: Vec<_> = open.map(|(cell, digits)| PencilledCell { cell, digits }).collect();
        let small: Vec<_> = (0..cells.len()).filter(|&at| cells[at].digits.len() <= size).collect();
        let mut seen = BitRows::new(cells.len(), small.len());
        for (column, &excluder) in small.iter().enumerate() {
            let peers = grid.peers(cells[excluder].cell);
            for (row, own) in cells.iter().enumerate() {
                seen.insert_if(row, column, peers.contains(own.cell));
            }
        }
        Self { grid, cells, small, seen }
    }

    fn exclude<const N: usize>(
        &self,
        base: [usize; N],
        excluders: &[u64],
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let cells = base.map(|at| self.cells[at]);
        let all = cells.iter().fold(DigitSet::default(), |all, it| all | it.digits);
        let excluders = members(excluders.iter().copied()).map(|it| self.cells[self.small[it]]);
        let excluders: SmallVec<[_; 8]> =
            excluders.filter(|it| (it.digits - all).is_empty()).collect();
        let none = [DigitSet::default(); N];
        let mut ways = Ways { grid: self.grid, cells, excluders: &excluders, used: none };
        ways.extend(0, none);
        if ways.used == cells.map(|it| it.digits) {
            return ControlFlow::Continue(());
        }
        let unused = cells.into_iter().zip(ways.used).flat_map(|(it, used)| {
            (it.digits - used).iter().map(move |digit| Candidate::new(it.cell, digit))
        });
        findings.eliminate(unused, || Evidence::Alignment {
            cells: cells.to_vec(),
            excluders: excluders.to_vec(),
        })
    }
}

/// The ways to fill the base cells.
struct Ways<'a, const N: usize> {
    grid: &'a CandidateGrid,
    cells: [PencilledCell; N],
    excluders: &'a [PencilledCell],
    /// For each base cell, the digits that it has in some way so far.
    used: [DigitSet; N],
}

impl<const N: usize> Ways<'_, N> {
    /// `chosen` has a digit for each cell before the one at `at`.
    fn extend(&mut self, at: usize, mut chosen: [DigitSet; N]) {
        let (mut options, mut taken) = (self.cells[at].digits, DigitSet::default());
        for (earlier, &digit) in self.cells.iter().zip(&chosen[..at]) {
            taken |= digit;
            if self.grid.sees(earlier.cell, self.cells[at].cell) {
                options = options - digit;
            }
        }
        for left in self.excluders.iter().map(|it| it.digits - taken) {
            options = options - if left.has_one() { left } else { DigitSet::default() };
        }
        if at + 1 < N {
            for digit in options.iter() {
                chosen[at] = DigitSet::of(digit);
                self.extend(at + 1, chosen);
            }
        } else if !options.is_empty() {
            chosen[at] = options;
            self.used.iter_mut().zip(chosen).for_each(|(used, digits)| *used |= digits);
        }
    }
}
