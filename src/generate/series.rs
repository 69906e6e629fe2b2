//! The puzzles of one seed, made and rated in order on several threads, under a limit.

use std::ops::Range;
use std::time::Duration;

use super::{Generated, Generator};
use crate::batch;
use crate::config::Preset;
use crate::formats::{FileFormat, Labels};
use crate::limit::{Limit, Stopped};
use crate::rate::{Rater, Rating, SeScore};
use crate::registry::TechniqueOrder;

/// A puzzle that takes longer than this is slow: those before it must not wait for it.
const QUICK: Duration = Duration::from_millis(50);

/// The puzzles that a [`Generator`] makes from one seed, by their indices.
///
/// ```
/// use std::time::Duration;
/// use nonetto::{Generator, Limit, Rater, Shape};
///
/// let generator = Generator::new(Shape::CLASSIC);
/// let limit = Limit::none().deadline_in(Duration::from_secs(60));
/// let made = generator.series(7).limited(limit).rated(Rater::default()).batch(0..10)?;
/// assert_eq!(made[3].generated, generator.generate(7, 3));
/// assert!(made[3].rating.is_some());
/// # Ok::<(), nonetto::Stopped>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series<'a> {
    generator: &'a Generator,
    seed: u64,
    limit: Limit,
    rater: Option<Rater>,
    /// For an SE target, if the other rater is not on that scale.
    se_rater: Option<Rater>,
}

/// One puzzle of a [`Series`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SeriesItem {
    /// The series' seed.
    pub seed: u64,
    /// Its index there.
    pub index: u64,
    /// The puzzle and its solution.
    pub generated: Generated,
    /// Its rating, if the series is [rated](Series::rated) and the grid is 25×25 at most.
    pub rating: Option<Rating>,
    /// Its SE score, if that rating is on the SE scale or the targets have an SE range.
    pub se: Option<SeScore>,
    is_position: bool,
}

impl SeriesItem {
    /// With [`Targets::position_for`](super::Targets::position_for), the position as a line that loses
    /// nothing: HoDoKu's for a 9×9 in the usual digits, and else JSON.
    pub fn position_line(&self) -> Option<String> {
        let puzzle = Some(&self.generated.puzzle).filter(|_| self.is_position)?;
        let written = [FileFormat::Hodoku, FileFormat::Json]
            .into_iter()
            .filter_map(|format| format.write(puzzle, &Labels::default()).ok())
            .find(|written| written.losses.is_empty())?;
        Some(written.text.trim_end().to_owned())
    }
}

/// Consecutive puzzles, and why the next is missing if it is.
type Run = (Vec<SeriesItem>, Result<(), Stopped>);

impl Generator {
    /// The series that `seed` names. Its puzzles are those of [`generate`](Self::generate).
    pub fn series(&self, seed: u64) -> Series<'_> {
        Series { generator: self, seed, limit: Limit::none(), rater: None, se_rater: None }
    }
}

impl Series<'_> {
    /// Gives up when the limit says so. A puzzle's time covers its rating too.
    #[must_use]
    pub fn limited(self, limit: Limit) -> Self {
        Self { limit, ..self }
    }

    /// Rates each puzzle. The rater's own limit plays no part.
    #[must_use]
    pub fn rated(self, rater: Rater) -> Self {
        let has_se_target =
            self.generator.judged_targets().is_some_and(|targets| targets.se.is_some());
        let se_rater = (has_se_target && !rater.order().is_on_se_scale)
            .then(|| Rater::new(TechniqueOrder::preset(Preset::Se)));
        Self { rater: Some(rater), se_rater, ..self }
    }

    /// The puzzle with this index.
    ///
    /// # Errors
    ///
    /// If the limit stops it.
    pub fn get(&self, index: u64) -> Result<SeriesItem, Stopped> {
        let limit = self.limit.started();
        self.item(index, self.generator.make(self.seed, index, &limit)?, &limit)
    }

    /// The puzzles with these indices, on the [solver's threads](crate::Solver::threads).
    ///
    /// # Errors
    ///
    /// If the limit stops any. [`stream`](Self::stream) keeps those before it.
    pub fn batch(&self, indices: Range<u64>) -> Result<Vec<SeriesItem>, Stopped> {
        let mut all = Vec::new();
        self.stream(indices, |items| {
            all.extend(items);
            Ok::<_, Stopped>(())
        })?;
        Ok(all)
    }

    /// [`batch`](Self::batch) in bounded memory. `each` gets the puzzles in order, as many at a time
    /// as are ready.
    ///
    /// # Errors
    ///
    /// The first that `each` returns, or else the limit's, once all the puzzles before the one that
    /// it stopped are handed over.
    pub fn stream<E: From<Stopped> + Send>(
        &self,
        indices: Range<u64>,
        mut each: impl FnMut(Vec<SeriesItem>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let work = |indices, hand_over: &dyn Fn(Run)| {
            let mut items = Vec::new();
            let outcome = self.fill(indices, &mut items, hand_over);
            (items, outcome)
        };
        let threads = self.generator.plan.solver.thread_count();
        batch::run_in_order(threads, batch::spans_of(indices), work, |(items, outcome)| {
            if !items.is_empty() {
                each(items)?;
            }
            Ok(outcome?)
        })
    }

    /// The order that rates its puzzles, and whether they get an SE score besides.
    pub(crate) fn ratings(&self) -> Option<(&TechniqueOrder, bool)> {
        self.rater.as_ref().map(|rater| (rater.order(), self.se_rater.is_some()))
    }

    /// Whether its puzzles are partly played.
    pub(crate) fn has_positions(&self) -> bool {
        self.generator.judged_targets().is_some_and(|targets| targets.position_for.is_some())
    }

    fn fill(
        &self,
        indices: Range<u64>,
        items: &mut Vec<SeriesItem>,
        hand_over: &dyn Fn(Run),
    ) -> Result<(), Stopped> {
        let (generator, seed) = (self.generator, self.seed);
        self.limit.check()?;
        let mut together = generator.make_together(seed, indices.clone()).into_iter();
        items.reserve(together.len());
        for index in indices {
            let limit = self.limit.started();
            let tried = together.next();
            let make = if tried.is_some() { Generator::make_missed } else { Generator::make };
            // If the puzzle is not made quickly, those before it are handed over, and it starts again.
            let quickly = || make(generator, seed, index, &limit.clone().deadline_in(QUICK)).ok();
            let generated = match tried.flatten().or_else(|| items.last().and_then(|_| quickly())) {
                Some(generated) => generated,
                None => {
                    if !items.is_empty() {
                        hand_over((std::mem::take(items), Ok(())));
                    }
                    make(generator, seed, index, &limit)?
                }
            };
            items.push(self.item(index, generated, &limit)?);
        }
        Ok(())
    }

    fn item(&self, index: u64, generated: Generated, limit: &Limit) -> Result<SeriesItem, Stopped> {
        let rate = |rater: &Option<Rater>| {
            let rating = rater
                .as_ref()
                .and_then(|it| it.rate_under(&generated.puzzle, limit, |_, _| {}).ok());
            rating.as_ref().and_then(|it| it.status().stopped()).map_or(Ok(rating), Err)
        };
        // A rating keeps its effort, so this takes that work off the thread that receives it.
        let rating = rate(&self.rater)?.inspect(|rating| _ = rating.effort());
        let se = rate(&self.se_rater)?.as_ref().or(rating.as_ref()).and_then(Rating::se);
        Ok(SeriesItem {
            seed: self.seed,
            index,
            generated,
            rating,
            se,
            is_position: self.has_positions(),
        })
    }
}
