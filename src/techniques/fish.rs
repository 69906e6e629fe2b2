//! Basic fish: a digit's places in k lines lie in k crossing lines.

use std::ops::ControlFlow;

use super::{Definition, Findings, Level, Technique, locked_sets};
use crate::deduction::Evidence;
use crate::grid::{Candidate, CandidateGrid, House, Slot, SlotSet};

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

pub(super) fn jellyfish() -> Definition {
    Definition::new("jellyfish", "Jellyfish", Level::Hard, |_| Fish { size: 4 }).described(
        "A digit's places in four rows, two to four in each, lie in four columns, so the rest of \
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
        // A line's index is its slot in each crossing line, so sets of lines are sets of slots.
        let lines = |set: SlotSet, line: Line| set.iter().map(move |Slot(index)| line(index));
        for digit in grid.shape().digits() {
            for (base_line, cover_line) in directions {
                let places =
                    (0..grid.shape().side()).map(|it| (Slot(it), grid.slots(base_line(it), digit)));
                locked_sets::each(places, self.size, |chosen, cover| {
                    let base: SlotSet = chosen.iter().map(|&(line, _)| line).collect();
                    let victims = lines(cover, cover_line).flat_map(|house| {
                        let outside = grid.slots(house, digit) - base;
                        outside
                            .iter()
                            .map(move |slot| Candidate::new(grid.cell_at(house, slot), digit))
                    });
                    findings.eliminate(victims, || Evidence::Fish {
                        digit,
                        base: lines(base, base_line).collect(),
                        cover: lines(cover, cover_line).collect(),
                    })
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}
