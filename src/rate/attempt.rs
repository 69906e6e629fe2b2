//! One run of the rater through one puzzle, a step at a time.

use std::sync::{Arc, OnceLock};

use super::effort::Route;
use super::se_score::Scorer;
use super::{Rating, Status, trace};
use crate::deduction::Step;
use crate::grid::{CandidateGrid, Revision};
use crate::limit::{Limit, Stopped};
use crate::registry::TechniqueOrder;
use crate::techniques::{Findings, Survey};

pub(crate) struct Attempt<'a> {
    order: &'a Arc<TechniqueOrder>,
    grid: CandidateGrid,
    survey: Survey,
    /// The number of steps of each of the order's trials.
    uses: Vec<u32>,
    /// When each of them last found nothing.
    failures: Vec<Revision>,
    /// The step that was found last.
    found: Vec<Step>,
    scorer: Scorer,
    route: Route,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(order: &'a Arc<TechniqueOrder>, grid: CandidateGrid, limit: &Limit) -> Self {
        let (uses, route) = (vec![0; order.trials.len()], Route::starting_at(&grid));
        Self {
            order,
            grid,
            survey: Survey::new(limit.clone()),
            uses,
            failures: vec![Revision::default(); order.trials.len()],
            found: Vec::new(),
            scorer: Scorer::default(),
            route,
        }
    }

    pub(crate) fn grid(&self) -> &CandidateGrid {
        &self.grid
    }

    /// Applies the first step of the first trial that has one, among so many at the head of the
    /// order. Returns it with that trial's position.
    pub(crate) fn step(&mut self, trials: usize) -> Result<Option<(usize, &Step)>, Stopped> {
        if self.grid.is_full() || self.grid.is_contradicted() {
            return Ok(None);
        }
        let Some((index, _)) = self.find(trials)? else { return Ok(None) };
        let (trial, step) = (&self.order.trials[index], &self.found[0]);
        step.apply(&mut self.grid);
        self.survey.advance();
        self.uses[index] += 1;
        self.scorer.add(step);
        self.route.record(step, trial.level);
        if trace::is_wanted() {
            trace::emit(step, &self.order.labels[trial.counter], self.grid.grid().symbols());
        }
        Ok(Some((index, step)))
    }

    /// The step that [`step`](Self::step) would apply.
    #[inline]
    pub(super) fn find(&mut self, trials: usize) -> Result<Option<(usize, &Step)>, Stopped> {
        self.found.clear();
        for (index, trial) in self.order.applicable_to(&self.grid).take_while(|it| it.0 < trials) {
            let position = (&self.grid, &self.survey);
            Findings::first(&*trial.technique, position, self.failures[index], &mut self.found)?;
            if !self.found.is_empty() {
                trial.sign(&mut self.found[0]);
                return Ok(Some((index, &self.found[0])));
            }
            self.failures[index] = self.grid.revision();
        }
        Ok(None)
    }

    pub(crate) fn finish(self, status: Status) -> Rating {
        let is_solved = status == Status::Solved;
        let is_scored = self.order.is_on_se_scale && (is_solved || status == Status::Stuck);
        Rating {
            order: Arc::clone(self.order),
            status,
            is_variant: self.grid.grid().rules().is_some(),
            uses: self.uses,
            solution: is_solved.then(|| self.grid.grid().without_rules()),
            se: is_scored.then(|| self.scorer.finish(is_solved)),
            route: Some(self.route),
            effort: OnceLock::new(),
        }
    }
}
