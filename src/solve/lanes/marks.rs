//! What singles and locked candidates leave of 9×9 positions, for a quick guess at their difficulty.

use super::node::{self, ALL, Node, WORDS};
use super::simd::{Kernel, MAX_LANES, Simd, Vector};
use super::sweep;
use crate::grid::Grid;

/// The candidates of a position that has a solution. A filled cell has one.
#[derive(Clone, Copy)]
pub(crate) struct Marks(Node);

impl Marks {
    /// The clues are not yet taken from their peers.
    pub(crate) fn of(clues: &Grid) -> Self {
        Self(node::encode_numbers(clues.numbers()))
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.0.iter().fold(0, |several, word| several | word & (word + ALL)) == 0
    }
}

/// Sweeps each position until nothing changes, so the outcome is the same on every back end.
pub(super) struct Settle<'a>(pub(super) &'a mut [Marks]);

impl Kernel for Settle<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for positions in self.0.chunks_mut(S::LANES) {
            let mut words = [simd.splat(0); WORDS];
            for (at, word) in words.iter_mut().enumerate() {
                let mut lanes = [0; MAX_LANES];
                for (lane, position) in lanes.iter_mut().zip(&*positions) {
                    *lane = position.0[at];
                }
                *word = simd.load(&lanes);
            }
            loop {
                let (before, mut changes) = (words, simd.splat(0));
                sweep::propagate(simd, &mut words);
                for (&old, &new) in before.iter().zip(&words) {
                    changes = changes | old ^ new;
                }
                if S::Vector::lanes(changes.equals(simd.splat(0))).count_ones() as usize == S::LANES
                {
                    break;
                }
            }
            for (lane, position) in positions.iter_mut().enumerate() {
                for (own, word) in position.0.iter_mut().zip(&words) {
                    *own = word.lane(lane);
                }
            }
        }
    }
}
