//! How far a puzzle is from its targets. A rating stops as soon as it shows a miss.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::Targets;
use super::dig::Draft;
use crate::config::Preset;
use crate::deduction::SeRating;
use crate::grid::{CandidateGrid, Grid, Shape};
use crate::limit::{Limit, Stopped};
use crate::rate::{Attempt, Rater, Status};
use crate::registry::{TechniqueOrder, Trial};
use crate::solve::trials::{self, Singles};
use crate::techniques::Level;

/// The most effort of a beginner's 9×9. Smaller grids are for children, and get less for each cell.
const BEGINNERS_EFFORT: f64 = 20.0;

/// A target that a puzzle misses. A greater miss is further from the goal.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Miss {
    Se(f64),
    Effort(f64),
    TooEasy(f64),
    /// By the share of the grid that was still empty.
    TooHard(f64),
    /// By the number of required techniques, and by how far the rater stayed from the first of them.
    Unused(usize, usize),
    Clues(usize),
}

impl Miss {
    /// How many mutations that come no nearer are worth trying. A near miss says little about which
    /// techniques its neighbours need.
    pub(super) fn patience(self) -> usize {
        if matches!(self, Self::Unused(..) | Self::TooEasy(_)) { 8 } else { 128 }
    }
}

/// Which of the targets to test.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    All,
    /// Those that more clues would help to meet.
    Caps,
}

#[derive(Clone, Debug)]
pub(super) struct Judge {
    pub(super) targets: Targets,
    pub(super) fingerprint: u64,
    /// A [lone level](Targets::only_level) has a quicker search.
    pub(super) only_level: Option<Level>,
    se_rater: Option<Rater>,
}

impl Judge {
    /// `None` if digging alone meets the targets. They must have passed their check.
    pub(super) fn new(targets: Targets, shape: Shape) -> Option<Self> {
        let se_rater = targets.se.as_ref().map(|_| Rater::new(TechniqueOrder::preset(Preset::Se)));
        let (fingerprint, only_level) = (targets.fingerprint(shape), targets.only_level(shape));
        Some(Self { fingerprint, only_level, targets, se_rater }).filter(|it| {
            it.has_caps() || it.targets.clues.is_some() || it.targets.pattern.is_some()
        })
    }

    /// The clues must have one solution, here and below.
    pub(super) fn miss(&self, clues: &Grid, limit: &Limit) -> Result<Option<Miss>, Stopped> {
        match clues.filled_count().saturating_sub(self.most_clues()) {
            0 => self.rate(clues, Scope::All, limit),
            excess => Ok(Some(Miss::Clues(excess))),
        }
    }

    /// Whether the standard preset, which must be the rater, gives a 9×9 puzzle that level. It spares the
    /// extreme steps, which are the slowest: they are needed if the others run out, and forcing nets
    /// finish whatever trial and error of depth 1 does.
    pub(super) fn is_extreme(&self, draft: &Draft, limit: &Limit) -> Result<bool, Stopped> {
        static SINGLES: LazyLock<Option<Singles>> = LazyLock::new(|| Singles::new(Shape::CLASSIC));
        let (Some(rater), Some(singles)) = (&self.targets.rater, &*SINGLES) else {
            return Ok(false);
        };
        let mut attempt = start(rater, &draft.clues, limit);
        let below_extreme = head(&rater.order().trials, |it| it.level < Level::Extreme);
        while attempt.step(below_extreme)?.is_some() {}
        if attempt.grid().is_full() {
            return Ok(false);
        }
        let board = singles.start(&draft.clues.clone().into());
        Ok(trials::trial_and_error(singles, &board, &draft.solution, limit)? <= 1)
    }

    /// Whether the puzzle is no harder than any target allows.
    pub(super) fn is_under_caps(&self, clues: &Grid, limit: &Limit) -> Result<bool, Stopped> {
        Ok(self.rate(clues, Scope::Caps, limit)?.is_none())
    }

    pub(super) fn most_clues(&self) -> usize {
        self.targets.clues.as_ref().map_or(usize::MAX, |range| *range.end())
    }

    /// The most effort that suits a beginner, if the targets are for one.
    pub(super) fn beginners_effort(&self, shape: Shape) -> Option<f64> {
        let scale = shape.size() as f64 / 9.0;
        (self.targets.level == Some(Level::Easy) && self.targets.effort.is_none())
            .then_some(BEGINNERS_EFFORT * scale * scale * scale.min(1.0))
    }

    pub(super) fn has_caps(&self) -> bool {
        self.targets.rater.is_some() || self.se_rater.is_some()
    }

