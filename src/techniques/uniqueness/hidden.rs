//! Hidden rectangles.

use std::ops::ControlFlow;

use crate::deduction::{ProofShape, RectangleRule};
use crate::grid::{Candidate, CandidateGrid, House, Uniqueness};
use crate::techniques::{Definition, Findings, Level, Technique};

pub(in crate::techniques) fn hidden_rectangle() -> Definition {
    Definition::new("hidden-rectangle", "Hidden Rectangle", Level::Hard, |_| HiddenRectangle)
        .described(
            "One corner of a unique rectangle is {a,b}. If, on the row and column of the opposite \
             corner, a has no place outside the rectangle, that opposite corner loses b.",
        )
        .assuming(Uniqueness::Position)
        .proving_by(ProofShape::HiddenRectangle)
        .also_called(&["hidden-unique-rectangle"])
}

struct HiddenRectangle;

impl Technique for HiddenRectangle {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for rectangle in findings.survey().rectangles(grid) {
            let corners = rectangle.corners;
            for (anchor, corner) in corners.into_iter().zip(corners.into_iter().rev()) {
                if grid.candidates(anchor) != rectangle.digits {
                    continue;
                }
                let lines = [House::Row(corner.row()), House::Column(corner.column())];
                for (digit, other) in rectangle.digit_pairs() {
                    if lines.into_iter().all(|line| rectangle.confines(digit, line, grid)) {
                        findings.eliminate([Candidate::new(corner, other)].into_iter(), || {
                            rectangle.evidence(RectangleRule::Hidden { corner, digit })
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
