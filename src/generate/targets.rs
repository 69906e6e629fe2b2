//! What a puzzle is to be like, and the hash of that which its seeds depend on.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{Mask, Symmetry};
use crate::config::Preset;
use crate::deduction::SeRating;
use crate::grid::Shape;
use crate::random::fingerprint;
use crate::rate::Rater;
use crate::registry::{TechniqueOrder, Trial};
use crate::techniques::Level;

/// What a [`Generator`](super::Generator)'s puzzles must be like. All the targets that are set hold
/// together.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    pub(super) rater: Option<Rater>,
    pub(super) level: Option<Level>,
    pub(super) required: Vec<String>,
    pub(super) se: Option<RangeInclusive<SeRating>>,
    pub(super) effort: Option<RangeInclusive<f64>>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) symmetry: Symmetry,
    pub(super) pattern: Option<Mask>,
    pub(super) position_for: Option<String>,
}

impl Targets {
    /// No targets: any minimal puzzle will do.
    pub fn new() -> Self {
        Self::default()
    }

    /// This rater's techniques must solve the puzzle. It also judges the level, the required
    /// techniques and the effort, which otherwise fall to the standard preset. Its own time limit
    /// plays no part.
    #[must_use]
    pub fn rater(self, rater: Rater) -> Self {
        Self { rater: Some(rater), ..self }
    }

    /// The puzzle has exactly this level. With no target for effort, an easy one also gets enough
    /// clues for a beginner, as far as the other targets allow.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// The rater uses the technique with this id, before any of a higher level than the required
    /// ones. Each call adds one.
    #[must_use]
    pub fn require(mut self, id: impl Into<String>) -> Self {
        self.required.push(id.into());
        self
    }

    /// The puzzle's ER, by the `se` preset, lies in this range.
    #[must_use]
    pub fn se(self, range: RangeInclusive<SeRating>) -> Self {
        Self { se: Some(range), ..self }
    }

    /// Its [effort](crate::Rating::effort) lies in this range.
    #[must_use]
    pub fn effort(self, range: RangeInclusive<f64>) -> Self {
        Self { effort: Some(range), ..self }
    }

    /// Its number of givens lies in this range. Digging stops at the lower end.
    #[must_use]
    pub fn clues(self, range: RangeInclusive<usize>) -> Self {
        Self { clues: Some(range), ..self }
    }

    /// Its givens' positions have this symmetry. So do a variant's regions, cages, lines and marks, where
    /// they can.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Its givens stand in exactly these cells, so it need not be minimal.
    #[must_use]
    pub fn pattern(self, mask: Mask) -> Self {
        Self { pattern: Some(mask), ..self }
    }

    /// [Requires](Self::require) the technique with this id, and plays the puzzle up to its first use. The
    /// result has entries and erased candidates, and the rater's next step there is of that technique.
    #[must_use]
    pub fn position_for(self, id: impl Into<String>) -> Self {
        let id = id.into();
        Self { position_for: Some(id.clone()), ..self }.require(id)
    }

    /// Whether a rater must judge the puzzle, besides any for the SE range.
    pub(super) fn needs_rater(&self) -> bool {
        self.rater.is_some()
            || self.level.is_some()
            || !self.required.is_empty()
            || self.effort.is_some()
    }

    /// The level, if it is all that is asked of a 9×9 besides a symmetry, and the standard preset judges it.
    pub(super) fn only_level(&self, shape: Shape) -> Option<Level> {
        let bare = Self { level: self.level, symmetry: self.symmetry, ..Self::default() };
        let is_bare = self.fingerprint(shape) == bare.fingerprint(shape);
        self.level.filter(|_| is_bare && shape == Shape::CLASSIC)
    }

    /// A hash of all that the targets ask, and of nothing in how they were spelt. It is the same on
    /// every machine, as the puzzles of a seed depend on it.
    pub(super) fn fingerprint(&self, shape: Shape) -> u64 {
        let mut words = vec![format!("symmetry {}", self.symmetry)];
        words.extend(self.level.map(|level| format!("level {level}")));
        let mut required: Vec<String> =
            self.required.iter().map(|id| format!("require {id}")).collect();
        required.sort_unstable();
        required.dedup();
        words.extend(required);
        words.extend(self.se.iter().map(|range| format!("se {} {}", range.start(), range.end())));
        words.extend(
            self.effort.iter().map(|range| format!("effort {} {}", range.start(), range.end())),
        );
        let most_clues = |range: &RangeInclusive<usize>| shape.cell_count().min(*range.end());
        words.extend(
            self.clues.iter().map(|range| format!("clues {} {}", range.start(), most_clues(range))),
        );
        words.extend(self.pattern.iter().map(|mask| format!("pattern {mask}")));
        // The default order is left out, so that a technique added to it changes no other seed.
        let order = self.rater.as_ref().map(|rater| spelled(rater.order()));
        words.extend(order.filter(|order| *order != *STANDARD_ORDER).into_iter().flatten());
        fingerprint(&words.join("\n"))
    }
}

pub(super) fn classic_trials(order: &TechniqueOrder) -> impl Iterator<Item = &Trial> {
    order.trials.iter().filter(|it| !it.definition.needs_rules)
}

static STANDARD_ORDER: LazyLock<Vec<String>> =
    LazyLock::new(|| spelled(&TechniqueOrder::preset(Preset::Standard)));

/// The techniques for classic puzzles, with their levels and changed settings.
fn spelled(order: &TechniqueOrder) -> Vec<String> {
    let mut words = Vec::new();
    for trial in classic_trials(order) {
        words.push(format!("technique {} {}", trial.definition.id, trial.level));
        let settings = trial.settings.changed(&trial.definition);
        words.extend(settings.map(|(name, value)| format!("{name} {value}")));
    }
    words
}
