//! Where a technique reports its steps.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::ControlFlow;

use super::{Survey, Technique};
use crate::deduction::{Evidence, Single, Step};
use crate::grid::{Candidate, CandidateGrid, DigitSet, House, Revision};
use crate::limit::{Limit, Stopped};

/// Collects the steps that a [`Technique`] finds in one position.
pub struct Findings<'a> {
    grid: &'a CandidateGrid,
    survey: &'a Survey,
    found: &'a mut Found,
    wanted: Wanted,
    last_failure: Revision,
}

/// What a technique has reported. It is kept from one search to the next, for its memory.
#[derive(Debug, Default)]
pub(crate) struct Found {
    /// A first step that is a single. Nearly all steps are, and few are read, so it is not yet a [`Step`].
    pub(crate) single: Option<Single>,
    pub(crate) steps: Vec<Step>,
    /// Their conclusions, if only distinct steps are wanted.
    conclusions: BTreeSet<Vec<(Candidate, bool)>>,
}

impl Found {
    pub(crate) fn is_empty(&self) -> bool {
        self.single.is_none() && self.steps.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    First,
    /// Each whose conclusions are not those of an earlier one.
    Distinct,
    Every,
}

impl<'a> Findings<'a> {
    /// Takes a step, and breaks if that is enough.
    ///
    /// Conclusions about candidates that the grid does not have are dropped, and so is a step that
    /// is left with none or that repeats an earlier step's conclusions. So every step makes progress.
    pub fn report(&mut self, mut step: Step) -> ControlFlow<()> {
        if step.restrict(|candidate| self.grid.has(candidate)) {
            let is_new = match self.wanted {
                Wanted::First => self.found.is_empty(),
                Wanted::Distinct => self.found.conclusions.insert(step.conclusions().collect()),
                Wanted::Every => true,
            };
            if is_new {
                step.word_by(self.grid.grid());
                self.found.steps.push(step);
            }
        }
        if self.wants_all() || self.found.is_empty() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Whether all steps are wanted. If not, only the first counts, and a search may prune for it.
    pub fn wants_all(&self) -> bool {
        self.wanted != Wanted::First
    }

    #[inline]
    pub(super) fn report_single(&mut self, single: Single) -> ControlFlow<()> {
        let Candidate { cell, digit } = single.placement;
        if self.wants_all() || self.grid.grid().rules().is_some() {
            return self.report(single.into());
        } else if !self.grid.candidates(cell).contains(digit) {
            return ControlFlow::Continue(());
        }
        self.found.single = Some(single);
        ControlFlow::Break(())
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
        let mut found = Found::default();
        let _ = technique
            .find(self.grid, &mut Findings { found: &mut found, wanted: Wanted::Every, ..*self });
        self.check_time()?;
        ControlFlow::Continue(found.steps)
    }

    pub(super) fn grid(&self) -> &'a CandidateGrid {
        self.grid
    }

    pub(super) fn survey(&self) -> &'a Survey {
        self.survey
    }

    /// A technique's first step, or `all` of them.
    pub(crate) fn of(
        technique: &dyn Technique,
        (grid, survey): (&CandidateGrid, &Survey),
        all: bool,
    ) -> Result<impl Iterator<Item = Step> + use<>, Stopped> {
        let wanted = if all { Wanted::Distinct } else { Wanted::First };
        let (mut found, last_failure) = Default::default();
        let _ = technique
            .find(grid, &mut Findings { grid, survey, found: &mut found, wanted, last_failure });
        // A search that was cut short may have missed the step that should come first.
        survey.limit().check()?;
        Ok(found.single.map(Step::from).into_iter().chain(found.steps))
    }

    /// Leaves a technique's first step in `found`, which must be empty. The caller must then check the
    /// limit, as [`of`](Self::of) does.
    #[inline]
    pub(crate) fn first(
        technique: &dyn Technique,
        (grid, survey): (&'a CandidateGrid, &'a Survey),
        last_failure: Revision,
        found: &'a mut Found,
    ) {
        let _ = technique
            .find(grid, &mut Self { grid, survey, found, wanted: Wanted::First, last_failure });
    }
}

/// Breaks a technique's search if the limit has stopped a part of it.
pub(super) fn unless_stopped<T>(outcome: Result<T, Stopped>) -> ControlFlow<(), T> {
    outcome.map_or(ControlFlow::Break(()), ControlFlow::Continue)
}

impl fmt::Debug for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Findings").field("steps", &self.found.steps).finish_non_exhaustive()
    }
}
