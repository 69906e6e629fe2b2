//! Puzzles with exactly one solution: fill a grid at random, then dig clues out of it.

mod dig;
mod fill;
mod judge;
mod search;
mod symmetry;
mod targets;

use std::convert::Infallible;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use dig::{Pit, Plan};
use judge::Judge;
use search::Search;
pub use symmetry::Symmetry;
pub use targets::{ImpossibleTargets, Targets};

use crate::batch;
use crate::grid::{Grid, Puzzle, Shape, ShapeError, Symbols};
use crate::random::Random;
use crate::rate::Rater;
use crate::solve::{Deadline, Solver, TimedOut, untimed};

/// The `tracing` target of the generator's events.
pub(crate) const TRACE_TARGET: &str = "nonetto::generate";

/// How far the generator empties a full grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Digging {
    /// Try every clue, so that none of those left can be removed.
    #[default]
    Minimal,
    /// Stop at the first clue that cannot be removed. This leaves an easy puzzle.
    UntilFirstFailure,
}

/// Makes puzzles with exactly one solution.
///
/// ```
/// use nonetto::{Generator, Level, Shape, Solver, Symmetry, Targets, Verdict};
///
/// let targets = Targets::new().level(Level::Hard).require("x-wing").symmetry(Symmetry::Rotate180);
/// let made = Generator::new(Shape::CLASSIC).targets(targets)?.generate(2024, 0);
/// assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
/// # Ok::<(), nonetto::ImpossibleTargets>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    empty: Grid,
    plan: Plan,
    /// `None` if any puzzle that is dug will do.
    judge: Option<Judge>,
    needs_more_clues: OnceLock<bool>,
}

/// A puzzle that a [`Generator`] made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Puzzle,
    /// Their one solution.
    pub solution: Grid,
    /// Whether it was proved that no clue can go, together with its images under the symmetry.
    pub is_minimal: bool,
    /// Whether a clue stayed only because a bounded search could not decide. That never happens
    /// up to 9×9.
    pub has_undecided_clues: bool,
}

impl Generator {
    /// A generator of minimal puzzles with the standard symbols.
    pub fn new(shape: Shape) -> Self {
        Self::filling(Grid::new(shape))
    }

    /// Sets the symbols.
    ///
    /// # Errors
    ///
    /// If they are not as many as the rows.
    pub fn symbols(self, symbols: Symbols) -> Result<Self, ShapeError> {
        Ok(Self { empty: Grid::with_symbols(self.empty.shape(), symbols)?, ..self })
    }

    /// Sets what the puzzles must be like.
    ///
    /// # Errors
    ///
    /// If it is plain that no puzzle can meet the targets.
    pub fn targets(mut self, mut targets: Targets) -> Result<Self, ImpossibleTargets> {
        if targets.needs_rater() && targets.rater.is_none() {
            targets.rater = Some(Rater::default());
        }
        targets.check(self.empty.shape())?;
        self.plan.orbits = targets.symmetry.orbits(self.empty.shape());
        self.plan.fewest_clues = targets.clues.as_ref().map_or(0, |range| *range.start());
        Ok(Self { judge: Judge::new(targets), needs_more_clues: OnceLock::new(), ..self })
    }

    /// Sets how far it digs.
    #[must_use]
    pub fn digging(mut self, digging: Digging) -> Self {
        self.plan.digging = digging;
        Self { needs_more_clues: OnceLock::new(), ..self }
    }

    /// Sets the solver that checks uniqueness, and whose threads a batch uses. The puzzles do not depend on it.
    #[must_use]
    pub fn solver(mut self, solver: Solver) -> Self {
        self.plan.solver = solver;
        self
    }

    /// Puzzle number `index` of the series that `seed` names. It depends on these two and on the
    /// generator's settings, and is the same on every machine.
    ///
    /// The search for unlikely targets may never end. [`generate_within`](Self::generate_within)
    /// gives up.
    pub fn generate(&self, seed: u64, index: u64) -> Generated {
        untimed(self.make(seed, index, Deadline::after(None)))
    }

    /// [`generate`](Self::generate), unless that takes longer than about `timeout`.
    ///
    /// # Errors
    ///
    /// If time runs out.
    pub fn generate_within(
        &self,
        seed: u64,
        index: u64,
        timeout: Duration,
    ) -> Result<Generated, TimedOut> {
        self.make(seed, index, Deadline::after(Some(timeout)))
    }

    /// [`generate`](Self::generate) for each index, on the [solver's threads](Solver::threads). At 9×9
    /// with no target but a symmetry, the puzzles also share the vector lanes.
    pub fn generate_batch(&self, seed: u64, indices: Range<u64>) -> Vec<Generated> {
        let (threads, mut all) = (self.plan.solver.thread_count(), Vec::new());
        let work = |indices, _: &dyn Fn(_)| self.make_together(seed, indices);
        let Ok(()) = batch::run_in_order(threads, batch::spans_of(indices), work, |made| {
            all.extend(made);
            Ok::<_, Infallible>(())
        });
        all
    }

    /// One chunk of a batch, on this thread.
    pub(crate) fn make_together(&self, seed: u64, indices: Range<u64>) -> Vec<Generated> {
        if !self.shares_lanes() {
            return indices.map(|index| self.generate(seed, index)).collect();
        }
        let mut pits: Vec<Pit> =
            indices.map(|it| self.full_pit(&mut Random::new(seed, it))).collect();
        untimed(self.plan.dig(&mut pits, None, Deadline::after(None)));
        pits.into_iter().map(Pit::finish).collect()
    }

    /// A generator of minimal puzzles with this empty grid's shape and symbols.
    pub(crate) fn filling(empty: Grid) -> Self {
        let orbits = Symmetry::None.orbits(empty.shape());
        let plan =
            Plan { orbits, digging: Digging::default(), fewest_clues: 0, solver: Solver::new() };
        Self { empty, plan, judge: None, needs_more_clues: OnceLock::new() }
    }

    /// Whether there are targets that a puzzle may miss, so that a search may take any time.
    pub(crate) fn searches(&self) -> bool {
        self.judge.is_some()
    }

    pub(crate) fn shares_lanes(&self) -> bool {
        !self.searches() && self.empty.shape() == Shape::CLASSIC
    }

    pub(crate) fn make(
        &self,
        seed: u64,
        index: u64,
        deadline: Deadline,
    ) -> Result<Generated, TimedOut> {
        let mut random = Random::new(seed, index);
        if let Some(judge) = &self.judge {
            return Search { generator: self, judge, random, deadline }.run().map(Pit::finish);
        }
        let mut pit = self.full_pit(&mut random);
        self.plan.dig(std::slice::from_mut(&mut pit), None, deadline)?;
        Ok(pit.finish())
    }

    fn full_pit(&self, random: &mut Random) -> Pit {
        Pit::new(fill::random_solution(&self.empty, random), &self.plan, random)
    }
}
