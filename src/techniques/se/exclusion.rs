//! Aligned exclusion: try every way to fill two or three cells, against the cells that see them all.

use std::array::from_fn;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::deduction::{Evidence, PencilledCell, ProofShape, SeRating};
use crate::grid::{CandidateGrid, DigitSet};
use crate::techniques::on_board::{BoardTechnique, OnBoard};
use crate::techniques::shared::bits::Bits;
use crate::techniques::shared::board::Board;
use crate::techniques::{Definition, Findings, Level};

pub(in crate::techniques) fn aligned_pair_exclusion() -> Definition {
    Definition::new("aligned-pair-exclusion", "Aligned Pair Exclusion", Level::Expert, |_| {
        OnBoard(Exclusion { size: 2 })
    })
    .described(
        "Two cells both see two or more two-candidate cells. No way to fill them may use up one of \
         those, or repeat a digit in a house. They lose the candidates that are in no other way.",
    )
    .rated(SeRating::from_tenths(62))
    .proving_by(ProofShape::Alignment(2))
    .also_called(&["ape"])
}

pub(in crate::techniques) fn aligned_triple_exclusion() -> Definition {
    Definition::new("aligned-triple-exclusion", "Aligned Triple Exclusion", Level::Expert, |_| {
        OnBoard(Exclusion { size: 3 })
    })
    .described(
        "The same for three cells, against cells of two or three candidates. One of the three has \
         no more candidates than that, and sees another.",
    )
    .rated(SeRating::from_tenths(75))
    .proving_by(ProofShape::Alignment(3))
    .also_called(&["ate"])
}

struct Exclusion {
    size: usize,
}

