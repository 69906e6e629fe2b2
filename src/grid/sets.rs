//! Bit sets of digits, of positions in a house and of cells, for grids up to 25×25.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Candidate, CandidateGrid, Cell, Digit, Slot};

/// The set algebra, given a `combine` method that applies an operation word by word.
macro_rules! set_operations {
    ($set:ident of $member:ty) => {
        impl BitAnd for $set {
            type Output = Self;
            fn bitand(self, other: Self) -> Self {
                self.combine(other, |a, b| a & b)
            }
        }

        impl BitOr for $set {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                self.combine(other, |a, b| a | b)
            }
        }

        impl Sub for $set {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                self.combine(other, |a, b| a & !b)
            }
        }

        impl BitAndAssign for $set {
            fn bitand_assign(&mut self, other: Self) {
                *self = *self & other;
            }
        }

        impl BitOrAssign for $set {
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                let mut set = Self::default();
                set.extend(members);
                set
            }
        }

        impl Extend<$member> for $set {
            fn extend<I: IntoIterator<Item = $member>>(&mut self, members: I) {
                members.into_iter().for_each(|member| self.insert(member));
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }
    };
}

/// A set that fits one word.
macro_rules! word_set {
    ($(#[$attribute:meta])* $visibility:vis $set:ident of $member:ty) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        $visibility struct $set(u32);

        impl $set {
            /// The set with this one member.
            $visibility const fn of(member: $member) -> Self {
                Self(1 << member.index())
            }

            /// Adds a member.
            $visibility fn insert(&mut self, member: $member) {
                self.0 |= Self::of(member).0;
            }

            /// This set less one member.
            #[must_use]
            $visibility const fn without(self, member: $member) -> Self {
                Self(self.0 & !Self::of(member).0)
            }

            /// Whether it has this member.
            $visibility const fn contains(self, member: $member) -> bool {
                self.0 & Self::of(member).0 != 0
            }

            /// The number of members.
            $visibility const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether it has no member.
            $visibility const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Its member, if it has exactly one.
            $visibility fn single(self) -> Option<$member> {
                self.has_one().then(|| <$member>::from_index(self.0.trailing_zeros() as u8))
            }

            /// Its members, in ascending order.
            $visibility fn iter(self) -> impl Iterator<Item = $member> + Clone {
                ones(u64::from(self.0)).map(|index| <$member>::from_index(index as u8))
            }

            /// Whether it has exactly one member, found without a branch.
            pub(crate) const fn has_one(self) -> bool {
                self.0 ^ self.0.wrapping_sub(1) > self.0.wrapping_sub(1)
            }

            pub(crate) const fn has_two(self) -> bool {
                Self(self.0 & self.0.wrapping_sub(1)).has_one()
            }

            /// With a bit for each member, from the lowest.
            pub(crate) const fn from_bits(bits: u32) -> Self {
                Self(bits)
            }

            pub(crate) const fn bits(self) -> u32 {
                self.0
            }

            /// The first `count` members of its type.
            pub(crate) const fn first(count: usize) -> Self {
                Self((1 << count) - 1)
            }

            fn combine(self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
                Self(operation(self.0, other.0))
            }
        }

        set_operations!($set of $member);
    };
}

word_set! {
    /// A set of digits of a [`CandidateGrid`]. `&`, `|` and `-` are intersection, union and
    /// difference. Given a digit beyond the 25th, a method may panic or answer nonsense.
    pub DigitSet of Digit
}

word_set! {
    /// A set of positions within one house.
    pub(crate) SlotSet of Slot
}

impl Serialize for DigitSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for DigitSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = Vec::<Digit>::deserialize(deserializer)?;
        let fit = digits.iter().all(|digit| digit.index() < CandidateGrid::MAX_SIZE);
        fit.then(|| digits.into_iter().collect()).ok_or_else(|| Error::custom("no such digit"))
    }
}

impl DigitSet {
    /// Its members, if it has exactly two.
    pub fn pair(self) -> Option<[Digit; 2]> {
        let last = Self(self.0 & self.0.wrapping_sub(1)).single()?;
        Some([Digit::from_index(self.0.trailing_zeros() as u8), last])
    }

    /// Its digits as candidates of a cell.
    #[inline]
    pub(crate) fn in_cell(self, cell: Cell) -> impl Iterator<Item = Candidate> + Clone {
        self.iter().map(move |digit| Candidate::new(cell, digit))
    }

    pub(crate) fn set(&mut self, digit: Digit, is_member: bool) {
        self.0 = self.without(digit).0 | u32::from(is_member) << digit.index();
    }

    /// Itself or nothing, without a branch.
    #[inline(always)]
    pub(super) fn when(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self(0))
    }
}

