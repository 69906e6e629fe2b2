//! Seeded randomness. Ranges and shuffles are written here, so that no update of a dependency can
//! change which puzzle a seed gives.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Each pair has its own stream: no series is a shifted copy of another.
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        let mut from_seed = SplitMix64::seed_from_u64(seed);
        let mut from_both = SplitMix64::seed_from_u64(from_seed.next_u64() ^ index);
        let mut state = [0; 32];
        from_seed.fill_bytes(&mut state[..8]);
        from_both.fill_bytes(&mut state[8..]);
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`. The bias, `bound` in 2⁶⁴, is beyond notice.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn shuffled<T>(&mut self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}

/// A number to seed with, which is the same on every machine and in every release. It is FNV-1a.
pub(crate) fn fingerprint(text: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
