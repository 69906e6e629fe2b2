//! Unique rectangles, types 1 to 6.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::rectangle::{Rectangle, is_confined};
use crate::deduction::{Extras, PencilledCell, RectangleRule, SeRating};
use crate::grid::{Candidate, CandidateGrid, Cell, DigitSet, House, Uniqueness};
use crate::techniques::shared::locked_sets;
use crate::techniques::{Definition, Findings, Level, Setting, Technique};

/// Every type 3 subset of a 9×9 grid has at most this many digits.
const MAX_SUBSET: Setting =
    Setting::new("max_subset", 2..=12, "The most digits in a type 3 subset.").with_default(7);

pub(in crate::techniques) fn unique_rectangle() -> Definition {
    Definition::new("unique-rectangle", "Unique Rectangle", Level::Hard, |settings| {
        UniqueRectangle { max_subset: settings.value(&MAX_SUBSET) }
    })
    .described(
        "Four cells on two rows, two columns and two boxes cannot all be reduced to {a,b}; other \
         candidates there are extras. Type 1: one corner has extras, and loses a and b. Types 2 \
         and 5: two or three corners have the same single extra, which cells that see them all \
         lose. Type 3: two adjacent corners' extras, taken as one cell, complete a naked subset. \
         Type 4: two adjacent corners with extras are a conjugate pair on a, and lose b. Type 6: \
         two diagonal corners have extras and a has no other place on the four lines, so they lose \
         a. If the givens alone have one solution, a corner may have lost a or b to an earlier step.",
    )
    .with_setting(MAX_SUBSET)
    .assuming(Uniqueness::Position).rated(SeRating::from_tenths(45))
}

struct UniqueRectangle {
    max_subset: usize,
}

impl Technique for UniqueRectangle {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let rectangles = Rectangle::all_open(grid);
        let escapes: Vec<_> = rectangles.iter().map(|it| Escape::of(it, grid)).collect();
        escapes.iter().try_for_each(|it| it.lone_corner(findings))?;
        escapes.iter().try_for_each(|it| it.shared_extra(findings))?;
        escapes.iter().try_for_each(|it| it.subsets(self.max_subset, findings))?;
        escapes.iter().try_for_each(|it| it.conjugate_pair(findings))?;
        escapes.iter().try_for_each(|it| it.diagonal(findings))
    }
}

/// A rectangle's way out: one of the `holders` takes one of the `extras`.
struct Escape<'a> {
    grid: &'a CandidateGrid,
    rectangle: &'a Rectangle,
    holders: SmallVec<[Cell; 3]>,
    extras: DigitSet,
}

impl<'a> Escape<'a> {
    fn of(rectangle: &'a Rectangle, grid: &'a CandidateGrid) -> Self {
        let extras_of = |corner| grid.candidates(corner) - rectangle.digits;
        let corners = rectangle.corners.into_iter();
        Self {
            grid,
            rectangle,
            holders: corners.clone().filter(|&it| !extras_of(it).is_empty()).collect(),
            extras: corners.fold(DigitSet::default(), |all, it| all | extras_of(it)),
        }
    }

    /// Type 1.
    fn lone_corner(&self, findings: &mut Findings) -> ControlFlow<()> {
        let [corner] = self.holders[..] else { return ControlFlow::Continue(()) };
        let victims = self.rectangle.digits.iter().map(|digit| Candidate::new(corner, digit));
        findings
            .eliminate(victims, || self.rectangle.evidence(RectangleRule::LoneCorner { corner }))
    }

    /// Types 2 and 5.
    fn shared_extra(&self, findings: &mut Findings) -> ControlFlow<()> {
        let (Some(extra), 2..) = (self.extras.single(), self.holders.len()) else {
            return ControlFlow::Continue(());
        };
        findings.eliminate(self.grid.seeing_all(extra, self.holders.iter().copied()), || {
            self.rectangle
                .evidence(RectangleRule::SharedExtra { holders: self.holders.clone(), extra })
        })
    }

    /// Type 3.
    fn subsets(&self, max_size: usize, findings: &mut Findings) -> ControlFlow<()> {
        let (&[a, b], 2..) = (&self.holders[..], self.extras.len()) else {
            return ControlFlow::Continue(());
        };
        let (grid, holders, extras) = (self.grid, [a, b], Extras { digits: self.extras });
        for house in grid.shared_houses(a, b) {
            let cells: Vec<_> =
                grid.empty_cells_in(house).filter(|(cell, _)| !holders.contains(cell)).collect();
            for size in self.extras.len()..=max_size.min(cells.len()) {
                locked_sets::each_with(self.extras, &cells, size - 1, size, |chosen, digits| {
                    let members = holders.into_iter().chain(chosen.iter().map(|&(cell, _)| cell));
                    let victims = digits.iter().flat_map(|it| grid.seeing_all(it, members.clone()));
                    findings.eliminate(victims, || {
                        let others = chosen
                            .iter()
                            .map(|&(cell, digits)| PencilledCell { cell, digits })
                            .collect();
                        self.rectangle.evidence(RectangleRule::Subset {
                            holders,
                            house,
                            others,
                            extras,
                        })
                    })
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Type 4: one holder is a, so the other being b would complete the pattern.
    fn conjugate_pair(&self, findings: &mut Findings) -> ControlFlow<()> {
        let [first, second] = self.holders[..] else { return ControlFlow::Continue(()) };
        let holders = [first, second];
        for house in self.grid.shared_houses(first, second) {
            for (digit, other) in self.rectangle.digit_pairs() {
                if is_confined(digit, house, &holders, self.grid) {
                    findings.eliminate(
                        holders.into_iter().map(|it| Candidate::new(it, other)),
                        || {
                            self.rectangle.evidence(RectangleRule::ConjugatePair {
                                holders,
                                house,
                                digit,
                            })
                        },
                    )?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Type 6: a fills a diagonal, and on the holders' diagonal it would complete the pattern.
    fn diagonal(&self, findings: &mut Findings) -> ControlFlow<()> {
        let [first, second] = self.holders[..] else { return ControlFlow::Continue(()) };
        if first.row() == second.row() || first.column() == second.column() {
            return ControlFlow::Continue(());
        }
        let holders = [first, second];
        let lines = holders.map(|it| [House::Row(it.row()), House::Column(it.column())]);
        for digit in self.rectangle.digits.iter() {
            if lines
                .as_flattened()
                .iter()
                .all(|&line| self.rectangle.confines(digit, line, self.grid))
            {
                findings
                    .eliminate(holders.into_iter().map(|it| Candidate::new(it, digit)), || {
                        self.rectangle.evidence(RectangleRule::Diagonal { holders, digit })
                    })?;
            }
        }
        ControlFlow::Continue(())
    }
}
