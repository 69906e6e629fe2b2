//! Where a technique reports its steps.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::ControlFlow;
use std::vec::Drain;

use super::{Survey, Technique};
use crate::deduction::{Evidence, Step};
use crate::grid::{Candidate, CandidateGrid, DigitSet, House, Revision};
use crate::limit::{Limit, Stopped};

/// Collects the steps that a [`Technique`] finds in one position.
pub struct Findings<'a> {
    grid: &'a CandidateGrid,
    survey: &'a Survey,
    steps: Vec<Step>,
    wanted: Wanted,
    last_failure: Revision,
}

enum Wanted {
    First,
    /// Each whose conclusions are not among these, which are those of the steps so far.
    Distinct(BTreeSet<Vec<(Candidate, bool)>>),
    Every,
}

impl<'a> Findings<'a> {
    /// Takes a step, and breaks if that is enough.
    ///
    /// Conclusions about candidates that the grid does not have are dropped, and so is a step that
    /// is left with none or that repeats an earlier step's conclusions. So every step makes progress.
    pub fn report(&mut self, mut step: Step) -> ControlFlow<()> {
        if step.restrict(|candidate| self.grid.has(candidate)) {
            let is_new = match &mut self.wanted {
                Wanted::First => self.steps.is_empty(),
                Wanted::Distinct(seen) => seen.insert(step.conclusions().collect()),
                Wanted::Every => true,
            };
            if is_new {
                step.word_by(self.grid.grid());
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
        !matches!(self.wanted, Wanted::First)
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

    /// Breaks once the rater's [`Limit`] has stopped the work. A long search should ask at least
    /// every few milliseconds. Whatever it has reported by then is dropped.
    pub fn check_time(&self) -> ControlFlow<()> {
        unless_stopped(self.limit().check())
    }

    /// For a search that watches the limit itself.
    pub(super) fn limit(&self) -> &'a Limit {
        self.survey.limit()
    }

    /// When this technique last searched the grid and found nothing. A grid only loses candidates, so
    /// what a pattern eliminates only shrinks: a step can come only of what has changed since then.
    pub(super) fn last_failure(&self) -> Revision {
        self.last_failure
    }

    /// The digits on which a technique of one digit could eliminate anything.
    pub(super) fn suspect_digits(&self) -> DigitSet {
        self.survey.overlays(self.grid).digits & self.grid.changed_digits(self.last_failure)
    }

    /// The houses in which a subset could eliminate anything, in order.
    pub(super) fn suspect_houses(&self) -> impl Iterator<Item = House> + use<'a> {
        let (grid, since) = (self.grid, self.last_failure);
        let all = self.survey.suspect_houses(grid).iter().map(|index| grid.house_at(index));
        all.filter(move |&house| grid.has_changed(house, since))
    }

    /// Every step of another technique, for one that chooses among them. The other inherits its
    /// [last failure](Self::last_failure), so a step that was passed over must stay so until its own digit or
    /// house changes.
    pub(super) fn gather(&mut self, technique: &dyn Technique) -> ControlFlow<(), Vec<Step>> {
        let mut all = Self { steps: Vec::new(), wanted: Wanted::Every, ..*self };
        let _ = technique.find(self.grid, &mut all);
        self.check_time()?;
        ControlFlow::Continue(all.steps)
    }

    pub(super) fn grid(&self) -> &'a CandidateGrid {
        self.grid
    }

    pub(super) fn survey(&self) -> &'a Survey {
        self.survey
    }

    /// Room for the first step of a technique, or for all of them.
    pub(crate) fn new(grid: &'a CandidateGrid, survey: &'a Survey, all: bool) -> Self {
        let wanted = if all { Wanted::Distinct(BTreeSet::new()) } else { Wanted::First };
        Self { grid, survey, steps: Vec::new(), wanted, last_failure: Revision::default() }
    }

    /// Runs a technique, and hands over its steps.
    pub(crate) fn of(&mut self, technique: &dyn Technique) -> Result<Drain<'_, Step>, Stopped> {
        if let Wanted::Distinct(seen) = &mut self.wanted {
            seen.clear();
        }
        self.run(technique)?;
        Ok(self.steps.drain(..))
    }

    /// Runs a technique for its first step, which it leaves in `found`. A rating takes many small
    /// steps, so they are not moved again.
    #[inline]
    pub(crate) fn first(
        technique: &dyn Technique,
        (grid, survey): (&'a CandidateGrid, &'a Survey),
        last_failure: Revision,
        found: &mut Vec<Step>,
    ) -> Result<(), Stopped> {
        let steps = std::mem::take(found);
        let mut findings = Self { grid, survey, steps, wanted: Wanted::First, last_failure };
        let outcome = findings.run(technique);
        *found = findings.steps;
        outcome
    }

    #[inline]
    fn run(&mut self, technique: &dyn Technique) -> Result<(), Stopped> {
        let _ = technique.find(self.grid, self);
        // A search that was cut short may have missed the step that should come first.
        self.limit().check()
    }
}

/// Breaks a technique's search if the limit has stopped a part of it.
pub(super) fn unless_stopped<T>(outcome: Result<T, Stopped>) -> ControlFlow<(), T> {
    outcome.map_or(ControlFlow::Break(()), ControlFlow::Continue)
}

impl fmt::Debug for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Findings").field("steps", &self.steps).finish_non_exhaustive()
    }
}
