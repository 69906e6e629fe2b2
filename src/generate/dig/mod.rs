//! Emptying a full grid, an orbit at a time, while its solution stays unique.
//!
//! The puzzle was unique with a clue, so any second solution has another digit in that cell. And a
//! clue that is needed now is needed all the more once others are gone, so each is tried once.

mod any_size;
mod classic;

use tracing::{Level, enabled};

use super::symmetry::Orbit;
use super::{Digging, Generated, TRACE_TARGET};
use crate::grid::{Candidate, Cell, Grid, Shape};
use crate::limit::{Limit, Stopped};
use crate::random::Random;
use crate::solve::{self, Solver};

/// What all the digs of one generator share.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) orbits: Vec<Orbit>,
    pub(super) digging: Digging,
    pub(super) fewest_clues: usize,
    pub(super) solver: Solver,
}

/// Whether a puzzle with one solution is still easy enough.
pub(super) type Cap<'a> = &'a dyn Fn(&Grid) -> Result<bool, Stopped>;

/// A puzzle that is still being dug: a solution, and clues that have no other.
#[derive(Clone)]
pub(super) struct Draft {
    pub(super) solution: Grid,
    pub(super) clues: Grid,
    clue_count: usize,
    /// The orbits still to be tried, by their positions in the plan. The last is next.
    untried: Vec<u16>,
    /// Whether an orbit stays that was not proved necessary.
    has_spared: bool,
    /// Whether that was for lack of budget.
    has_given_up: bool,
}

/// What an attempt to remove an orbit has shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    Removable,
    Needed,
    TooHard,
    Undecided,
}

impl Draft {
    pub(super) fn new(solution: Grid, plan: &Plan, random: &mut Random) -> Self {
        Self {
            clues: solution.clone(),
            clue_count: solution.shape().cell_count(),
            solution,
            untried: random.shuffled(0..plan.orbits.len() as u16),
            has_spared: false,
            has_given_up: false,
        }
    }

    /// The same 9×9 draft, with those orbits tried last that make a pattern in which no two cells of a box
    /// share a line. Such clues leave few singles and pairs: ten times as many of the puzzles are extreme.
    pub(super) fn scattered(mut self, plan: &Plan) -> Self {
        // A bit for each row of each box, and for each column.
        let lines_of = |cell: &Cell| {
            let (row, column) = (cell.row(), cell.column());
            1_u64 << (3 * row + column / 3) | 1 << (27 + 3 * column + row / 3)
        };
        let mut taken = 0;
        let fits = |&orbit: &u16| {
            let mut cells = plan.orbits[usize::from(orbit)].iter().map(lines_of);
            let with_orbit =
                cells.try_fold(taken, |all, own| (all & own == 0).then_some(all | own));
            with_orbit.inspect(|&all| taken = all).is_some()
        };
        let (pattern, others): (Vec<_>, Vec<_>) = self.untried.into_iter().partition(fits);
        self.untried = [pattern, others].concat();
        self
    }

    /// The same draft with so many random orbits put back, and all to be tried again: those last.
    pub(super) fn refilled(&self, count: usize, plan: &Plan, random: &mut Random) -> Self {
        let orbits = random.shuffled(0..plan.orbits.len() as u16).into_iter();
        let (kept, mut untried): (Vec<_>, Vec<_>) =
            orbits.partition(|&it| self.clues.get(plan.orbits[usize::from(it)][0]).is_some());
        untried.truncate(count);
        let mut draft = self.with(untried.iter().map(|&it| &plan.orbits[usize::from(it)]));
        untried.extend(kept);
        (draft.untried, draft.has_spared, draft.has_given_up) = (untried, false, false);
        draft
    }

    /// The same draft with these orbits, which are gone, put back for good.
    pub(super) fn with<'a>(&self, orbits: impl Iterator<Item = &'a Orbit>) -> Self {
        let mut draft = self.clone();
        for &cell in orbits.flatten() {
            draft.clues.put(cell, draft.solution.get(cell));
            (draft.clue_count, draft.has_spared) = (draft.clue_count + 1, true);
        }
        draft
    }

    pub(super) fn clue_count(&self) -> usize {
        self.clue_count
    }

    pub(super) fn finish(self) -> Generated {
        Generated {
            puzzle: self.clues.into(),
            solution: self.solution,
            is_minimal: !self.has_spared,
            has_undecided_clues: self.has_given_up,
        }
    }

    /// The next orbit whose removal would leave enough clues.
    fn next_orbit<'a>(&mut self, plan: &'a Plan) -> Option<&'a [Cell]> {
        loop {
            let orbit = &plan.orbits[usize::from(self.untried.pop()?)];
            if self.clue_count >= plan.fewest_clues + orbit.len() {
                return Some(orbit);
            }
            self.has_spared = true;
        }
    }

    fn settle(&mut self, orbit: &[Cell], finding: Finding, plan: &Plan) {
        if finding == Finding::Removable {
            orbit.iter().for_each(|&cell| self.clues.put(cell, None));
            self.clue_count -= orbit.len();
            return;
        }
        self.has_spared |= finding != Finding::Needed;
        self.has_given_up |= finding == Finding::Undecided;
        if plan.digging == Digging::UntilFirstFailure {
            (self.untried, self.has_spared) = (Vec::new(), true);
        }
    }

    fn clue_at(&self, cell: Cell) -> Candidate {
        Candidate::new(cell, self.solution.get(cell).expect("a solution is full"))
    }
}

impl Plan {
    /// Digs each draft to the end. The result does not depend on which are dug together.
    pub(super) fn dig(
        &self,
        drafts: &mut [Draft],
        cap: Option<Cap>,
        limit: &Limit,
    ) -> Result<(), Stopped> {
        // The lanes log nothing, so a traced run leaves them out.
        let is_traced = enabled!(target: TRACE_TARGET, Level::INFO) || solve::is_traced();
        let is_classic = |draft: &Draft| draft.solution.shape() == Shape::CLASSIC;
        if cap.is_some() || is_traced || !drafts.iter().all(is_classic) {
            return drafts.iter_mut().try_for_each(|draft| any_size::dig(draft, self, cap, limit));
        }
        limit.check()?;
        self.solver
            .answer_questions(drafts.iter_mut().map(|draft| classic::Digger::new(draft, self)));
        Ok(())
    }
}
