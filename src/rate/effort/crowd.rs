//! Sixty-four players who fill in singles at once, one in each bit of a word.
//!
//! The solution is known, so a player's whole position is which cells are still empty. A false
//! candidate, or *rival*, stands while its own cell is empty and so are the cells that hold its
//! digit in its box, row and column. It keeps the first from being a naked single, and each of the
//! others from being a hidden single in that house.

use super::rivals::Rivals;
use super::start::Start;
use crate::grid::Candidate;

/// A set of players.
pub(super) type Players = u64;

pub(super) const PLAYERS: u64 = Players::BITS as u64;

/// The compiler unrolls a pass to so many cells, and is slow over any that are left.
const CELLS_AT_ONCE: usize = 16;

/// The empty cells of a round, summed over the players, by what they were searched for.
pub(super) struct Searched {
    pub(super) for_hidden: u64,
    pub(super) for_naked: u64,
}

/// Each list of players has an entry for each cell that was empty at the start, so that a round is a
/// few passes on whole vectors.
pub(super) struct Crowd<'a> {
    start: &'a Start<'a>,
    rivals: Rivals,
    empty: Vec<Players>,
    /// For whom it is a hidden single, and a naked one.
    hidden: Vec<Players>,
    naked: Vec<Players>,
    /// Who looks at it in this round. It is also the state of its random numbers.
    looking: Vec<Players>,
    with_hidden: Players,
    with_naked: Players,
    /// A pass is two rounds, in which a player looks at every cell once.
    starts_pass: bool,
}

impl<'a> Crowd<'a> {
    #[inline(always)]
    pub(super) fn new(start: &'a Start) -> Self {
        // The cells that fill up the last vectors are empty for nobody.
        let count = start.cell_count().next_multiple_of(CELLS_AT_ONCE);
        let rivals = Rivals::new(start.rivals(), count);
        let mut empty = vec![0; count];
        empty[..start.cell_count()].fill(Players::MAX);
        let mut crowd = Self {
            start,
            looking: seeds(&rivals, start.cell_count()),
            rivals,
            empty,
            hidden: vec![0; count],
            naked: vec![0; count],
            with_hidden: 0,
            with_naked: 0,
            starts_pass: true,
        };
        crowd.find_singles();
        crowd
    }

    /// The number of cells that anyone has yet to fill. With no single open, all have the same.
    #[inline(always)]
    pub(super) fn empty_count(&self) -> usize {
        self.empty.iter().filter(|&&players| players != 0).count()
    }

    pub(super) fn has_single(&self) -> bool {
        self.with_hidden | self.with_naked != 0
    }

    /// Each player looks at a random half of the cells, or at the half left from the round before,
    /// and fills the hidden singles there. One who has none anywhere fills the naked singles.
    /// One who has neither waits for the others, at no cost.
    #[inline(always)]
    pub(super) fn play_round(&mut self) -> Searched {
        let after_naked = self.with_naked & !self.with_hidden;
        let searched = Searched {
            for_hidden: self.empty_total(self.with_hidden),
            for_naked: self.empty_total(after_naked),
        };
        if self.starts_pass {
            scramble_all(&mut self.looking[..self.start.cell_count()]);
        } else {
            self.looking.iter_mut().for_each(|looking| *looking = !*looking);
        }
        let singles = self.hidden.iter().zip(&self.naked);
        for ((empty, looking), (hidden, naked)) in
            self.empty.iter_mut().zip(&self.looking).zip(singles)
        {
            *empty &= !(looking & (hidden | naked & after_naked));
        }
        self.starts_pass = !self.starts_pass;
        self.find_singles();
        searched
    }

