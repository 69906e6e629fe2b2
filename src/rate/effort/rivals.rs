//! For whom each false candidate still stands.
//!
//! Players differ only in the few cells that are being filled. So a rival is *asleep*, and merely
//! counted, until someone fills one of its cells. It is then looked at in each round until it has
//! fallen for all.

use smallvec::SmallVec;

use super::by_cell::{ByCell, Players};
use super::start::Rival;
use crate::grid::ones;

pub(super) struct Rivals<const CELLS: usize> {
    all: Vec<Rival>,
    /// For each 64 of those: a bit for each that is asleep, and for each cell those that have it.
    asleep: SmallVec<[u64; 4]>,
    of_cell: SmallVec<[ByCell<CELLS>; 4]>,
    /// For each role and cell, the number of rivals that are asleep.
    sleepers: [ByCell<CELLS>; 4],
    /// The first so many are awake. There is room for all.
    awake: Vec<Rival>,
    awake_count: usize,
    /// For each role and cell.
    contested: [ByCell<CELLS>; 4],
}

impl<const CELLS: usize> Rivals<CELLS> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        let (all, asleep, of_cell, awake, awake_count) = Default::default();
        let (sleepers, contested) = ([ByCell::ZERO; 4], [ByCell::ZERO; 4]);
        Self { all, asleep, of_cell, sleepers, awake, awake_count, contested }
    }

    /// There must be none yet.
    #[inline(always)]
    pub(super) fn set(&mut self, all: Vec<Rival>) {
        self.of_cell.resize(all.len().div_ceil(64), ByCell::ZERO);
        for (rivals, of_cell) in all.chunks(64).zip(&mut self.of_cell) {
            for (bit, rival) in rivals.iter().enumerate() {
                for (counts, &cell) in self.sleepers.iter_mut().zip(rival) {
                    of_cell[cell] |= 1 << bit;
                    counts[cell] += 1;
                }
            }
        }
        self.asleep = all.chunks(64).map(|rivals| u64::MAX >> (64 - rivals.len())).collect();
        (self.awake, self.all) = (all.clone(), all);
    }

    pub(super) fn all(&self) -> &[Rival] {
        &self.all
    }

    /// For each role and cell, the number of rivals that are asleep.
    pub(super) fn counts(&self) -> &[ByCell<CELLS>; 4] {
        &self.sleepers
    }

    /// For each cell: who has a rival left in it, and for its digit in its box, row and column.
    #[inline(always)]
    pub(super) fn contested(&mut self, empty: &ByCell<CELLS>) -> &[ByCell<CELLS>; 4] {
        self.wake(empty);
        for role in 0..4 {
            for at in 0..CELLS {
                let has_sleeper = self.sleepers[role].0[at].cast_signed() > 0;
                self.contested[role].0[at] = if has_sleeper { Players::MAX } else { 0 };
            }
        }
        let [in_cell, in_box, in_row, in_column] = &mut self.contested;
        let (awake, mut kept) = (&mut self.awake[..self.awake_count], 0);
        for at in 0..awake.len() {
            let rival @ [a, b, c, d] = awake[at];
            let standing = empty[a] & empty[b] & empty[c] & empty[d];
            in_cell[a] |= standing;
            in_box[b] |= standing;
            in_row[c] |= standing;
            in_column[d] |= standing;
            awake[kept] = rival;
            kept += usize::from(standing != 0);
        }
        self.awake_count = kept;
        &self.contested
    }

    #[inline(always)]
    fn wake(&mut self, empty: &ByCell<CELLS>) {
        let (awake, mut count) = (&mut self.awake[..], self.awake_count);
        for ((asleep, of_cell), rivals) in
            self.asleep.iter_mut().zip(&self.of_cell[..]).zip(self.all.chunks(64))
        {
            if *asleep == 0 {
                continue;
            }
            let cells = of_cell.0.iter().zip(&empty.0);
            let touched =
                cells.map(|(&rivals, &empty)| if empty == Players::MAX { 0 } else { rivals });
            let woken = *asleep & touched.fold(0, |all, rivals| all | rivals);
            *asleep ^= woken;
            for rival in ones(woken).map(|bit| rivals[bit]) {
                self.sleepers.iter_mut().zip(&rival).for_each(|(counts, &cell)| counts[cell] -= 1);
                awake[count] = rival;
                count += 1;
            }
        }
        self.awake_count = count;
    }

    /// Takes away a rival, while all players have the same position, and so none is awake. If it was
    /// there, says whether it was the last in one of its roles.
    pub(super) fn remove(&mut self, rival: Rival) -> Option<bool> {
        let (word, bit) = self.of_cell.iter().enumerate().find_map(|(word, of_cell)| {
            let mut bits =
                ones(rival.iter().fold(self.asleep[word], |all, &cell| all & of_cell[cell]));
            Some((word, bits.find(|bit| self.all[64 * word + bit] == rival)?))
        })?;
        self.asleep[word] ^= 1 << bit;
        let mut was_last = false;
        for (counts, cell) in self.sleepers.iter_mut().zip(rival) {
            counts[cell] -= 1;
            was_last |= counts[cell] == 0;
        }
        Some(was_last)
    }
}
