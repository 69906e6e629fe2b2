//! The search behind subsets: k members that have only k options between them.

use std::ops::{BitOr, ControlFlow};

use smallvec::SmallVec;

use crate::deduction::Evidence;
use crate::grid::{Cell, Digit, DigitSet, Slot, SlotSet};
use crate::techniques::Findings;

/// A member's options: a cell's digits, or a digit's places.
pub(in crate::techniques) trait Options:
    Copy + Default + BitOr<Output = Self>
{
    fn count(self) -> usize;
}

impl Options for DigitSet {
    fn count(self) -> usize {
        self.len()
    }
}

impl Options for SlotSet {
    fn count(self) -> usize {
        self.len()
    }
}

type Members<M, O> = SmallVec<[(M, O); 16]>;

/// Reports the naked subsets among cells that all differ. `evidence` gets a subset's cells and digits.
pub(in crate::techniques) fn report_naked<C: FromIterator<Cell>>(
    cells: impl Iterator<Item = (Cell, DigitSet)>,
    size: usize,
    findings: &mut Findings,
    evidence: impl Fn(C, DigitSet) -> Evidence,
) -> ControlFlow<()> {
    let grid = findings.grid();
    each(cells, size, |chosen, digits| {
        let cells = chosen.iter().map(|&(cell, _)| cell);
        let victims = digits.iter().flat_map(|digit| grid.seeing_all(digit, cells.clone()));
        findings.eliminate(victims, || evidence(cells.clone().collect(), digits))
    })
}

/// The same for the hidden subsets of a region that holds every digit, given each digit's places there.
pub(in crate::techniques) fn report_hidden<C: FromIterator<Cell>>(
    places: impl Iterator<Item = (Digit, SlotSet)>,
    cell_at: impl Fn(Slot) -> Cell + Copy,
    size: usize,
    findings: &mut Findings,
    evidence: impl Fn(C, DigitSet) -> Evidence,
) -> ControlFlow<()> {
    let grid = findings.grid();
    each(places, size, |chosen, slots| {
        let digits: DigitSet = chosen.iter().map(|&(digit, _)| digit).collect();
        let cells = slots.iter().map(cell_at);
        let victims = cells.clone().flat_map(|cell| (grid.candidates(cell) - digits).in_cell(cell));
        findings.eliminate(victims, || evidence(cells.collect(), digits))
    })
}

/// Calls `visit` with each choice of `size` members that have at most `size` options, and those
/// options. A member with one option is a single, and takes no part.
fn each<M: Copy, O: Options>(
    members: impl Iterator<Item = (M, O)>,
    size: usize,
    visit: impl FnMut(&[(M, O)], O) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let members: Members<M, O> =
        members.filter(|(_, it)| (2..=size).contains(&it.count())).collect();
    Chooser { wanted: size, size, chosen: Members::new(), visit }.extend(O::default(), &members)
}

/// Each choice of `wanted` members that have at most `size` options, together with those of `first`.
/// Singles take part.
pub(in crate::techniques) fn each_with<M: Copy, O: Options>(
    first: O,
    members: &[(M, O)],
    wanted: usize,
    size: usize,
    visit: impl FnMut(&[(M, O)], O) -> ControlFlow<()>,
) -> ControlFlow<()> {
    Chooser { wanted, size, chosen: Members::new(), visit }.extend(first, members)
}

struct Chooser<M, O, V> {
    wanted: usize,
    size: usize,
    chosen: Members<M, O>,
    visit: V,
}

impl<M: Copy, O: Options, V: FnMut(&[(M, O)], O) -> ControlFlow<()>> Chooser<M, O, V> {
    fn extend(&mut self, options: O, unused: &[(M, O)]) -> ControlFlow<()> {
        if self.chosen.len() == self.wanted {
            return (self.visit)(&self.chosen, options);
        }
        for (index, &member) in unused.iter().enumerate() {
            if (options | member.1).count() <= self.size {
                self.chosen.push(member);
                self.extend(options | member.1, &unused[index + 1..])?;
                self.chosen.pop();
            }
        }
        ControlFlow::Continue(())
    }
}
