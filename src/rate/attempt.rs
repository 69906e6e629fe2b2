//! One run of the rater through one puzzle, a step at a time.

use std::sync::{Arc, OnceLock};

use super::effort::Route;
use super::se_score::Scorer;
use super::{Rating, Status, trace};
use crate::deduction::{SeRating, Step};
use crate::grid::{CandidateGrid, Revision, Uniqueness};
use crate::limit::{Limit, Stopped};
use crate::registry::{TechniqueOrder, Trial};
use crate::techniques::{Findings, Found, Survey, Technique};

pub(crate) struct Attempt<'a> {
    order: &'a Arc<TechniqueOrder>,
    grid: CandidateGrid,
    survey: Survey,
    /// The number of steps of each of the order's trials.
    uses: Vec<u32>,
    suited: Vec<Suited<'a>>,
    /// The step that was found last.
    found: Found,
    scorer: Scorer,
    route: Route,
}

/// A trial that suits the grid, with all that is read of it before each step.
struct Suited<'a> {
    position: usize,
    technique: &'a dyn Technique,
    assumes: Uniqueness,
    /// Whether it takes less time than a look at the clock, and never looks itself.
    is_instant: bool,
    /// When it last found nothing.
    last_failure: Revision,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(order: &'a Arc<TechniqueOrder>, grid: CandidateGrid, limit: &Limit) -> Self {
        let mut suited = Vec::with_capacity(order.trials.len());
        for (position, Trial { technique, definition, .. }) in order.suited_to(grid.grid()) {
            suited.push(Suited {
                position,
                technique: &**technique,
                assumes: definition.assumes,
                // On a variant, a single may first have to build the model of its clues.
                is_instant: definition.is_built_in_single && grid.grid().rules().is_none(),
                last_failure: Revision::default(),
            });
        }
        let (uses, route) = (vec![0; order.trials.len()], Route::starting_at(&grid));
        Self {
            suited,
            order,
            grid,
            survey: Survey::new(limit.clone()),
            uses,
            found: Found::default(),
            scorer: Scorer::default(),
            route,
        }
    }

    /// For setting what is proved of it, and nothing else.
    pub(super) fn grid_mut(&mut self) -> &mut CandidateGrid {
        &mut self.grid
    }

    pub(crate) fn grid(&self) -> &CandidateGrid {
        &self.grid
    }

    /// Applies the first step of the first trial that has one, among so many at the head of the
    /// order. Returns that trial's position.
    pub(crate) fn step(&mut self, trials: usize) -> Result<Option<usize>, Stopped> {
        if self.grid.is_full() || self.grid.is_contradicted() {
            return Ok(None);
        }
        let Some(index) = self.find(trials)? else { return Ok(None) };
        let trial = &self.order.trials[index];
        if let Some(single) = self.found.single {
            self.grid.place(single.placement);
            self.scorer.add(trial.se_rating.map(|it| it.raised(single.surcharge())), true);
        } else {
            let step = &self.found.steps[0];
            step.apply(&mut self.grid);
            self.scorer.add(step.se_rating(), !step.placements().is_empty());
            self.route.record(step, trial.level);
        }
        self.survey.advance();
        self.uses[index] += 1;
        if trace::is_wanted() {
            let (label, symbols) = (&self.order.labels[trial.counter], self.grid.grid().symbols());
            trace::emit(&self.last_step(index), label, symbols);
        }
        Ok(Some(index))
    }

    /// Finds the step that [`step`](Self::step) would apply.
    #[inline]
    pub(super) fn find(&mut self, trials: usize) -> Result<Option<usize>, Stopped> {
        self.found.single = None;
        self.found.steps.clear();
        let position = (&self.grid, &self.survey);
        for trial in self.suited.iter_mut().take_while(|it| it.position < trials) {
            if trial.assumes > self.grid.uniqueness() {
                continue;
            }
            Findings::first(trial.technique, position, trial.last_failure, &mut self.found);
            if !trial.is_instant {
                self.survey.limit().check()?;
            }
            if !self.found.is_empty() {
                self.found
                    .steps
                    .iter_mut()
                    .for_each(|it| self.order.trials[trial.position].sign(it));
                return Ok(Some(trial.position));
            }
            trial.last_failure = self.grid.revision();
        }
        Ok(None)
    }

    /// The step that was found last, given the position of its trial.
    pub(super) fn last_step(&self, trial: usize) -> Step {
        match self.found.single {
            Some(single) => self.order.trials[trial].signed(single.into()),
            None => self.found.steps[0].clone(),
        }
    }

    /// The highest rating so far, if the order is on the Sudoku Explainer scale.
    pub(crate) fn highest_se_rating(&self) -> SeRating {
        self.scorer.highest()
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