    /// Tells everyone which candidates are true or false, and says whether any of it was news. No
    /// single may be open.
    #[inline(always)]
    pub(super) fn learn(&mut self, conclusions: &[(Candidate, bool)]) -> bool {
        let (mut is_news, mut may_open_single) = (false, false);
        for &(candidate, is_true) in conclusions {
            if is_true {
                let was_empty = std::mem::take(&mut self.empty[self.start.number(candidate.cell)]);
                is_news |= was_empty != 0;
                may_open_single |= was_empty != 0;
                continue;
            }
            if let Some(was_last) =
                self.rivals.remove(self.start.rival(candidate), self.empty.len())
            {
                is_news = true;
                may_open_single |= was_last;
            }
        }
        if may_open_single {
            self.find_singles();
        }
        is_news
    }

    /// The empty cells of these players, summed.
    #[inline(always)]
    fn empty_total(&self, players: Players) -> u64 {
        if players == 0 {
            return 0;
        }
        self.empty.iter().map(|empty| u64::from((empty & players).count_ones())).sum()
    }

    #[inline(always)]
    fn find_singles(&mut self) {
        let (empty, count) = (&self.empty[..], self.empty.len());
        let [a, b, c, d] = self.rivals.contested(empty);
        let [in_cell, in_box, in_row, in_column] =
            [&a[..count], &b[..count], &c[..count], &d[..count]];
        let (hidden, naked) = (&mut self.hidden[..count], &mut self.naked[..count]);
        let (mut with_hidden, mut with_naked) = (0, 0);
        for at in 0..count {
            let is_hidden = empty[at] & !(in_box[at] & in_row[at] & in_column[at]);
            let is_naked = empty[at] & !in_cell[at];
            (hidden[at], naked[at]) = (is_hidden, is_naked);
            (with_hidden, with_naked) = (with_hidden | is_hidden, with_naked | is_naked);
        }
        (self.with_hidden, self.with_naked) = (with_hidden, with_naked);
    }
}

/// Seeds each cell from the rivals around it, never from its position or digit, and treats rows and
/// columns alike. So equivalent puzzles get the very same players.
#[inline(always)]
fn seeds(rivals: &Rivals, cell_count: usize) -> Vec<u64> {
    const IN_BOX: u32 = 21;
    const IN_LINE: u32 = 42;
    // The first seeds count a cell's rivals, and the second tell equal counts apart.
    let [in_cell, in_box, in_row, in_column] = rivals.counts();
    let (mut seeds, unit) = (vec![0_u64; in_cell.len()], scramble(0));
    for (at, seed) in seeds[..cell_count].iter_mut().enumerate() {
        *seed = (unit.wrapping_mul(in_cell[at]))
            .wrapping_add(unit.rotate_right(IN_BOX).wrapping_mul(in_box[at]))
            .wrapping_add(unit.rotate_right(IN_LINE).wrapping_mul(in_row[at] + in_column[at]));
    }
    let first = seeds.clone();
    let (first, second) = (&first[..cell_count], &mut seeds[..cell_count]);
    for rival in rivals.all() {
        let [a, b, c, d] = rival.map(usize::from);
        let in_lines = first[c].rotate_left(IN_LINE).wrapping_add(first[d].rotate_left(IN_LINE));
        let hash =
            scramble(first[a].wrapping_add(first[b].rotate_left(IN_BOX)).wrapping_add(in_lines));
        second[a] = second[a].wrapping_add(hash);
        second[b] = second[b].wrapping_add(hash.rotate_right(IN_BOX));
        second[c] = second[c].wrapping_add(hash.rotate_right(IN_LINE));
        second[d] = second[d].wrapping_add(hash.rotate_right(IN_LINE));
    }
    seeds
}

/// Vectors have no such product, and the compiler would only move each word out of one and back.
#[inline(never)]
fn scramble_all(words: &mut [u64]) {
    words.iter_mut().for_each(|word| *word = scramble(*word));
}

/// A word whose bits look unrelated to this one's.
fn scramble(word: u64) -> u64 {
    /// 2⁶⁴ over the golden ratio.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(word.wrapping_add(SPREAD)) * u128::from(SPREAD);
    (product >> 64) as u64 ^ product as u64
}
