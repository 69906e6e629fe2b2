//! The small phrases that steps' sentences are made of.

use std::fmt::Display;

use crate::deduction::PencilledCell;
use crate::grid::{Candidate, Cell, Digit, DigitSet, House, Symbols};
use crate::rules::Rules;

/// "a", "a and b", "a, b and c".
pub(super) fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// "a", "a or b", "a, b or c".
pub(super) fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "three", "12".
pub(super) fn in_words(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// A cell that sees so many that were just named.
pub(super) fn seer_of(count: usize) -> &'static str {
    match count {
        1 => "a cell that sees it",
        2 => "a cell that sees both",
        _ => "a cell that sees them all",
    }
}

/// The phrases that need the grid's symbols, or its rules.
#[derive(Clone, Copy)]
pub(super) struct Speller<'a> {
    pub(super) symbols: &'a Symbols,
    pub(super) rules: Option<&'a Rules>,
}

impl Speller<'_> {
    /// "row 1", "box 2". A box has the name of what stands in for it, as in "region 2".
    pub(super) fn house(self, house: House) -> String {
        match (house, self.rules) {
            (House::Box(_), Some(rules)) => format!("{} {}", rules.box_word(), house.number()),
            _ => house.to_string(),
        }
    }

    /// "box 2 and row 4", "rows 1 and 5".
    pub(super) fn houses(self, houses: &[House]) -> String {
        match houses {
            [first @ (House::Row(_) | House::Column(_)), _, ..]
                if houses.iter().all(|house| house.kind_name() == first.kind_name()) =>
            {
                format!("{}s {}", first.kind_name(), all_of(houses.iter().map(|it| it.number())))
            }
            _ => all_of(houses.iter().map(|&house| self.house(house))),
        }
    }

    pub(super) fn digit(self, digit: Digit) -> char {
        self.symbols.symbol(digit)
    }

    /// "{1,5}".
    pub(super) fn set(self, digits: DigitSet) -> String {
        let symbols: Vec<String> = digits.iter().map(|it| self.digit(it).to_string()).collect();
        format!("{{{}}}", symbols.join(","))
    }

    /// "r1c234" or "r45c2" for cells on a line, and "r1c2,r2c3" for others. Above 9×9, where r1c12
    /// is one cell, figures never run together.
    pub(super) fn cells(self, cells: &[Cell]) -> String {
        let [rows, columns] = [Cell::row, Cell::column].map(|of| {
            let mut numbers: Vec<_> = cells.iter().map(|&it| (of(it) + 1).to_string()).collect();
            numbers.dedup();
            numbers
        });
        if self.symbols.as_slice().len() <= 9 && (rows.len() == 1 || columns.len() == 1) {
            return format!("r{}c{}", rows.concat(), columns.concat());
        }
        cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(",")
    }

    /// "r1c2 {1,5}".
    pub(super) fn pencilled(self, it: PencilledCell) -> String {
        format!("{} {}", it.cell, self.set(it.digits))
    }

    /// "(5)r1c2".
    pub(super) fn candidate(self, it: Candidate) -> String {
        format!("({}){}", self.digit(it.digit), it.cell)
    }

    /// "r1c2 is 5", "r1c2 is not 5".
    pub(super) fn statement(self, candidate: Candidate, holds: bool) -> String {
        let verb = if holds { "is" } else { "is not" };
        format!("{} {verb} {}", candidate.cell, self.digit(candidate.digit))
    }

    /// "r1c2 and r1c3 are not 4 or 5; r2c2 is not 4", from candidates sorted by cell.
    pub(super) fn denials(self, eliminations: &[Candidate]) -> Vec<String> {
        let mut groups: Vec<(String, Vec<_>)> = Vec::new();
        for of_cell in eliminations.chunk_by(|a, b| a.cell == b.cell) {
            let digits = one_of(of_cell.iter().map(|it| self.digit(it.digit)));
            match groups.iter_mut().find(|(known, _)| *known == digits) {
                Some((_, cells)) => cells.push(of_cell[0].cell),
                None => groups.push((digits, vec![of_cell[0].cell])),
            }
        }
        let deny = |(digits, cells): (String, Vec<_>)| {
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} not {digits}", all_of(cells))
        };
        groups.into_iter().map(deny).collect()
    }
}
