//! Unique rectangles, types 1 to 6.

use std::ops::{ControlFlow, RangeInclusive};

use super::escapes::{Escapes, Outcome, Subsets};
use crate::deduction::{EscapeRule, PencilledCell, ProofShape, RectangleRule, SeRating};
use crate::grid::{Candidate, CandidateGrid, Cell, House, Uniqueness};
use crate::techniques::shared::rectangle::Rectangle;
use crate::techniques::{Definition, Findings, Level, Setting, Technique};

/// Every type 3 subset of a 9×9 grid has at most this many digits.
const MAX_SUBSET: Setting =
    Setting::new("max_subset", 2..=12, "The most digits in a type 3 subset.").with_default(7);

pub(in crate::techniques) fn unique_rectangle() -> Definition {
    Definition::new("unique-rectangle", "Unique Rectangle", Level::Hard, |settings| {
        UniqueRectangle { max_subset: settings.value(&MAX_SUBSET) }
    })
    .described(
        "Four cells on two rows, two columns and two boxes cannot all be reduced to {a,b}; \
         other candidates there are extras. Type 1: one corner has extras, and loses a and b. \
         Types 2 and 5: two or three corners have the same single extra, which cells that see \
         them all lose. Type 3: two adjacent corners' extras, taken as one cell, complete a \
         naked subset. Type 4: two adjacent corners with extras are a conjugate pair on a, \
         and lose b. Type 6: two diagonal corners have extras and a has no other place on the \
         four lines, so they lose a. If the givens alone have one solution, a corner may have \
         lost a or b to an earlier step.",
    )
    .with_setting(MAX_SUBSET)
    .assuming(Uniqueness::Position)
    .rated(SeRating::from_tenths(45))
    .proving_by(ProofShape::UniqueRectangle)
    .also_called(&["ur", "uniqueness-test"])
}

struct UniqueRectangle {
    max_subset: usize,
}

impl Technique for UniqueRectangle {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let open = findings.survey().rectangles(grid).iter();
        let useful = open.filter(|rectangle| has_few_extras(rectangle, grid));
        let all: Vec<_> = useful.map(|rectangle| Threat::of(rectangle, grid)).collect();
        let with_holders = |counts: RangeInclusive<usize>| {
            all.iter().filter(move |threat| counts.contains(&threat.escapes.holders.len()))
        };
        for threat in with_holders(1..=1).chain(with_holders(2..=3)) {
            threat.report(threat.escapes.simple(), findings)?;
        }
        with_holders(2..=2).try_for_each(|threat| threat.subsets(self.max_subset, findings))?;
        with_holders(2..=2).try_for_each(|threat| threat.conjugate_pairs(findings))?;
        with_holders(2..=2).try_for_each(|threat| threat.diagonal(findings))
    }
}

/// No type applies to three corners with extras, unless those are all one digit.
fn has_few_extras(rectangle: &Rectangle, grid: &CandidateGrid) -> bool {
    let [a, b, c, d] = rectangle.corners.map(|cell| grid.candidates(cell) - rectangle.digits);
    let bare: usize = [a, b, c, d].iter().map(|extras| usize::from(extras.is_empty())).sum();
    (bare >= 2) | (a | b | c | d).has_one()
}

/// A rectangle that would be deadly, but for its extras.
struct Threat<'a> {
    grid: &'a CandidateGrid,
    rectangle: &'a Rectangle,
    escapes: Escapes<'a>,
}

impl<'a> Threat<'a> {
    fn of(rectangle: &'a Rectangle, grid: &'a CandidateGrid) -> Self {
        let with_extras =
            |cell| PencilledCell { cell, digits: grid.candidates(cell) - rectangle.digits };
        let escapes = Escapes::new(rectangle.corners.into_iter().map(with_extras), grid);
        Self { grid, rectangle, escapes }
    }

    /// Type 3.
    fn subsets(&self, max_size: usize, findings: &mut Findings) -> ControlFlow<()> {
        let least_size @ 2.. = self.escapes.extras.len() else { return ControlFlow::Continue(()) };
        for house in self.escapes.houses() {
            let others = self.escapes.others_in(house);
            // A subset of all the other cells would leave none to eliminate from.
            for size in least_size..=max_size.min(self.grid.empty_slots(house).len() - 2) {
                findings.check_time()?;
                self.report(self.escapes.naked_subsets(&others, size, Subsets::All), findings)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Type 4.
    fn conjugate_pairs(&self, findings: &mut Findings) -> ControlFlow<()> {
        for house in self.escapes.houses() {
            let digits = self.rectangle.digits.iter();
            self.report(
                digits.filter_map(|digit| self.escapes.conjugate_pair_in(house, digit)),
                findings,
            )?;
        }
        ControlFlow::Continue(())
    }

    /// Type 6: a fills a diagonal, and on the holders' diagonal it would complete the pattern.
    fn diagonal(&self, findings: &mut Findings) -> ControlFlow<()> {
        let holders @ [first, second] = self.two_holders();
        if first.row() == second.row() || first.column() == second.column() {
            return ControlFlow::Continue(());
        }
        let lines = holders.map(|it| [House::Row(it.row()), House::Column(it.column())]);
        for digit in self.rectangle.digits.iter() {
            if lines
                .as_flattened()
                .iter()
                .all(|&line| self.rectangle.confines(digit, line, self.grid))
            {
                let victims = holders.into_iter().map(|it| Candidate::new(it, digit));
                findings.eliminate(victims, || {
                    self.rectangle.evidence(RectangleRule::Diagonal { holders, digit })
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    fn report(
        &self,
        outcomes: impl IntoIterator<Item = Outcome>,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        outcomes.into_iter().try_for_each(|Outcome { rule, victims }| {
            findings
                .eliminate(victims.into_iter(), || self.rectangle.evidence(self.spelled_out(rule)))
        })
    }

    /// A rectangle's evidence names its holders and extras, where a loop's leaves them to the grid.
    fn spelled_out(&self, rule: EscapeRule) -> RectangleRule {
        let Escapes { ref holders, extras, .. } = self.escapes;
        match (rule, extras.single()) {
            (EscapeRule::Lone, _) => RectangleRule::LoneCorner { corner: holders[0].cell },
            (EscapeRule::SharedExtra, Some(extra)) => {
                RectangleRule::SharedExtra { holders: self.escapes.cells().collect(), extra }
            }
            (EscapeRule::NakedSubset { house, cells, .. }, _) => {
                let others =
                    cells.into_iter().map(|cell| PencilledCell::of(cell, self.grid)).collect();
                RectangleRule::Subset { holders: self.two_holders(), house, others, extras }
            }
            (EscapeRule::ConjugatePair { house, digit }, _) => {
                RectangleRule::ConjugatePair { holders: self.two_holders(), house, digit }
            }
            (rule, _) => unreachable!("no rectangle is tried for {rule:?} with these extras"),
        }
    }

    fn two_holders(&self) -> [Cell; 2] {
        [0, 1].map(|at| self.escapes.holders[at].cell)
    }
}