impl BoardTechnique for Exclusion {
    fn find<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        grid: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let search = Alignments::new(self.size, board, grid, findings);
        for high in board.with_several().iter() {
            findings.check_time()?;
            let lows = search.seeing_two(search.excluders_of(high)) & board.with_several();
            for low in (lows & Bits::below(high)).iter() {
                match self.size {
                    2 => search.try_pair([low, high], findings)?,
                    _ => search.try_triples([low, high], findings)?,
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// A cell as the search sees it. A variant's rules play no part.
#[derive(Clone, Copy)]
struct Neighbours<const WORDS: usize> {
    /// The other cells of its houses.
    peers: Bits<WORDS>,
    /// Its box, row and column.
    houses: [Bits<WORDS>; 3],
    /// For each of those, whether no subset eliminates anything there.
    is_quiet: [bool; 3],
}

struct Alignments<'a, const WORDS: usize> {
    board: &'a Board<WORDS>,
    neighbours: Vec<Neighbours<WORDS>>,
    /// The cells that the base cells could use up.
    small: Bits<WORDS>,
    changed: Bits<WORDS>,
    all_digits: DigitSet,
}

impl<'a, const WORDS: usize> Alignments<'a, WORDS> {
    fn new(
        size: usize,
        board: &'a Board<WORDS>,
        grid: &CandidateGrid,
        findings: &Findings,
    ) -> Self {
        let suspect_houses = findings.survey().suspect_houses(grid);
        let neighbours = |(at, own): (usize, &PencilledCell)| {
            let houses @ [a, b, c] = grid.houses_of(own.cell).map(|house| board.in_house(house));
            let is_quiet = grid.house_indices(own.cell).map(|it| !suspect_houses.contains(it));
            Neighbours { peers: (a | b | c) - Bits::of(at), houses, is_quiet }
        };
        Self {
            board,
            neighbours: board.cells().iter().enumerate().map(neighbours).collect(),
            small: board.with_count(2, size),
            changed: board.changed_since(findings.last_failure()),
            all_digits: DigitSet::first(grid.shape().size()),
        }
    }

    fn peers(&self, at: usize) -> Bits<WORDS> {
        self.neighbours[at].peers
    }

    fn excluders_of(&self, at: usize) -> Bits<WORDS> {
        self.peers(at) & self.small
    }

    fn seeing_two(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        Bits::once_and_twice(cells.iter().map(|at| self.peers(at)))[1]
    }

    /// The cells that share just one house with the pair, and that a quiet one. They all have their
    /// excluders there too, and can then do no more than a subset.
    fn idle_with(&self, [low, high]: [usize; 2]) -> Bits<WORDS> {
        let Neighbours { houses, is_quiet, .. } = &self.neighbours[low];
        let shared = houses.map(|house| house.when(house.contains(high)));
        let [a, b, c] = from_fn(|kind| shared[kind].when(is_quiet[kind]));
        (a | b | c) - Bits::once_and_twice(shared.into_iter())[1]
    }

    fn try_pair(&self, pair @ [low, high]: [usize; 2], findings: &mut Findings) -> ControlFlow<()> {
        let common = self.excluders_of(low) & self.peers(high);
        let is_new = self.changed.meets(common | Bits::of(low) | Bits::of(high));
        if is_new & !self.idle_with(pair).contains(low) {
            self.exclude(pair, common, findings)?;
        }
        ControlFlow::Continue(())
    }

    fn try_triples(
        &self,
        pair @ [low, high]: [usize; 2],
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let (common, own) =
            (self.excluders_of(low) & self.peers(high), Bits::of(low) | Bits::of(high));
        if !self.changed.meets(own | self.excluders_of(low) | self.excluders_of(high)) {
            return ControlFlow::Continue(());
        }
        // The cells that made the same three with an earlier pair, when this one was the third.
        let earlier = |own: usize| {
            let seen = self.peers(own) | Bits::ALL.when(self.peers(low).contains(high));
            (Bits::below(own) & seen).when(self.small.contains(own))
        };
        let thirds =
            self.seeing_two(common) - own - earlier(low) - earlier(high) - self.idle_with(pair);
        let [near_low, near_high] = pair.map(|at| thirds & self.excluders_of(at));
        for third in near_low.iter().chain((near_high - near_low).iter()) {
            let excluders = common & self.peers(third);
            if self.changed.meets(excluders | own | Bits::of(third)) {
                self.exclude([low, high, third], excluders, findings)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn exclude<const N: usize>(
        &self,
        base: [usize; N],
        excluders: Bits<WORDS>,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let cells = base.map(|at| self.board.cell(at));
        let all = cells.iter().fold(DigitSet::default(), |all, it| all | it.digits);
        let excluders = excluders - self.board.with_digits(self.all_digits - all)[0];
        let sees: [[bool; N]; N] = base.map(|a| base.map(|b| self.peers(a).contains(b)));
        // Cells with two candidates or more can always differ, unless three all see each other.
        if excluders.is_empty() & !(N == 3 && sees[0][1] & sees[0][N - 1] & sees[1][N - 1]) {
            return ControlFlow::Continue(());
        }
        let mut usable = SmallVec::<[_; 8]>::new();
        excluders.iter().for_each(|at| usable.push(self.board.cell(at)));
        let none = [DigitSet::default(); N];
        let mut ways =
            Ways { options: cells.map(|it| it.digits), sees, excluders: &usable, used: none };
        ways.try_all();
        if ways.used == ways.options {
            return ControlFlow::Continue(());
        }
        let unused = cells
            .into_iter()
            .zip(ways.used)
            .flat_map(|(it, used)| (it.digits - used).in_cell(it.cell));
        findings.eliminate(unused, || Evidence::Alignment {
            cells: cells.to_vec(),
            excluders: usable.to_vec(),
        })
    }
}

/// The ways to fill the base cells.
struct Ways<'a, const N: usize> {
    options: [DigitSet; N],
    sees: [[bool; N]; N],
    excluders: &'a [PencilledCell],
    /// For each base cell, the digits that it has in some way so far.
    used: [DigitSet; N],
}

impl<const N: usize> Ways<'_, N> {
    /// What the next cell may hold, once those before it hold these digits.
    fn options_after(&self, chosen: &[DigitSet]) -> DigitSet {
        let (at, none) = (chosen.len(), DigitSet::default());
        let (mut options, mut taken) = (self.options[at], none);
        for (&digit, sees) in chosen.iter().zip(self.sees[at]) {
            taken |= digit;
            options = options - if sees { digit } else { none };
        }
        for left in self.excluders.iter().map(|it| it.digits - taken) {
            options = options - if left.has_one() { left } else { none };
        }
        options
    }

    fn try_all(&mut self) {
        for first in self.options[0].iter().map(DigitSet::of) {
            let seconds = self.options_after(&[first]);
            if N == 2 {
                self.record(&[first, seconds]);
                continue;
            }
            for second in seconds.iter().map(DigitSet::of) {
                self.record(&[first, second, self.options_after(&[first, second])]);
                if self.used[1..] == self.options[1..] && !(self.used[0] & first).is_empty() {
                    break;
                }
            }
        }
    }

    /// The last cell may have any number of digits here.
    fn record(&mut self, way: &[DigitSet]) {
        if !way[N - 1].is_empty() {
            self.used.iter_mut().zip(way).for_each(|(used, &digits)| *used |= digits);
        }
    }
}