impl SlotSet {
    /// For a small count, this is quicker than to count them all.
    #[inline(always)]
    pub(crate) fn has_more_than(self, count: usize) -> bool {
        (0..count).fold(self.0, |rest, _| rest & rest.wrapping_sub(1)) != 0
    }

    /// How many members come before this slot.
    pub(crate) fn rank(self, slot: Slot) -> Slot {
        Slot((self & Self::first(slot.index())).len() as u8)
    }
}

/// Rows are this many bits apart at every size, so a [`CellSet`] needs no shape.
const ROW_STRIDE: usize = CandidateGrid::MAX_SIZE;
const CELL_WORDS: usize = (ROW_STRIDE * ROW_STRIDE).div_ceil(64);

/// Where a cell's bit lies in a [`CellSet`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    word: u8,
    bit: u64,
}

impl Spot {
    pub(super) fn of(cell: Cell) -> Self {
        let (word, bit) = CellSet::locate(cell);
        Self { word: word as u8, bit }
    }
}

/// The cell of each bit, which spares a division.
static CELL_OF_BIT: [Cell; 64 * CELL_WORDS] = {
    let (mut table, mut bit) = ([Cell::new(0, 0); 64 * CELL_WORDS], 0);
    while bit < table.len() {
        table[bit] = Cell::new((bit / ROW_STRIDE) as u8, (bit % ROW_STRIDE) as u8);
        bit += 1;
    }
    table
};

/// A set of cells of a [`CandidateGrid`]. `&`, `|` and `-` are intersection, union and difference.
/// Given a cell beyond 25×25, a method may panic or answer nonsense.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; CELL_WORDS]);

impl CellSet {
    /// Adds a cell.
    pub fn insert(&mut self, cell: Cell) {
        let (word, bit) = Self::locate(cell);
        self.0[word] |= bit;
    }

    /// Takes a cell out.
    pub fn remove(&mut self, cell: Cell) {
        let (word, bit) = Self::locate(cell);
        self.0[word] &= !bit;
    }

    /// Whether it has this cell.
    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        self.0[word] & bit != 0
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no cell.
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Its cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        // Which words have cells, so that a small grid's empty ones cost no branches.
        let occupied =
            (0..CELL_WORDS).fold(0u32, |mask, at| mask | u32::from(self.0[at] != 0) << at);
        let (mut words, mut occupied) = (self.0, occupied);
        std::iter::from_fn(move || {
            let at = occupied.trailing_zeros() as usize;
            let word = words.get_mut(at)?;
            let index = at * 64 + word.trailing_zeros() as usize % 64;
            *word &= *word - 1;
            occupied &= occupied - u32::from(*word == 0);
            Some(CELL_OF_BIT[index])
        })
    }

    pub(crate) fn set(&mut self, cell: Cell, is_member: bool) {
        self.set_at(Spot::of(cell), is_member);
    }

    #[inline(always)]
    pub(super) fn insert_at(&mut self, Spot { word, bit }: Spot) {
        self.0[usize::from(word)] |= bit;
    }

    #[inline(always)]
    pub(super) fn set_at(&mut self, Spot { word, bit }: Spot, is_member: bool) {
        let word = &mut self.0[usize::from(word)];
        *word = *word & !bit | std::hint::select_unpredictable(is_member, bit, 0);
    }

    fn locate(cell: Cell) -> (usize, u64) {
        let index = usize::from(cell.row()) * ROW_STRIDE + usize::from(cell.column());
        (index / 64, 1 << (index % 64))
    }

    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }
}

set_operations!(CellSet of Cell);

/// The positions of a word's set bits, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index)
    })
}

/// The set bits of three words, each as its word and its position there. One loop over them all has
/// fewer branches than a loop over each.
#[inline(always)]
pub(super) fn ones_of_three([a, b, c]: [u32; 3]) -> impl Iterator<Item = (usize, usize)> {
    let mut rest = u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64;
    std::iter::from_fn(move || {
        let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some((bit / 32, bit % 32))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digit_set_knows_singles_and_pairs() {
        let [a, b, c] = [0, 7, 24].map(Digit::from_index);
        let all: DigitSet = [c, a, b].into_iter().collect();
        assert_eq!((all.len(), all.single(), all.pair()), (3, None, None));
        assert_eq!(all.without(b).pair(), Some([a, c]));
        assert_eq!(all.without(a).without(b).single(), Some(c));
        assert_eq!(DigitSet::default().single(), None);
    }

    #[test]
    fn a_cell_set_reaches_every_corner() {
        let corners = [(0, 0), (0, 24), (24, 0), (24, 24)].map(|(r, c)| Cell::new(r, c));
        let set: CellSet = corners.into_iter().rev().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), corners);
        assert_eq!((set - corners[..3].iter().copied().collect()).len(), 1);
    }
}
