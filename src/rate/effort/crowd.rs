//! Sixty-four players who fill in singles at once, one in each bit of a word.
//!
//! The solution is known, so a player's whole position is which cells are still empty. A false
//! candidate, or *rival*, stands while its own cell is empty and so are the cells that hold its
//! digit in its box, row and column. It keeps the first from being a naked single, and each of the
//! others from being a hidden single in that house.

use super::by_cell::{ByCell, Players};
use super::rivals::Rivals;
use super::start::Start;
use crate::grid::Candidate;

pub(super) const PLAYERS: u64 = Players::BITS as u64;

/// The empty cells of a round, summed over the players, by what they were searched for.
pub(super) struct Searched {
    pub(super) for_hidden: u64,
    pub(super) for_naked: u64,
}

/// It has room for so many empty cells. Those that are left over are empty for nobody.
pub(super) struct Crowd<'a, const CELLS: usize> {
    start: &'a Start<'a>,
    rivals: Rivals<CELLS>,
    empty: ByCell<CELLS>,
    /// For whom it is a hidden single, and a naked one.
    hidden: ByCell<CELLS>,
    naked: ByCell<CELLS>,
    /// Who looks at it in the first round of a pass. It is also the state of its random numbers.
    looking: ByCell<CELLS>,
    with_hidden: Players,
    with_naked: Players,
    /// A pass is two rounds, in which a player looks at every cell once.
    starts_pass: bool,
}

impl<'a, const CELLS: usize> Crowd<'a, CELLS> {
    #[inline(always)]
    pub(super) fn new(start: &'a Start) -> Self {
        Self {
            start,
            rivals: Rivals::none(),
            empty: ByCell::ZERO,
            hidden: ByCell::ZERO,
            naked: ByCell::ZERO,
            looking: ByCell::ZERO,
            with_hidden: 0,
            with_naked: 0,
            starts_pass: true,
        }
    }

    /// It must come first. It is apart from `new`, as moving the crowd would copy all its tables.
    #[inline(always)]
    pub(super) fn take_places(&mut self) -> &mut Self {
        self.rivals.set(self.start.rivals());
        self.empty.0[..self.start.cell_count()].fill(Players::MAX);
        self.seed();
        self.find_singles();
        self
    }

    /// The number of cells that anyone has yet to fill. With no single open, all have the same.
    #[inline(always)]
    pub(super) fn empty_count(&self) -> usize {
        self.empty.0.iter().filter(|&&players| players != 0).count()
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
        let other_half = if self.starts_pass { 0 } else { Players::MAX };
        for at in 0..CELLS {
            let singles = self.hidden.0[at] | self.naked.0[at] & after_naked;
            self.empty.0[at] &= !((self.looking.0[at] ^ other_half) & singles);
        }
        if !self.starts_pass {
            draw_next(&mut self.looking.0[..self.start.cell_count()], other_half);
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
            } else if let Some(was_last) = self.rivals.remove(self.start.rival(candidate)) {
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
        self.empty.0.iter().map(|empty| u64::from((empty & players).count_ones())).sum()
    }

    #[inline(always)]
    fn find_singles(&mut self) {
        let [in_cell, in_box, in_row, in_column] = self.rivals.contested(&self.empty);
        let (mut with_hidden, mut with_naked) = (0, 0);
        for (at, empty) in self.empty.0.iter().enumerate() {
            let hidden = empty & !(in_box.0[at] & in_row.0[at] & in_column.0[at]);
            let naked = empty & !in_cell.0[at];
            (self.hidden.0[at], self.naked.0[at]) = (hidden, naked);
            (with_hidden, with_naked) = (with_hidden | hidden, with_naked | naked);
        }
        (self.with_hidden, self.with_naked) = (with_hidden, with_naked);
    }

    /// Seeds each cell from the rivals around it, never from its position or digit, and treats rows and
    /// columns alike. So equivalent puzzles get the very same players.
    #[inline(always)]
    fn seed(&mut self) {
        const IN_BOX: u32 = 21;
        const IN_LINE: u32 = 42;
        // The first seeds count a cell's rivals, and the second tell equal counts apart.
        let ([in_cell, in_box, in_row, in_column], unit) = (self.rivals.counts(), scramble(0));
        let mut first = ByCell::<CELLS>::ZERO;
        for (at, seed) in first.0.iter_mut().enumerate() {
            let in_lines = in_row.0[at] + in_column.0[at];
            *seed = (unit.wrapping_mul(in_cell.0[at]))
                .wrapping_add(unit.rotate_right(IN_BOX).wrapping_mul(in_box.0[at]))
                .wrapping_add(unit.rotate_right(IN_LINE).wrapping_mul(in_lines));
        }
        let second = &mut self.looking;
        *second = first;
        for &[a, b, c, d] in self.rivals.all() {
            let in_lines =
                first[c].rotate_left(IN_LINE).wrapping_add(first[d].rotate_left(IN_LINE));
            let hash = scramble(
                first[a].wrapping_add(first[b].rotate_left(IN_BOX)).wrapping_add(in_lines),
            );
            second[a] = second[a].wrapping_add(hash);
            second[b] = second[b].wrapping_add(hash.rotate_right(IN_BOX));
            second[c] = second[c].wrapping_add(hash.rotate_right(IN_LINE));
            second[d] = second[d].wrapping_add(hash.rotate_right(IN_LINE));
        }
        draw_next(&mut second.0[..self.start.cell_count()], 0);
    }
}

/// Draws from each state, once the `flipped` bits are. It stays apart from the vector code, which has no
/// such product and would only move each word out of a vector and back.
#[inline(never)]
fn draw_next(states: &mut [u64], flipped: u64) {
    states.iter_mut().for_each(|state| *state = scramble(*state ^ flipped));
}

/// A word whose bits look unrelated to this one's.
fn scramble(word: u64) -> u64 {
    /// 2⁶⁴ over the golden ratio.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(word.wrapping_add(SPREAD)) * u128::from(SPREAD);
    (product >> 64) as u64 ^ product as u64
}
