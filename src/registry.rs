//! From a technique's id to its factory, and from a configuration to an ordered list of techniques.

use std::fmt;
use std::sync::Arc;

use crate::config::{self, Config, ConfigError, Preset};
use crate::deduction::{SeRating, Step};
use crate::grid::CandidateGrid;
use crate::techniques::{self, Definition, Level, Technique};

/// The techniques that a configuration may name.
#[derive(Clone, Debug)]
pub struct Registry {
    definitions: Vec<Definition>,
}

/// A registry already has a technique with this id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a technique with the id {0:?} is already registered")]
pub struct DuplicateTechnique(&'static str);

impl Registry {
    /// A registry of the built-in techniques.
    pub fn new() -> Self {
        Self { definitions: techniques::built_in() }
    }

    /// Adds a technique of your own.
    ///
    /// # Errors
    ///
    /// If its id is taken.
    pub fn register(&mut self, definition: Definition) -> Result<(), DuplicateTechnique> {
        if self.definitions.iter().any(|known| known.id == definition.id) {
            return Err(DuplicateTechnique(definition.id));
        }
        self.definitions.push(definition);
        Ok(())
    }

    /// Every technique, in the order of registration.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The order that a TOML configuration gives.
    ///
    /// # Errors
    ///
    /// If the text is not TOML, or has an unknown id or key or a value out of range.
    pub fn order_from_toml(&self, text: &str) -> Result<TechniqueOrder, ConfigError> {
        config::parse(text, &self.definitions).map(TechniqueOrder::build)
    }

    /// These techniques, in this order, with their default labels, levels and settings.
    ///
    /// # Errors
    ///
    /// If an id is unknown, or there is none.
    pub fn order_from_ids(
        &self,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<TechniqueOrder, ConfigError> {
        config::from_ids(ids, &self.definitions).map(TechniqueOrder::build)
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

/// Configured techniques in the order in which a [`Rater`](crate::Rater) tries them.
#[derive(Clone)]
pub struct TechniqueOrder {
    pub(crate) trials: Vec<Trial>,
    /// The counters' labels, each once, in the order of their first techniques.
    pub(crate) labels: Vec<String>,
    pub(crate) is_on_se_scale: bool,
}

/// One technique in an order.
#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) definition: Definition,
    pub(crate) technique: Arc<dyn Technique>,
    pub(crate) level: Level,
    /// `None` unless the order is on the Sudoku Explainer scale.
    pub(crate) se_rating: Option<SeRating>,
    /// Its counter's position in `labels`.
    pub(crate) counter: usize,
}

impl Trial {
    /// Records in a step that this technique found it.
    pub(crate) fn sign(&self, mut step: Step) -> Step {
        step.sign(self.definition.id, self.definition.name, self.se_rating);
        step
    }
}

impl TechniqueOrder {
    /// One of the orders that are compiled in.
    pub fn preset(preset: Preset) -> Self {
        Registry::new().order_from_toml(preset.toml()).expect("every preset is tested to be valid")
    }

    /// The trials that assume no more than is proved of the grid, with their positions.
    pub(crate) fn applicable_to(
        &self,
        grid: &CandidateGrid,
    ) -> impl Iterator<Item = (usize, &Trial)> {
        let proved = grid.uniqueness();
        self.trials.iter().enumerate().filter(move |(_, it)| it.definition.assumes <= proved)
    }

    fn build(Config { entries, is_on_se_scale }: Config) -> Self {
        let mut order = Self { trials: Vec::new(), labels: Vec::new(), is_on_se_scale };
        for entry in entries {
            let counter = order.counter_for(entry.label());
            order.trials.extend(entry.definitions.iter().map(|&definition| Trial {
                definition: definition.clone(),
                technique: definition.build(|name| entry.settings.get(name).copied()).into(),
                level: entry.level.unwrap_or(definition.level),
                se_rating: is_on_se_scale.then(|| entry.rating.unwrap_or(definition.se_rating)),
                counter,
            }));
        }
        order
    }

    /// Entries with the same label share a counter.
    fn counter_for(&mut self, label: String) -> usize {
        self.labels.iter().position(|known| *known == label).unwrap_or_else(|| {
            self.labels.push(label);
            self.labels.len() - 1
        })
    }
}

impl fmt::Debug for TechniqueOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.trials.iter().map(|trial| trial.definition.id)).finish()
    }
}
