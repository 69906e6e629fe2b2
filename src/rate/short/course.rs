//! Where a short path starts and ends, and the steps that are open on the way.

use super::cost;
use crate::deduction::{SeRating, Step};
use crate::grid::{CandidateGrid, Puzzle};
use crate::limit::{Limit, Stopped};
use crate::registry::{TechniqueOrder, Trial};
use crate::techniques::{Level, Survey};

/// A step, with the position of its trial in the order.
pub(super) type Taken = (usize, Step);

/// From this rating on, a technique searches within its own branches. That is slow to do and long
/// to read, so it is tried only where nothing else applies.
const LAST_RESORT: SeRating = SeRating::from_tenths(90);

pub(super) struct Course<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) start: CandidateGrid,
    pub(super) limit: &'a Limit,
    order: &'a TechniqueOrder,
    end: CandidateGrid,
    basic_trials: Vec<(usize, &'a Trial)>,
    key_trials: Vec<(usize, &'a Trial)>,
    last_resorts: Vec<(usize, &'a Trial)>,
}

impl<'a> Course<'a> {
    /// It ends where the first path does, and has the techniques up to that path's level. Those of
    /// level extreme differ too widely for that, so they end at the last that the path uses.
    pub(super) fn new(
        order: &'a TechniqueOrder,
        puzzle: &'a Puzzle,
        start: CandidateGrid,
        first: &[Taken],
        limit: &'a Limit,
    ) -> Self {
        let mut end = start.clone();
        first.iter().for_each(|(_, step)| step.apply(&mut end));
        let ranks = first.iter().map(|&(trial, _)| (order.trials[trial].level, trial));
        let (level, last) = ranks.max().unwrap_or((Level::Easy, 0));
        let allowed = order
            .applicable_to(&start)
            .filter(|&(at, it)| it.level <= level && (it.level < Level::Extreme || at <= last));
        let (basic_trials, others): (_, Vec<_>) =
            allowed.partition(|(_, it)| it.level <= Level::Medium);
        let (key_trials, last_resorts) =
            others.into_iter().partition(|(_, it)| it.definition.se_rating < LAST_RESORT);
        Self { puzzle, start, limit, order, end, basic_trials, key_trials, last_resorts }
    }

    pub(super) fn trial(&self, &(trial, _): &Taken) -> &Trial {
        &self.order.trials[trial]
    }

    pub(super) fn is_key(&self, taken: &Taken) -> bool {
        self.trial(taken).level > Level::Medium
    }

    pub(super) fn count_keys(&self, path: &[Taken]) -> usize {
        path.iter().filter(|taken| self.is_key(taken)).count()
    }

    pub(super) fn cost<'t>(&self, path: impl IntoIterator<Item = &'t Taken>) -> usize {
        path.into_iter().map(|taken| cost::of(&taken.1, self.trial(taken).level)).sum()
    }

    pub(super) fn is_end(&self, grid: &CandidateGrid) -> bool {
        are_alike(grid, &self.end)
    }

    /// Takes basic steps until there is none.
    pub(super) fn take_basics(
        &self,
        grid: &mut CandidateGrid,
        mut on_step: impl FnMut(Taken),
    ) -> Result<(), Stopped> {
        let mut survey = Survey::new(self.limit.clone());
        while !grid.is_full() && !grid.is_contradicted() {
            let Some(taken) = first_steps(&self.basic_trials, grid, &survey, |_| false)?.next()
            else {
                break;
            };
            taken.1.apply(grid);
            survey.advance();
            on_step(taken);
        }
        Ok(())
    }

    /// The first that is open in a position, or `all` of them in the order of their techniques.
    pub(super) fn key_steps(&self, grid: &CandidateGrid, all: bool) -> Result<Vec<Taken>, Stopped> {
        let (survey, mut steps) = (Survey::new(self.limit.clone()), Vec::new());
        if all {
            for &(at, trial) in &self.key_trials {
                steps.extend(trial.steps(grid, &survey, true)?.map(|step| (at, step)));
            }
        } else {
            steps.extend(first_steps(&self.key_trials, grid, &survey, |_| false)?);
        }
        if steps.is_empty() {
            // Where a configuration has deepened it, to list all its steps could take minutes.
            let lists_all =
                |it: &Trial| all && it.settings.changed(&it.definition).next().is_none();
            steps.extend(first_steps(&self.last_resorts, grid, &survey, lists_all)?);
        }
        Ok(steps)
    }
}

/// The first step of the first trial that has any, or all its steps if it `lists_all`.
fn first_steps(
    trials: &[(usize, &Trial)],
    grid: &CandidateGrid,
    survey: &Survey,
    lists_all: impl Fn(&Trial) -> bool,
) -> Result<impl Iterator<Item = Taken>, Stopped> {
    let mut found = None;
    for &(at, trial) in trials {
        let mut steps = trial.steps(grid, survey, lists_all(trial))?.peekable();
        if steps.peek().is_some() {
            found = Some(steps.map(move |step| (at, step)));
            break;
        }
    }
    Ok(found.into_iter().flatten())
}

/// Whether two positions that sound steps led to from one start are the same.
pub(super) fn are_alike(a: &CandidateGrid, b: &CandidateGrid) -> bool {
    a.open_cells().eq(b.open_cells())
}
