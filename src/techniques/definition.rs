//! What the registry knows about a technique: its names, level, settings and factory.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Technique;
use crate::deduction::{ProofShape, SeRating};
use crate::grid::{Grid, Uniqueness};

/// How hard a technique, and so a puzzle, is. These five are final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
    Extreme,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// Its name in configurations and output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }
}

crate::names::named!(Level);

/// An option of a technique, which a configuration may set: a whole number, or a switch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// Its key in TOML.
    pub name: &'static str,
    /// What it does.
    pub description: &'static str,
    /// The values allowed.
    pub range: RangeInclusive<usize>,
    /// Its value when the configuration gives none.
    pub default: Option<usize>,
    /// Whether it is written `true` or `false`, which stand for 1 and 0.
    pub is_switch: bool,
}

impl Setting {
    /// A setting with no default.
    pub const fn new(
        name: &'static str,
        range: RangeInclusive<usize>,
        description: &'static str,
    ) -> Self {
        Self { name, description, range, default: None, is_switch: false }
    }

    /// A switch that is off by default.
    pub const fn switch(name: &'static str, description: &'static str) -> Self {
        Self { name, description, range: 0..=1, default: Some(0), is_switch: true }
    }

    /// Gives it a default.
    #[must_use]
    pub const fn with_default(mut self, default: usize) -> Self {
        self.default = Some(default);
        self
    }
}

impl fmt::Display for Setting {
    /// Its description, values and default.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (description, min, max) = (self.description, self.range.start(), self.range.end());
        match (self.is_switch, self.default) {
            (true, default) => {
                write!(f, "{description} True or false; default {}.", default == Some(1))
            }
            (_, Some(default)) => {
                write!(f, "{description} From {min} to {max}; default {default}.")
            }
            (_, None) => write!(f, "{description} From {min} to {max}; default no limit."),
        }
    }
}

