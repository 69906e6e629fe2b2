//! Basic fish: a digit's places in k lines lie in k crossing lines.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Definition, Findings, Level, Technique};
use crate::deduction::Evidence;
use crate::grid::{Candidate, CandidateGrid, Digit, House, Slot, SlotSet};

pub(super) fn x_wing() -> Definition {
    Definition::new("x-wing", "X-Wing", Level::Hard, |_| Fish { size: 2 }).described(
        "A digit's places in two rows lie in two columns, so the rest of those columns loses it. \
         Rows and columns may swap.",
    )
}

pub(super) fn swordfish() -> Definition {
    Definition::new("swordfish", "Swordfish", Level::Hard, |_| Fish { size: 3 }).described(
        "A digit's places in three rows, two or three in each, lie in three columns, so the rest of \
         those columns loses it. Rows and columns may swap.",
    )
}

struct Fish {
    size: usize,
}

type Line = fn(u8) -> House;

impl Technique for Fish {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let directions: [(Line, Line); 2] =
            [(House::Row, House::Column), (House::Column, House::Row)];
        for digit in grid.shape().digits() {
            for (base_line, cover_line) in directions {
                let lines: SmallVec<[_; CandidateGrid::MAX_SIZE]> = (0..grid.shape().side())
                    .map(|index| (Slot(index), grid.slots(base_line(index), digit)))
                    .filter(|(_, places)| (2..=self.size).contains(&places.len()))
                    .collect();
                let search = Search { grid, digit, size: self.size, base_line, cover_line };
                search.extend(SlotSet::default(), SlotSet::default(), &lines, findings)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// A line's index is its slot in each crossing line, so sets of lines are sets of slots.
struct Search<'a> {
    grid: &'a CandidateGrid,
    digit: Digit,
    size: usize,
    base_line: Line,
    cover_line: Line,
}

impl Search<'_> {
    /// Adds each of the `unused` lines, with its places, to the base.
    fn extend(
        &self,
        base: SlotSet,
        cover: SlotSet,
        unused: &[(Slot, SlotSet)],
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        if base.len() == self.size {
            return self.report(base, cover, findings);
        }
        for (index, &(line, places)) in unused.iter().enumerate() {
            if (cover | places).len() <= self.size {
                self.extend(
                    base | SlotSet::of(line),
                    cover | places,
                    &unused[index + 1..],
                    findings,
                )?;
            }
        }
        ControlFlow::Continue(())
    }

    fn report(&self, base: SlotSet, cover: SlotSet, findings: &mut Findings) -> ControlFlow<()> {
        let Self { grid, digit, base_line, cover_line, .. } = *self;
        let lines = |set: SlotSet, line: Line| set.iter().map(move |Slot(index)| line(index));
        let victims = lines(cover, cover_line).flat_map(|house| {
            let outside = grid.slots(house, digit) - base;
            outside.iter().map(move |slot| Candidate::new(grid.cell_at(house, slot), digit))
        });
        findings.eliminate(victims, || Evidence::Fish {
            digit,
            base: lines(base, base_line).collect(),
            cover: lines(cover, cover_line).collect(),
        })
    }
}
