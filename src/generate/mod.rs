//! Puzzles with exactly one solution: fill a grid at random, then dig clues out of it.

mod dig;
mod fill;
mod impossible;
mod judge;
mod mask;
mod pattern;
mod position;
mod sampling;
mod search;
mod series;
mod symmetry;
mod targets;
mod variant;

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use dig::{Draft, Plan};
pub use impossible::{ImpossibleTargets, Target};
use judge::Judge;
pub use mask::{Mask, ParseMaskError};
use pattern::PatternSearch;
use search::HillClimb;
pub use series::{Series, SeriesItem};
pub use symmetry::Symmetry;
pub use targets::Targets;
pub use variant::Variant;
use variant::VariantSetter;

use crate::grid::{Grid, Puzzle, Shape, ShapeError, Symbols};
use crate::limit::{Limit, Stopped, TimedOut, UNLIMITED, unstopped};
use crate::random::Random;
use crate::rate::Rater;
use crate::solve::Solver;

/// The `tracing` target of the generator's events.
const TRACE_TARGET: &str = "nonetto::generate";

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
    /// `None` for classic puzzles.
    setter: Option<VariantSetter>,
}

/// A puzzle that a [`Generator`] made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Generated {
    /// The clues; or the position, for [`Targets::position_for`].
    pub puzzle: Puzzle,
    /// Their one solution.
    pub solution: Grid,
    /// Whether it was proved that no clue can go, together with its images under the symmetry.
    /// Cages that cover the grid are not counted as clues.
    pub is_minimal: bool,
    /// Whether a clue stayed only because a bounded search could not decide. That never happens
    /// to a classic puzzle up to 9×9.
    pub has_undecided_clues: bool,
}

impl Generator {
    /// The time for one puzzle that suits a caller who names no limit, if the generator
    /// [searches](Self::searches). Some targets are never met.
    pub const SEARCH_TIME: Duration = Duration::from_secs(60);

    /// A generator of minimal puzzles with the standard symbols.
    pub fn new(shape: Shape) -> Self {
        let orbits = Symmetry::None.orbits(shape);
        let plan =
            Plan { orbits, digging: Digging::default(), fewest_clues: 0, solver: Solver::new() };
        Self {
            empty: Grid::new(shape),
            plan,
            judge: None,
            needs_more_clues: OnceLock::new(),
            setter: None,
        }
    }

    /// A generator of puzzles that have all these variants. With none, they are classic.
    ///
    /// ```
    /// use nonetto::{Generator, Solver, Variant, Verdict};
    ///
    /// let made = Generator::with_variants(9, &[Variant::Killer, Variant::Diagonal])?.generate(7, 0);
    /// assert_eq!(made.puzzle.grid().filled_count(), 0);
    /// assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
    /// # Ok::<(), nonetto::ImpossibleTargets>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the size is not from 4 to 16, or is prime and has no jigsaw. Or if the variants have no grid
    /// together, or none that a search of up to a few seconds finds. That search counts steps, so every
    /// machine decides alike.
    pub fn with_variants(size: usize, variants: &[Variant]) -> Result<Self, ImpossibleTargets> {
        if variants.is_empty() {
            let refuse =
                |error: ShapeError| ImpossibleTargets::new(Target::Size, error.to_string());
            return Shape::of_size(size).map(Self::new).map_err(refuse);
        }
        let setter = VariantSetter::new(size, variants)?;
        let classic = Self::new(setter.shape());
        setter.check(&classic.plan)?;
        Ok(Self { setter: Some(setter), ..classic })
    }

    /// The dimensions of its puzzles.
    pub fn shape(&self) -> Shape {
        self.empty.shape()
    }

    /// Sets the symbols of classic puzzles. A variant's digits are numbers, and keep the standard ones.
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
        targets
            .check(self.empty.shape(), self.setter.as_ref().map_or(&[], VariantSetter::variants))?;
        self.setter.iter_mut().for_each(|setter| setter.set_symmetry(targets.symmetry));
        self.plan.orbits = targets.symmetry.orbits(self.empty.shape());
        self.plan.fewest_clues = targets.clues.as_ref().map_or(0, |range| *range.start());
        Ok(Self {
            judge: Judge::new(targets, self.empty.shape()),
            needs_more_clues: OnceLock::new(),
            ..self
        })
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
    /// generator's settings, and is the same on every machine. Generators with different targets give
    /// unrelated puzzles, unless neither has any but a symmetry.
    ///
    /// The search for unlikely targets may never end. [`generate_within`](Self::generate_within)
    /// gives up, and so does a [`series`](Self::series) with a limit.
    pub fn generate(&self, seed: u64, index: u64) -> Generated {
        unstopped(self.make(seed, index, &UNLIMITED))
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
        self.make(seed, index, &Limit::none().deadline_in(timeout)).map_err(|_| TimedOut)
    }

