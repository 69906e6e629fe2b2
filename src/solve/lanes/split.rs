//! Branching: each lane picks one candidate, to be true in one child and false in the other.

use super::node::{Fields, WORDS};
use super::simd::{Mask, Simd, Vector};

/// Makes the candidate true in the chosen lanes of `words`, and returns the other children.
#[inline(always)]
pub(super) fn split<S: Simd>(
    simd: S,
    words: &mut [S::Vector; WORDS],
    lanes: Mask<S>,
) -> [S::Vector; WORDS] {
    let zero = simd.splat(0);
    // The last word with an open cell, and the last with a two-candidate cell; each with flags.
    let (mut open, mut bivalue) = ([zero; 2], [zero; 2]);
    for (index, &word) in words.iter().enumerate() {
        let index = simd.splat(index as u32);
        let rest = simd.drop_lowest(word);
        let two = simd.flag_occupied(rest);
        let three = simd.flag_occupied(simd.drop_lowest(rest));
        for (choice, flags) in [(&mut open, two), (&mut bivalue, two & !three)] {
            let none = flags.equals(zero);
            *choice =
                [Vector::select(none, choice[0], index), Vector::select(none, choice[1], flags)];
        }
    }
    let no_bivalue = bivalue[1].equals(zero);
    let chosen = Vector::select(no_bivalue, open[0], bivalue[0]);
    let flags = Vector::select(no_bivalue, open[1], bivalue[1]);
    let field = Vector::select(lanes, simd.fill_flagged(flags & (zero - flags)), zero);

    let mut others = *words;
    for (index, (word, other)) in words.iter_mut().zip(&mut others).enumerate() {
        let cell = Vector::select(chosen.equals(simd.splat(index as u32)), *word & field, zero);
        let rest = cell & (cell - simd.splat(1));
        *word = *word ^ rest;
        *other = *other ^ cell ^ rest;
    }
    others
}
