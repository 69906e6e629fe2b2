//! The places of a digit that lie on no template of a 9×9 grid, found without a search.
//!
//! In each band, a template takes one column of each stack. There are 27 such *choices*, so a set of
//! them is a word. A band allows a choice if its three rows can share out those columns, and three
//! choices make a template if no two have a column in common.

use std::array::from_fn;

use crate::grid::SlotSet;

/// Bit `c₀ + 3c₁ + 9c₂` stands for taking column `cₛ` of each stack `s`.
type Choices = u32;

const STRIDES: [u32; 3] = [1, 3, 9];

/// For each stack and each set of its columns, the choices that take one of those.
const TAKING: [[Choices; 8]; 3] = {
    let (mut table, mut at) = ([[0; 8]; 3], 0);
    while at < 3 * 8 * 27 {
        let (stack, columns, choice) = (at / (8 * 27), at / 27 % 8, at as u32 % 27);
        table[stack][columns] |= (columns as u32 >> (choice / STRIDES[stack] % 3) & 1) << choice;
        at += 1;
    }
    table
};

/// For each row, its columns that lie on no template. A row that has the digit may be given every
/// column, since the others' places leave it just those that are taken.
pub(super) fn unsupported(rows: [SlotSet; 9]) -> [SlotSet; 9] {
    let (mut through, mut shifted) = ([[[0; 3]; 3]; 3], [[0; 8]; 3]);
    for (band, &own) in rows.as_chunks().0.iter().enumerate() {
        through[band] = choices_through(own);
        let [a, b, c] = through[band][0];
        shifted[band] = shifts(a | b | c);
    }
    let mut unsupported = rows;
    for band in 0..3 {
        // In each stack, one of the other bands is a column further on, and the other two columns.
        let others = shifted[(band + 1) % 3].iter().zip(shifted[(band + 2) % 3].iter().rev());
        let completed = others.fold(0, |all, (next, last)| all | next & last);
        for (row, by_stack) in through[band].iter().enumerate() {
            let is_used = |column: usize| {
                by_stack[column / 3] & completed & TAKING[column / 3][1 << (column % 3)] != 0
            };
            let used = (0..9).fold(0, |all, column| all | u32::from(is_used(column)) << column);
            unsupported[3 * band + row] = rows[3 * band + row] - SlotSet::from_bits(used);
        }
    }
    unsupported
}

/// For each row of a band and each stack, the band's choices that can have the digit where they cross.
#[inline(always)]
fn choices_through(rows: [SlotSet; 3]) -> [[Choices; 3]; 3] {
    let (mut fitting, mut through) = ([[0; 3]; 3], [[0; 3]; 3]);
    for row in 0..3 {
        for (stack, taking) in TAKING.iter().enumerate() {
            fitting[row][stack] = taking[rows[row].bits() as usize >> (3 * stack) & 7];
        }
    }
    for row in 0..3 {
        for stack in 0..3 {
            let (next, last) = (fitting[(row + 1) % 3], fitting[(row + 2) % 3]);
            let (a, b) = ((stack + 1) % 3, (stack + 2) % 3);
            through[row][stack] = fitting[row][stack] & (next[a] & last[b] | next[b] & last[a]);
        }
    }
    through
}

/// The choices with each stack's column moved on by one or by two, in all eight ways. The list
/// read backwards has the opposite moves.
#[inline(always)]
fn shifts(choices: Choices) -> [Choices; 8] {
    let moved = |set: Choices, stack: usize, by_two: usize| {
        let (stride, [first, last]) = (STRIDES[stack], [0b001, 0b100].map(|it| TAKING[stack][it]));
        match by_two {
            0 => (set & !last) << stride | (set & last) >> (2 * stride),
            _ => (set & first) << (2 * stride) | (set & !first) >> stride,
        }
    };
    let once: [_; 2] = from_fn(|way| moved(choices, 0, way));
    let twice: [_; 4] = from_fn(|way| moved(once[way % 2], 1, way / 2));
    from_fn(|way| moved(twice[way % 4], 2, way / 4))
}
