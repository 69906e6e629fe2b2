//! For whom each false candidate still stands.
//!
//! Players differ only in the few cells that are being filled. So a rival is *asleep*, and merely
//! counted, until someone fills one of its cells. It is then looked at in each round until it has
//! fallen for all.

use super::crowd::Players;
use super::start::Rival;
use crate::grid::ones;

pub(super) struct Rivals {
    all: Vec<Rival>,
    /// A bit for each of those.
    asleep: Vec<u64>,
    /// For each word of `asleep` and each cell, the rivals that have the cell in any role.
    of_cell: Vec<u64>,
    /// For each role and cell, the number of rivals that are asleep; and all players, unless that is none.
    sleepers: Vec<u64>,
    by_sleepers: Vec<Players>,
    /// The first so many are awake. There is room for all.
    awake: Vec<Rival>,
    awake_count: usize,
    /// For each role and cell.
    contested: Vec<Players>,
}

impl Rivals {
    #[inline(always)]
    pub(super) fn new(all: Vec<Rival>, cell_count: usize) -> Self {
        let mut of_cell = vec![0; all.len().div_ceil(64) * cell_count];
        let mut sleepers = vec![0; 4 * cell_count];
        let mut counts = by_role(&mut sleepers, cell_count);
        for (word, rivals) in all.chunks(64).enumerate() {
            let of_cell = &mut of_cell[word * cell_count..][..cell_count];
            for (bit, rival) in rivals.iter().enumerate() {
                for (counts, &cell) in counts.iter_mut().zip(rival) {
                    of_cell[usize::from(cell)] |= 1 << bit;
                    counts[usize::from(cell)] += 1;
                }
            }
        }
        Self {
            asleep: all.chunks(64).map(|rivals| u64::MAX >> (64 - rivals.len())).collect(),
            awake: all.clone(),
            awake_count: 0,
            contested: vec![0; 4 * cell_count],
            by_sleepers: sleepers.iter().map(|&count| all_unless_none(count)).collect(),
            all,
            of_cell,
            sleepers,
        }
    }

    pub(super) fn all(&self) -> &[Rival] {
        &self.all
    }

    /// For each role and cell, the number of rivals that are asleep.
    #[inline(always)]
    pub(super) fn counts(&self) -> [&[u64]; 4] {
        let count = self.sleepers.len() / 4;
        std::array::from_fn(|role| &self.sleepers[role * count..][..count])
    }

    /// For each cell: who has a rival left in it, and for its digit in its box, row and column.
    #[inline(always)]
    pub(super) fn contested(&mut self, empty: &[Players]) -> [&mut [Players]; 4] {
        self.wake(empty);
        self.contested.copy_from_slice(&self.by_sleepers);
        let [in_cell, in_box, in_row, in_column] = by_role(&mut self.contested, empty.len());
        let (awake, mut kept) = (&mut self.awake[..self.awake_count], 0);
        for at in 0..awake.len() {
            let rival @ [a, b, c, d] = awake[at];
            let [a, b, c, d] = [usize::from(a), usize::from(b), usize::from(c), usize::from(d)];
            let standing = empty[a] & empty[b] & empty[c] & empty[d];
            in_cell[a] |= standing;
            in_box[b] |= standing;
            in_row[c] |= standing;
            in_column[d] |= standing;
            awake[kept] = rival;
            kept += usize::from(standing != 0);
        }
        self.awake_count = kept;
        [in_cell, in_box, in_row, in_column]
    }

    #[inline(always)]
    fn wake(&mut self, empty: &[Players]) {
        let first_woken = self.awake_count;
        let (of_cell, awake) = (self.of_cell.chunks_exact(empty.len().max(1)), &mut self.awake[..]);
        for ((asleep, of_cell), rivals) in
            self.asleep.iter_mut().zip(of_cell).zip(self.all.chunks(64))
        {
            if *asleep == 0 {
                continue;
            }
            let cells = of_cell.iter().zip(empty);
            let touched =
                cells.map(|(&rivals, &empty)| if empty == Players::MAX { 0 } else { rivals });
            let woken = *asleep & touched.fold(0, |all, rivals| all | rivals);
            *asleep ^= woken;
            for bit in ones(woken) {
                awake[self.awake_count] = rivals[bit];
                self.awake_count += 1;
            }
        }
        let sleepers = &mut self.sleepers[..];
        let by_sleepers = &mut self.by_sleepers[..sleepers.len()];
        for &rival in &awake[first_woken..self.awake_count] {
            uncount(rival, sleepers, by_sleepers);
        }
    }

    /// Takes away a rival, while all players have the same position, and so none is awake. If it was
    /// there, says whether it was the last in one of its roles.
    pub(super) fn remove(&mut self, rival: Rival, cell_count: usize) -> Option<bool> {
        let own = usize::from(rival[0]);
        let (word, bit) = self.asleep.iter().enumerate().find_map(|(word, asleep)| {
            let mut bits = ones(asleep & self.of_cell[word * cell_count + own]);
            Some((word, bits.find(|bit| self.all[64 * word + bit] == rival)?))
        })?;
        self.asleep[word] ^= 1 << bit;
        Some(uncount(rival, &mut self.sleepers, &mut self.by_sleepers))
    }
}

/// Says whether it was the last to be asleep in one of its roles.
#[inline(always)]
fn uncount(rival: Rival, sleepers: &mut [u64], by_sleepers: &mut [Players]) -> bool {
    let mut was_last = false;
    for (role, &cell) in rival.iter().enumerate() {
        let at = role * (sleepers.len() / 4) + usize::from(cell);
        sleepers[at] -= 1;
        by_sleepers[at] = all_unless_none(sleepers[at]);
        was_last |= sleepers[at] == 0;
    }
    was_last
}

#[inline(always)]
fn all_unless_none(count: u64) -> Players {
    if count > 0 { Players::MAX } else { 0 }
}

/// Equal lengths let one check serve each index.
#[inline(always)]
fn by_role(all: &mut [u64], cell_count: usize) -> [&mut [u64]; 4] {
    let (a, rest) = all.split_at_mut(cell_count);
    let (b, rest) = rest.split_at_mut(cell_count);
    let (c, rest) = rest.split_at_mut(cell_count);
    [a, b, c, &mut rest[..cell_count]]
}
