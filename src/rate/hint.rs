//! Hints: the next step, every open step, or the steps that the next placement needs.

use std::collections::VecDeque;

use super::{Attempt, Mistake, Rater, Status, end_status, mistakes};
use crate::deduction::check::{self, Board};
use crate::deduction::{ClaimedStep, ProofShape, Step};
use crate::grid::{CandidateGrid, Grid, Puzzle, Symbols, TooLarge, Uniqueness};
use crate::limit::{Limit, Stopped};
use crate::techniques::Survey;

/// The outcome of [`Rater::hint`], [`all_hints`](Rater::all_hints) and
/// [`hint_until_placement`](Rater::hint_until_placement).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The steps, in the order of their techniques, or else in the order in which they are taken.
    /// A position with no solution gets none.
    pub steps: Vec<Step>,
    /// `None` if there is a step and one solution; otherwise, what stands in the way.
    pub status: Option<Status>,
    /// Why the position has no solution, where that can be told.
    pub mistakes: Vec<Mistake>,
    /// Whether each step starts where the one before ends. Otherwise all start from the position.
    pub(crate) is_sequence: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Next,
    All,
    UntilPlacement,
}

impl Rater {
    /// The step that [`rate`](Self::rate) would take next.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale. Any other outcome, a timeout too, is a [`Status`].
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.advise(puzzle, Scope::Next, |_| None)
    }

    /// Every step of every technique in this position. Chains give a shortest for each conclusion.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale. Any other outcome, a timeout too, is a [`Status`].
    pub fn all_hints(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.advise(puzzle, Scope::All, |_| None)
    }

    /// The next placement that [`rate`](Self::rate) would make, after just those of its steps that
    /// the placement needs. So a player who keeps no pencil marks always gets a digit to write. If
    /// the techniques reach no placement, there are no steps.
    ///
    /// # Errors
    ///
    /// If the grid is above 25×25, or a variant on the SE scale. Any other outcome, a timeout too, is a [`Status`].
    pub fn hint_until_placement(&self, puzzle: &Puzzle) -> Result<Hint, TooLarge> {
        self.advise(puzzle, Scope::UntilPlacement, |_| None)
    }

    /// `solution` may give the one solution of the givens, which spares the solver.
    pub(super) fn advise<'a>(
        &self,
        puzzle: &Puzzle,
        scope: Scope,
        solution: impl FnOnce(&Limit) -> Option<&'a Grid>,
    ) -> Result<Hint, TooLarge> {
        self.check(puzzle.grid())?;
        let (mut grid, limit) = (CandidateGrid::new(puzzle)?, &self.limit.started());
        let is_sequence = scope == Scope::UntilPlacement;
        let mut hint = Hint { steps: Vec::new(), status: None, mistakes: Vec::new(), is_sequence };
        let defect = match solution(limit) {
            Some(solution) if agrees(puzzle, solution) => {
                grid.set_uniqueness(Uniqueness::Givens);
                Ok(None)
            }
            Some(_) => Ok(Some(Status::NoSolution)),
            None => self.prove(puzzle, &mut grid, limit),
        };
        let status = defect.and_then(|defect| {
            if defect == Some(Status::NoSolution) {
                hint.mistakes = mistakes::find(puzzle, &self.solver, limit).unwrap_or_default();
                return Ok(defect);
            }
            hint.steps = self.find(scope, puzzle, &grid, limit)?;
            Ok(defect.or(hint.steps.is_empty().then(|| end_status(&grid))))
        });
        Ok(Hint { status: status.unwrap_or_else(|stopped| Some(stopped.into())), ..hint })
    }

    fn find(
        &self,
        scope: Scope,
        puzzle: &Puzzle,
        grid: &CandidateGrid,
        limit: &Limit,
    ) -> Result<Vec<Step>, Stopped> {
        let (attempt, mut steps) = (|| Attempt::new(&self.order, grid.clone(), limit), Vec::new());
        match scope {
            Scope::Next => {
                let mut attempt = attempt();
                steps.extend(attempt.find(usize::MAX)?.map(|trial| attempt.last_step(trial)));
            }
            Scope::All => {
                let survey = Survey::new(limit.clone());
                for (_, trial) in self.order.applicable_to(grid) {
                    steps.extend(trial.steps(grid, &survey, true)?);
                }
            }
            Scope::UntilPlacement => {
                let mut attempt = attempt();
                while steps.last().is_none_or(|step: &Step| step.placements().is_empty()) {
                    let Some(trial) = attempt.step(usize::MAX)? else { return Ok(Vec::new()) };
                    steps.push(attempt.last_step(trial));
                }
                if let Some(needed) = needed_by_the_last(&steps, puzzle, limit) {
                    steps = needed.into_iter().map(|at| steps[at].clone()).collect();
                }
                limit.check()?;
            }
        }
        Ok(steps)
    }
}

fn agrees(puzzle: &Puzzle, solution: &Grid) -> bool {
    puzzle.entries().all(|entry| solution.get(entry.cell) == Some(entry.digit))
        && puzzle.exclusions().all(|erased| solution.get(erased.cell) != Some(erased.digit))
}

/// A step as the checker would read it in a trace.
pub(super) fn claim(step: &Step, symbols: &Symbols, limit: &Limit) -> Option<ClaimedStep> {
    ClaimedStep::read(step.to_json(symbols).into(), symbols, limit).ok()
}

/// The positions of the steps to keep, or `None` to keep them all. Going backwards, a step is dropped
/// if the checker accepts those kept after it without it. So what is left is always a proof.
fn needed_by_the_last(steps: &[Step], start: &Puzzle, limit: &Limit) -> Option<VecDeque<usize>> {
    let last = Some(steps.len() - 1).filter(|&last| last > 0)?;
    let symbols = start.grid().symbols();
    let claims: Vec<_> = steps.iter().map(|it| claim(it, symbols, limit)).collect::<Option<_>>()?;
    let mut positions = vec![Board::new(start, limit)];
    for claim in &claims[..last - 1] {
        let mut next = positions[positions.len() - 1].clone();
        check::apply(claim, &mut next).ok()?;
        positions.push(next);
    }
    let mut kept = VecDeque::from([last]);
    for (at, mut board) in positions.into_iter().enumerate().rev() {
        limit.check().ok()?;
        let follows =
            |&later: &usize| check::take_step(&claims[later], ProofShape::Any, &mut board).is_ok();
        if !kept.iter().all(follows) {
            kept.push_front(at);
        }
    }
    Some(kept)
}
