//! A search node: the candidates of a 9×9 grid, in 27 words.
//!
//! Word `9r + c` holds three cells: row `r` of each band, in column `c`.
//!
//! ```text
//!  bit  29 28       20 19 18       10  9  8        0
//!      +--+-----------+--+-----------+--+-----------+
//!      | g| 987654321 | g| 987654321 | g| 987654321 |   a field per cell, a bit per candidate
//!      +--+-----------+--+-----------+--+-----------+
//!          row r + 6      row r + 3      row r
//! ```
//!
//! The guard bits `g` are 0 in a node. They catch the carry of an addition, so one `+` works on
//! three cells. The nine words of three columns (a stack) hold three whole boxes, one per field.

use super::simd::{Simd, Vector};
use crate::grid::Puzzle;

pub(super) const WORDS: usize = 27;
pub(super) type Node = [u32; WORDS];

pub(super) const FIELD_WIDTH: u32 = 10;
/// Every candidate of the first field.
pub(super) const DIGITS: u32 = 0x1ff;
/// The lowest bit of each field.
const LOW_BITS: u32 = 1 | 1 << FIELD_WIDTH | 1 << (2 * FIELD_WIDTH);
/// Every candidate of each field.
pub(super) const ALL: u32 = DIGITS * LOW_BITS;
pub(super) const GUARDS: u32 = LOW_BITS << 9;

/// Two overlapping runs of 16 cover the words, and loops of that length compile to whole vectors.
const RUNS: [usize; 2] = [0, WORDS - RUN];
const RUN: usize = 16;

/// The root of a puzzle's search. A filled cell has one candidate, and its peers still have theirs.
#[inline(always)]
pub(super) fn encode(puzzle: &Puzzle) -> Node {
    let mut node = encode_numbers(puzzle.grid().numbers());
    if !puzzle.is_fresh() {
        for erased in puzzle.exclusions() {
            let (row, column) = (erased.cell.row(), erased.cell.column());
            let bit = u32::from(row / 3) * FIELD_WIDTH + erased.digit.index() as u32;
            node[usize::from(row % 3 * 9 + column)] &= !(1 << bit);
        }
    }
    node
}

#[inline(always)]
pub(super) fn encode_numbers(numbers: &[u8]) -> Node {
    let values = &numbers[..3 * WORDS];
    let mut node = [0; WORDS];
    for start in RUNS {
        let mut run = [0; RUN];
        for band in 0..3 {
            for (word, &value) in run.iter_mut().zip(&values[band * WORDS + start..][..RUN]) {
                let field = if value == 0 { DIGITS } else { 1u32.wrapping_shl(value.into()) >> 1 };
                *word |= field << (band as u32 * FIELD_WIDTH);
            }
        }
        node[start..][..RUN].copy_from_slice(&run);
    }
    node
}

/// The digits, from 1 to 9, of a node with one candidate in each cell.
#[inline(always)]
pub(super) fn decode(node: &Node) -> [u8; 81] {
    let mut values = [0; 81];
    for start in RUNS {
        for band in 0..3 {
            let words = &node[start..][..RUN];
            for (value, word) in values[band * WORDS + start..][..RUN].iter_mut().zip(words) {
                // A float's exponent is a bit's position, and conversion vectorises on every CPU.
                let field = (word >> (band as u32 * FIELD_WIDTH) & DIGITS).cast_signed();
                *value = ((field as f32).to_bits() >> 23).wrapping_sub(126) as u8;
            }
        }
    }
    values
}

/// Operations on the three fields of a word at once.
pub(super) trait Fields: Simd {
    /// Each field less one; its guard bit is set unless the field was empty.
    #[inline(always)]
    fn decrement(self, word: Self::Vector) -> Self::Vector {
        word + self.splat(ALL)
    }

    /// Each field without its lowest candidate.
    #[inline(always)]
    fn drop_lowest(self, word: Self::Vector) -> Self::Vector {
        word & self.decrement(word)
    }

    /// The guard bits of the fields that are not empty.
    #[inline(always)]
    fn flag_occupied(self, word: Self::Vector) -> Self::Vector {
        self.decrement(word) & self.splat(GUARDS)
    }

    /// Every candidate in the fields whose guard bit is set.
    #[inline(always)]
    fn fill_flagged(self, guards: Self::Vector) -> Self::Vector {
        guards - guards.shift_right(9)
    }

    /// In each field, the number of candidates that the two words have there.
    #[inline(always)]
    fn count_both(self, words: [Self::Vector; 2]) -> Self::Vector {
        // First within each octal digit, which can hold up to 6.
        let mut thirds = self.splat(0);
        for word in words {
            let halves = word.shift_right(1) & self.splat(0o333 * LOW_BITS);
            thirds = thirds + word - halves - (word.shift_right(2) & self.splat(0o111 * LOW_BITS));
        }
        let low = self.splat(7 * LOW_BITS);
        (thirds & low) + (thirds.shift_right(3) & low) + (thirds.shift_right(6) & low)
    }

    /// Each field takes the value of the one `bands` further down the grid, wrapping round. Bits
    /// above the last field are left as rubbish.
    #[inline(always)]
    fn rotate_bands(self, word: Self::Vector, bands: u32) -> Self::Vector {
        word.shift_right(bands * FIELD_WIDTH) | word.shift_left((3 - bands) * FIELD_WIDTH)
    }
}

impl<S: Simd> Fields for S {}

/// The three boxes of a stack: `[row][column]` within the box, and a field for each box.
#[derive(Clone, Copy)]
pub(super) struct Boxes<V>(pub(super) [[V; 3]; 3]);

impl<V: Vector> Boxes<V> {
    #[inline(always)]
    pub(super) fn read(words: &[V; WORDS], stack: usize) -> Self {
        let triples = words.as_chunks::<3>().0;
        Self([triples[stack], triples[3 + stack], triples[6 + stack]])
    }

    #[inline(always)]
    pub(super) fn write(self, words: &mut [V; WORDS], stack: usize) {
        let triples = words.as_chunks_mut::<3>().0;
        [triples[stack], triples[3 + stack], triples[6 + stack]] = self.0;
    }

    /// The digits that each row of a box can hold.
    #[inline(always)]
    pub(super) fn by_row(&self) -> [V; 3] {
        let [a, b, c] = self.0;
        [a[0] | a[1] | a[2], b[0] | b[1] | b[2], c[0] | c[1] | c[2]]
    }

    /// The digits that each column of a box can hold.
    #[inline(always)]
    pub(super) fn by_column(&self) -> [V; 3] {
        let [a, b, c] = self.0;
        [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]]
    }

    /// Keeps in each cell only the digits that both its row and its column allow.
    #[inline(always)]
    pub(super) fn restricted(mut self, rows: [V; 3], columns: [V; 3]) -> Self {
        for (cells, row) in self.0.iter_mut().zip(rows) {
            for (cell, column) in cells.iter_mut().zip(columns) {
                *cell = *cell & row & column;
            }
        }
        self
    }
}

#[inline(always)]
pub(super) fn at_least_two<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}
