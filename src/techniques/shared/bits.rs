//! A set of small numbers in a fixed number of words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// `&`, `|` and `-` are intersection, union and difference. Members are below 64 × `WORDS`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) struct Bits<const WORDS: usize, Alignment = ()>(
    [u64; WORDS],
    [Alignment; 0],
);

/// Keeps a set of four words within one cache line.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub(in crate::techniques) struct AsVector;

impl<const WORDS: usize, Alignment: Copy> Bits<WORDS, Alignment> {
    pub(in crate::techniques) const CAPACITY: usize = 64 * WORDS;
    pub(in crate::techniques) const NONE: Self = Self([0; WORDS], []);
    pub(in crate::techniques) const ALL: Self = Self([u64::MAX; WORDS], []);

    /// `array::from_fn` may not be inlined into code for newer CPUs.
    #[inline(always)]
    fn by_word(mut word_at: impl FnMut(usize) -> u64) -> Self {
        let (mut set, mut at) = (Self::NONE, 0);
        while at < WORDS {
            set.0[at] = word_at(at);
            at += 1;
        }
        set
    }

    #[inline(always)]
    pub(in crate::techniques) fn of(member: usize) -> Self {
        Self::by_word(|word| u64::from(word == member / 64 % WORDS) << (member % 64))
    }

    /// The positions of the answers that are yes.
    #[inline(always)]
    pub(in crate::techniques) fn from_answers(answers: impl Iterator<Item = bool>) -> Self {
        let mut set = Self::NONE;
        answers.enumerate().for_each(|(at, is_member)| set.insert_if(at, is_member));
        set
    }

    /// The numbers below this one.
    #[inline(always)]
    pub(in crate::techniques) fn below(end: usize) -> Self {
        Self::by_word(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32))
    }

    /// Its members above this number.
    #[inline(always)]
    pub(in crate::techniques) fn above(self, number: usize) -> Self {
        self - Self::below(number + 1)
    }

    /// Itself or nothing, without a branch.
    #[inline(always)]
    pub(in crate::techniques) fn when(self, condition: bool) -> Self {
        Self::by_word(|word| self.0[word] & u64::from(condition).wrapping_neg())
    }

    #[inline(always)]
    pub(in crate::techniques) fn insert(&mut self, member: usize) {
        self.insert_if(member, true);
    }

    #[inline(always)]
    pub(in crate::techniques) fn insert_if(&mut self, member: usize, condition: bool) {
        self.0[member / 64 % WORDS] |= u64::from(condition) << (member % 64);
    }

    #[inline(always)]
    pub(in crate::techniques) fn remove(&mut self, member: usize) {
        self.0[member / 64 % WORDS] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub(in crate::techniques) fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % WORDS] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub(in crate::techniques) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(in crate::techniques) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether it has so many members. It is quick for a small count.
    #[inline(always)]
    pub(in crate::techniques) fn has_at_least(self, count: usize) -> bool {
        if WORDS == 1 && count > 0 {
            return (1..count).fold(self.0[0], |rest, _| rest & rest.wrapping_sub(1)) != 0;
        }
        self.iter().take(count).count() == count
    }

    /// Its members, lowest first.
    #[inline(always)]
    pub(in crate::techniques) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        let mut at = 0;
        std::iter::from_fn(move || {
            while self.0[at % WORDS] == 0 {
                at = Some(at + 1).filter(|&next| next < WORDS)?;
            }
            let word = &mut self.0[at % WORDS];
            let member = 64 * (at % WORDS) + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(member)
        })
    }

    /// Whether it has all of some run of numbers. The runs do not overlap, and are given by their
    /// first and last members.
    #[inline(always)]
    pub(in crate::techniques) fn has_a_whole_run(self, firsts: Self, lasts: Self) -> bool {
        // A one that is added at a run's start carries to its end only if no member is missing.
        let (inner, mut carry) = (self - lasts, 0);
        let sum = Self::by_word(|word| {
            let sum = u128::from(inner.0[word]) + u128::from(firsts.0[word]) + carry;
            carry = sum >> 64;
            sum as u64
        });
        sum.meets(self & lasts)
    }

    /// The members of any of the sets, and those of two or more.
    #[inline(always)]
    pub(in crate::techniques) fn once_and_twice(sets: impl Iterator<Item = Self>) -> [Self; 2] {
        let (mut once, mut twice) = (Self::NONE, Self::NONE);
        for set in sets {
            (once, twice) = (once | set, twice | once & set);
        }
        [once, twice]
    }
}

impl<const WORDS: usize, Alignment: Copy> Default for Bits<WORDS, Alignment> {
    fn default() -> Self {
        Self::NONE
    }
}

macro_rules! operator {
    ($name:ident::$method:ident, $assign:ident::$assign_method:ident, $on_words:expr) => {
        impl<const WORDS: usize, Alignment: Copy> $name for Bits<WORDS, Alignment> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::by_word(|word| $on_words(self.0[word], other.0[word]))
            }
        }

        impl<const WORDS: usize, Alignment: Copy> $assign for Bits<WORDS, Alignment> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
operator!(Sub::sub, SubAssign::sub_assign, |own: u64, other: u64| own & !other);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn agrees_with_a_list<const WORDS: usize>() {
        let (mut random, capacity) = (Random::new(1, 0), Bits::<WORDS>::CAPACITY);
        for round in 0..300 {
            let has: Vec<bool> = (0..capacity).map(|_| random.below(100) < round % 100).collect();
            let members: Vec<usize> = (0..capacity).filter(|&it| has[it]).collect();
            let set = Bits::<WORDS>::from_answers(has.iter().copied());
            assert!(set.iter().eq(members.iter().copied()));
            assert!((0..5).all(|count| set.has_at_least(count) == (members.len() >= count)));
            let least = random.below(capacity);
            assert!(set.above(least).iter().eq(members.iter().copied().filter(|&it| it > least)));
            let length = 1 + random.below(12);
            let whole = capacity / length * length;
            let at = |offset| (0..whole).map(move |it| it % length == offset);
            let [firsts, lasts] = [0, length - 1].map(|offset| Bits::from_answers(at(offset)));
            let expected = has[..whole].chunks(length).any(|run| !run.contains(&false));
            assert_eq!(set.has_a_whole_run(firsts, lasts), expected);
        }
    }

    #[test]
    fn sets_of_one_word_and_of_several_agree_with_lists() {
        agrees_with_a_list::<1>();
        agrees_with_a_list::<4>();
    }
}