    /// The effort of a puzzle that the rater can solve.
    pub(super) fn effort(&self, clues: &Grid, limit: &Limit) -> Result<Option<f64>, Stopped> {
        let Some(rater) = &self.targets.rater else { return Ok(None) };
        let mut attempt = start(rater, clues, limit);
        while attempt.step(usize::MAX)?.is_some() {}
        Ok(attempt.grid().is_full().then(|| attempt.finish(Status::Solved).effort()).flatten())
    }

    fn rate(&self, clues: &Grid, scope: Scope, limit: &Limit) -> Result<Option<Miss>, Stopped> {
        if let Some(rater) = &self.targets.rater
            && let Some(miss) = self.by_order(start(rater, clues, limit), rater.order(), scope)?
        {
            return Ok(Some(miss));
        }
        match self.se_rater.as_ref().zip(self.targets.se.as_ref()) {
            Some((rater, range)) => {
                by_se_scale(start(rater, clues, limit), rater.order(), range, scope)
            }
            None => Ok(None),
        }
    }

    fn by_order(
        &self,
        mut attempt: Attempt,
        order: &TechniqueOrder,
        scope: Scope,
    ) -> Result<Option<Miss>, Stopped> {
        let Targets { level, required, effort, .. } = &self.targets;
        let (trials, cap) = (&order.trials[..], level.unwrap_or(Level::Extreme));
        let position_of = |id: &String| trials.iter().position(|it| it.definition.id == id);
        let mut unused: Vec<usize> =
            required.iter().filter(|_| scope == Scope::All).filter_map(position_of).collect();
        // The required techniques must show before any of a higher level, which saves trying those.
        let is_classic = attempt.grid().grid().rules().is_none();
        let reach = |unused: &[usize]| {
            let highest = unused.iter().map(|&it| trials[it].level).max();
            let cap = highest.map_or(cap, |level| level.min(cap));
            head(trials, |it| it.level <= cap && !(is_classic && it.definition.needs_rules))
        };
        let (mut tried, mut furthest, mut hardest) = (reach(&unused), 0, Level::Easy);
        while let Some(index) = attempt.step(tried)? {
            (furthest, hardest) = (furthest.max(index), hardest.max(trials[index].level));
            let is_met = |&it: &usize| trials[it].definition.id == trials[index].definition.id;
            if hardest > cap {
                break;
            } else if unused.iter().any(is_met) {
                unused.retain(|it| !is_met(it));
                tried = reach(&unused);
            }
        }
        let is_solved = attempt.grid().is_full() && hardest <= cap;
        if let Some(first) = unused.iter().min() {
            let shortfall = if is_solved { first.saturating_sub(furthest) } else { 0 };
            return Ok(Some(Miss::Unused(unused.len(), shortfall)));
        } else if !is_solved {
            return Ok(Some(Miss::TooHard(empty_share(attempt.grid()))));
        } else if scope == Scope::All && level.is_some_and(|level| hardest < level) {
            return Ok(Some(Miss::TooEasy(-(furthest as f64))));
        }
        let Some(range) = effort else { return Ok(None) };
        let effort = attempt.finish(Status::Solved).effort().unwrap_or_default();
        Ok(gap(effort, *range.start(), *range.end(), scope).map(Miss::Effort))
    }
}

fn by_se_scale(
    mut attempt: Attempt,
    order: &TechniqueOrder,
    range: &RangeInclusive<SeRating>,
    scope: Scope,
) -> Result<Option<Miss>, Stopped> {
    let tried = head(&order.trials, |it| it.se_rating <= Some(*range.end()));
    while attempt.highest_se_rating() <= *range.end() && attempt.step(tried)?.is_some() {}
    let [er, min, max] = [attempt.highest_se_rating(), *range.start(), *range.end()].map(f64::from);
    if er <= max && !attempt.grid().is_full() {
        return Ok(Some(Miss::Se(empty_share(attempt.grid()))));
    }
    Ok(gap(er, min, max, scope).map(Miss::Se))
}

pub(super) fn start<'a>(rater: &'a Rater, clues: &Grid, limit: &Limit) -> Attempt<'a> {
    rater.attempt(clues, limit).expect("the targets' check refuses what cannot be rated")
}

/// The length of the shortest head of the order that has all such trials.
fn head(trials: &[Trial], is_wanted: impl Fn(&Trial) -> bool) -> usize {
    trials.iter().rposition(is_wanted).map_or(0, |last| last + 1)
}

fn empty_share(grid: &CandidateGrid) -> f64 {
    1.0 - grid.grid().filled_count() as f64 / grid.shape().cell_count() as f64
}

fn gap(value: f64, min: f64, max: f64, scope: Scope) -> Option<f64> {
    let below = if scope == Scope::All { min - value } else { 0.0 };
    Some(below.max(value - max)).filter(|&gap| gap > 0.0)
}