/// The values of a technique's settings in one entry of a configuration. All are in range.
#[derive(Clone, Debug)]
pub struct Settings(Vec<(&'static str, usize)>);

impl Settings {
    /// The value that the entry gives, or else the setting's default.
    pub fn get(&self, name: &str) -> Option<usize> {
        self.0.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// The values that a configuration has changed from the definition's defaults.
    pub(crate) fn changed(
        &self,
        definition: &Definition,
    ) -> impl Iterator<Item = (&'static str, usize)> {
        let defaults = definition.settings_from(|_| None);
        self.0.iter().copied().filter(move |setting| !defaults.0.contains(setting))
    }

    /// The value of a setting that has a default.
    pub(super) fn value(&self, setting: &Setting) -> usize {
        self.get(setting.name).unwrap_or(*setting.range.start())
    }
}

/// The kinds of puzzle that a technique may be limited to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PuzzleKind {
    Classic,
    /// A variant that has the usual boxes.
    Variant,
    /// One that has other regions, or none.
    Jigsaw,
}

impl PuzzleKind {
    pub(crate) fn of(grid: &Grid) -> Self {
        match grid.rules() {
            None => Self::Classic,
            Some(rules) if rules.layout().has_boxes() => Self::Variant,
            Some(_) => Self::Jigsaw,
        }
    }
}

type Factory = dyn Fn(&Settings) -> Box<dyn Technique> + Send + Sync;

/// A technique's entry in a [`Registry`](crate::Registry).
#[derive(Clone)]
#[non_exhaustive]
pub struct Definition {
    /// Its name in configurations and JSON, such as `x-wing`.
    pub id: &'static str,
    /// Its name for players, which opens each step's text and is the default label of its counter.
    pub name: &'static str,
    /// Its level, unless a configuration gives another.
    pub level: Level,
    /// Its rule, in a few sentences.
    pub description: &'static str,
    /// Its options.
    pub settings: Vec<Setting>,
    /// What the solver must have proved before it may run.
    pub assumes: Uniqueness,
    /// The Sudoku Explainer rating of its easiest steps, unless a configuration gives another.
    pub se_rating: SeRating,
    /// The form of its evidence.
    pub shape: ProofShape,
    /// Other ids that people know it by. They only lead to a suggestion.
    pub aliases: &'static [&'static str],
    /// Whether it runs on variants alone. A classic puzzle's rating then has no counter for it.
    pub needs_rules: bool,
    /// Whether it runs where regions replace the boxes.
    pub(crate) takes_jigsaws: bool,
    /// Whether it is one of the three built-in singles. The rater trusts those: a classic grid that they
    /// fill needs no proof of uniqueness. They are also too quick to be worth a look at the clock.
    pub(crate) is_built_in_single: bool,
    factory: Arc<Factory>,
}

impl Definition {
    /// A definition whose technique `factory` makes, once for each entry that names it.
    pub fn new<T: Technique + 'static>(
        id: &'static str,
        name: &'static str,
        level: Level,
        factory: impl Fn(&Settings) -> T + Send + Sync + 'static,
    ) -> Self {
        Self {
            id,
            name,
            level,
            description: "",
            settings: Vec::new(),
            assumes: Uniqueness::Unproved,
            se_rating: SeRating::from_tenths(match level {
                Level::Easy => 15,
                Level::Medium => 26,
                Level::Hard => 42,
                Level::Expert => 66,
                Level::Extreme => 80,
            }),
            shape: ProofShape::Any,
            aliases: &[],
            needs_rules: false,
            takes_jigsaws: false,
            is_built_in_single: false,
            factory: Arc::new(move |settings| Box::new(factory(settings))),
        }
    }

    /// Sets its description.
    #[must_use]
    pub fn described(self, description: &'static str) -> Self {
        Self { description, ..self }
    }

    /// Adds an option.
    #[must_use]
    pub fn with_setting(mut self, setting: Setting) -> Self {
        self.settings.push(setting);
        self
    }

    /// Lets it run only on positions for which the solver has proved this much.
    #[must_use]
    pub fn assuming(self, assumes: Uniqueness) -> Self {
        Self { assumes, ..self }
    }

    /// Sets its Sudoku Explainer rating, which is otherwise one that is typical of its level.
    #[must_use]
    pub fn rated(self, se_rating: SeRating) -> Self {
        Self { se_rating, ..self }
    }

    /// Declares the form of its evidence, which a [`Verifier`](crate::Verifier) then insists on.
    #[must_use]
    pub fn proving_by(self, shape: ProofShape) -> Self {
        Self { shape, ..self }
    }

    /// Sets its aliases, which are written like ids: `full-house`.
    #[must_use]
    pub(crate) fn also_called(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Lets it run where regions replace the boxes. It must then take its houses from the
    /// [`CandidateGrid`](crate::CandidateGrid), as those of the [`Shape`](crate::Shape) do not apply.
    #[must_use]
    pub fn for_jigsaws_too(self) -> Self {
        Self { takes_jigsaws: true, ..self }
    }

    /// Lets it run on every puzzle that has [rules](crate::Grid::rules), jigsaws too, and on no other.
    #[must_use]
    pub fn for_variants_only(self) -> Self {
        Self { needs_rules: true, ..self.for_jigsaws_too() }
    }

    pub(crate) fn suits(&self, kind: PuzzleKind) -> bool {
        match kind {
            PuzzleKind::Classic => !self.needs_rules,
            PuzzleKind::Variant => true,
            PuzzleKind::Jigsaw => self.takes_jigsaws,
        }
    }

    pub(super) fn built_in_single(self) -> Self {
        Self { is_built_in_single: true, ..self }
    }

    /// Passes each technique that it makes through `wrap`.
    pub(super) fn wrapped(
        self,
        wrap: fn(&Settings, Box<dyn Technique>) -> Box<dyn Technique>,
    ) -> Self {
        let inner = self.factory;
        Self { factory: Arc::new(move |settings| wrap(settings, inner(settings))), ..self }
    }

    /// `given` has the configuration's value for a setting, if there is one.
    pub(crate) fn settings_from(&self, given: impl Fn(&str) -> Option<usize>) -> Settings {
        let value_of = |it: &Setting| Some((it.name, given(it.name).or(it.default)?));
        Settings(self.settings.iter().filter_map(value_of).collect())
    }

    pub(crate) fn build(&self, settings: &Settings) -> Box<dyn Technique> {
        (self.factory)(settings)
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").field("id", &self.id).finish_non_exhaustive()
    }
}
