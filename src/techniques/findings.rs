//! Where a technique reports its steps.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::Technique;
use crate::deduction::{Evidence, Step};
use crate::grid::{Candidate, CandidateGrid};

/// Collects the steps that a [`Technique`] finds in one position.
#[derive(Debug)]
pub struct Findings<'a> {
    grid: &'a CandidateGrid,
    steps: SmallVec<[Step; 1]>,
    /// The conclusions of the steps so far, if all steps are wanted.
    seen: Option<BTreeSet<Vec<(Candidate, bool)>>>,
}

impl<'a> Findings<'a> {
    /// Takes a step, and breaks if that is enough.
    ///
    /// Conclusions about candidates that the grid does not have are dropped, and so is a step that
    /// is left with none or that repeats an earlier step's conclusions. So every step makes progress.
    pub fn report(&mut self, mut step: Step) -> ControlFlow<()> {
        if step.restrict(|candidate| self.grid.has(candidate)) {
            let is_new = match &mut self.seen {
                Some(seen) => seen.insert(step.conclusions().collect()),
                None => self.steps.is_empty(),
            };
            if is_new {
                self.steps.push(step);
            }
        }
        if self.wants_all() || self.steps.is_empty() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Whether all steps are wanted. If not, only the first counts, and a search may prune for it.
    pub fn wants_all(&self) -> bool {
        self.seen.is_some()
    }

    /// Reports eliminations, and builds their evidence only if there are any.
    pub(super) fn eliminate(
        &mut self,
        victims: impl Iterator<Item = Candidate>,
        evidence: impl FnOnce() -> Evidence,
    ) -> ControlFlow<()> {
        let mut victims = victims.filter(|&victim| self.grid.has(victim));
        let Some(first) = victims.next() else { return ControlFlow::Continue(()) };
        let step = Step::eliminate(std::iter::once(first).chain(victims), evidence());
        self.report(step)
    }

    /// The technique's first step, or all its steps.
    pub(crate) fn collect(
        technique: &dyn Technique,
        grid: &'a CandidateGrid,
        all: bool,
    ) -> SmallVec<[Step; 1]> {
        let mut findings = Self { grid, steps: SmallVec::new(), seen: all.then(BTreeSet::new) };
        let _ = technique.find(grid, &mut findings);
        findings.steps
    }
}