    /// [`generate`](Self::generate) for each index, on the [solver's threads](Solver::threads). At 9×9
    /// with no target but a symmetry and a level, the puzzles also share the vector lanes.
    pub fn generate_batch(&self, seed: u64, indices: Range<u64>) -> Vec<Generated> {
        let items = unstopped(self.series(seed).batch(indices));
        items.into_iter().map(|item| item.generated).collect()
    }

    /// Whether there are variants, or targets that a puzzle may miss, so that a search may take any time.
    pub fn searches(&self) -> bool {
        self.judge.is_some() || self.setter.is_some()
    }

    /// Those puzzles of a chunk that can be made together, sharing this thread's lanes. It always ends soon.
    /// The list is empty if it has tried none, and has `None` for each that it has tried in vain.
    fn make_together(&self, seed: u64, indices: Range<u64>) -> Vec<Option<Generated>> {
        if self.setter.is_some() || self.empty.shape() != Shape::CLASSIC {
            return Vec::new();
        } else if let Some(judge) = &self.judge {
            return unstopped(self.sample(judge, seed, indices, &UNLIMITED));
        }
        let draft = |index| unstopped(self.full_draft(&mut Random::new(seed, index), &UNLIMITED));
        let mut drafts: Vec<Draft> = indices.map(draft).collect();
        unstopped(self.plan.dig(&mut drafts, None, &UNLIMITED));
        drafts.into_iter().map(|draft| Some(draft.finish())).collect()
    }

    /// Those of the puzzles that a few digs give, if the one target is a level.
    fn sample(
        &self,
        judge: &Judge,
        seed: u64,
        indices: impl Iterator<Item = u64> + Clone,
        limit: &Limit,
    ) -> Result<Vec<Option<Generated>>, Stopped> {
        let Some(level) = judge.only_level else {
            return Ok(Vec::new());
        };
        // How far they dig ahead must not show in what follows, so they have streams of their own.
        let streams = indices.clone().map(|index| self.random(judge, !seed, index));
        let drafts = sampling::sample(self, judge, level, streams, limit)?;
        let finish = |(draft, index): (Option<Draft>, u64)| {
            let mut climb = self.climb(judge, seed, index, limit);
            draft.map(|draft| climb.eased(draft).map(Draft::finish)).transpose()
        };
        drafts.into_iter().zip(indices).map(finish).collect()
    }

    fn climb<'a>(
        &'a self,
        judge: &'a Judge,
        seed: u64,
        index: u64,
        limit: &'a Limit,
    ) -> HillClimb<'a> {
        HillClimb { generator: self, judge, random: self.random(judge, seed, index), limit }
    }

    /// With one stream for all targets, their searches would start from the same grids.
    fn random(&self, judge: &Judge, seed: u64, index: u64) -> Random {
        Random::new(seed ^ judge.fingerprint.rotate_left(self.plan.digging as u32), index)
    }

    fn make(&self, seed: u64, index: u64, limit: &Limit) -> Result<Generated, Stopped> {
        let mut made = self.make_puzzle(seed, index, limit)?;
        if let Some(Targets { position_for: Some(id), rater: Some(rater), .. }) =
            self.judged_targets()
        {
            made.puzzle = position::before_first_use(id, made.puzzle.grid(), rater, limit)?;
        }
        Ok(made)
    }

    /// [`make`](Self::make), for a puzzle that [`make_together`](Self::make_together) has tried in vain.
    fn make_missed(&self, seed: u64, index: u64, limit: &Limit) -> Result<Generated, Stopped> {
        match &self.judge {
            Some(judge) => self.climb(judge, seed, index, limit).run().map(Draft::finish),
            None => self.make(seed, index, limit),
        }
    }

    /// Its targets, unless digging alone meets them.
    fn judged_targets(&self) -> Option<&Targets> {
        self.judge.as_ref().map(|judge| &judge.targets)
    }

    fn make_puzzle(&self, seed: u64, index: u64, limit: &Limit) -> Result<Generated, Stopped> {
        if let Some(judge) = &self.judge
            && let Some(mask) = &judge.targets.pattern
        {
            let random = Random::new(seed ^ judge.fingerprint, index);
            return PatternSearch::new(self, judge, mask.cells(self.shape()), random, limit).run();
        } else if let Some(setter) = &self.setter {
            return setter.make(&self.plan, self.judge.as_ref(), (seed, index), limit);
        } else if let Some(judge) = &self.judge {
            if let Some(Some(made)) = self.sample(judge, seed, index..=index, limit)?.pop() {
                return Ok(made);
            }
            return self.climb(judge, seed, index, limit).run().map(Draft::finish);
        }
        let mut draft = self.full_draft(&mut Random::new(seed, index), limit)?;
        self.plan.dig(std::slice::from_mut(&mut draft), None, limit)?;
        Ok(draft.finish())
    }

    fn full_draft(&self, random: &mut Random, limit: &Limit) -> Result<Draft, Stopped> {
        Ok(Draft::new(fill::random_solution(&self.empty, random, limit)?, &self.plan, random))
    }
}
