//! Locked candidates: a digit confined to where a box and a line cross.

use std::ops::ControlFlow;

use smallvec::smallvec;

use super::variant::regions;
use super::{Definition, Findings, Level, Technique};
use crate::deduction::{Evidence, ProofShape, SeRating, Step};
use crate::grid::{Candidate, CandidateGrid, House};

pub(super) fn locked_candidates() -> Definition {
    Definition::new("locked-candidates", "Locked Candidates", Level::Medium, |_| LockedCandidates)
        .described(
            "A digit's two or more places in a box lie on one line (pointing), or its places on a \
             line lie in one box (claiming). The rest of that other house loses it.",
        )
        .rated(SeRating::from_tenths(26))
        .with_se_scan()
        .for_jigsaws_too()
        .proving_by(ProofShape::LockedCandidates)
        .also_called(&[
            "pointing",
            "pointing-pair",
            "pointing-triple",
            "claiming",
            "box-line-reduction",
            "intersection-removal",
        ])
}

pub(super) struct LockedCandidates;

impl Technique for LockedCandidates {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let changed = grid.changed_digits(findings.last_failure());
        let locked = grid.locked_digits();
        for (index, base) in grid.houses().enumerate() {
            let suspects =
                changed & locked.as_ref().map_or_else(|| grid.missing(base), |it| it[index]);
            if suspects.is_empty() {
                continue;
            }
            for digit in (suspects - grid.lone_digits(base)).iter() {
                let slots = grid.slots(base, digit);
                let cover = grid.crossing_with(base, slots).filter(|_| !slots.is_empty());
                let Some(cover) = cover.filter(|&it| grid.slots(it, digit).len() > slots.len())
                else {
                    continue;
                };
                let outside =
                    grid.places(cover, digit).filter(|&it| !grid.houses_of(it).contains(&base));
                let evidence = Evidence::Fish {
                    digit,
                    base: smallvec![base],
                    cover: smallvec![cover],
                    fins: Vec::new(),
                };
                let step = Step::eliminate(outside.map(|it| Candidate::new(it, digit)), evidence);
                let surcharge = if matches!(base, House::Box(_)) { 0 } else { 2 };
                findings.report(step.harder_by(surcharge))?;
            }
        }
        regions::locked_candidates(grid, findings)
    }
}
