//! From a technique's id to its factory, and from a configuration to an ordered list of techniques.

use std::fmt;
use std::io::Read;
use std::sync::{Arc, LazyLock};

use crate::config::{self, Config, ConfigError, Preset};
use crate::deduction::{SeRating, Step};
use crate::formats::read_text;
use crate::grid::{CandidateGrid, Grid, Shape};
use crate::limit::Stopped;
use crate::techniques::{
    self, Definition, Findings, Level, PuzzleKind, Settings, Survey, Technique,
};

/// The techniques that a configuration may name.
#[derive(Clone, Debug)]
pub struct Registry {
    /// Shared, so that an order can keep the registry that it came from.
    definitions: Arc<Vec<Definition>>,
}

/// A registry already has a technique with this id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a technique with the id {0:?} is already registered")]
pub struct DuplicateTechnique(&'static str);

impl Registry {
    /// A registry of the built-in techniques.
    pub fn new() -> Self {
        static BUILT_IN: LazyLock<Arc<Vec<Definition>>> =
            LazyLock::new(|| Arc::new(techniques::built_in()));
        Self { definitions: Arc::clone(&BUILT_IN) }
    }

    /// Adds a technique of your own.
    ///
    /// # Errors
    ///
    /// If its id is taken.
    pub fn register(&mut self, definition: Definition) -> Result<(), DuplicateTechnique> {
        if self.get(definition.id).is_some() {
            return Err(DuplicateTechnique(definition.id));
        }
        Arc::make_mut(&mut self.definitions).push(definition);
        Ok(())
    }

    /// Every technique, in the order of registration.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The technique with this id.
    pub fn get(&self, id: &str) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.id == id)
    }

    /// The order that a TOML file gives, in any encoding that a [`Reader`](crate::Reader) takes.
    ///
    /// # Errors
    ///
    /// If it cannot be read or is above 1 MiB, and as for [`order_from_toml`](Self::order_from_toml).
    pub fn order_from_reader(&self, source: impl Read) -> Result<TechniqueOrder, ConfigError> {
        self.order_from_toml(&read_text(source).map_err(ConfigError::unreadable)?)
    }

    /// The order that a TOML configuration gives.
    ///
    /// # Errors
    ///
    /// If the text is not TOML, or has an unknown id or key or a value out of range.
    pub fn order_from_toml(&self, text: &str) -> Result<TechniqueOrder, ConfigError> {
        config::parse(text, &self.definitions).map(|config| TechniqueOrder::build(config, self))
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
        config::from_ids(ids, &self.definitions).map(|config| TechniqueOrder::build(config, self))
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
    /// The counters' labels, each once, in the order of their first techniques. Those that only
    /// variants have come last.
    pub(crate) labels: Vec<String>,
    classic_labels: usize,
    pub(crate) is_on_se_scale: bool,
    pub(crate) registry: Registry,
}

/// One technique in an order.
#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) definition: Definition,
    pub(crate) technique: Arc<dyn Technique>,
    pub(crate) level: Level,
    /// `None` unless the order is on the Sudoku Explainer scale.
    pub(crate) se_rating: Option<SeRating>,
    /// The values that its technique was made with.
    pub(crate) settings: Settings,
    /// Its counter's position in `labels`.
    pub(crate) counter: usize,
}

impl Trial {
    /// Records in a step that this technique found it.
    pub(crate) fn sign(&self, step: &mut Step) {
        step.sign(self.definition.id, self.definition.name, self.se_rating);
    }

    pub(crate) fn signed(&self, mut step: Step) -> Step {
        self.sign(&mut step);
        step
    }

    /// Its first step in a position, or `all` of them.
    pub(crate) fn steps(
        &self,
        grid: &CandidateGrid,
        survey: &Survey,
        all: bool,
    ) -> Result<impl Iterator<Item = Step>, Stopped> {
        Ok(Findings::of(&*self.technique, (grid, survey), all)?.map(|step| self.signed(step)))
    }
}

impl TechniqueOrder {
    /// One of the orders that are compiled in.
    pub fn preset(preset: Preset) -> Self {
        Registry::new().order_from_toml(preset.toml()).expect("every preset is tested to be valid")
    }

    /// Whether its steps and ratings are on the Sudoku Explainer scale.
    pub fn is_on_se_scale(&self) -> bool {
        self.is_on_se_scale
    }

    pub(crate) fn labels_for(&self, is_variant: bool) -> &[String] {
        &self.labels[..if is_variant { self.labels.len() } else { self.classic_labels }]
    }

    /// The trials that suit the grid and assume no more than is proved of it, with their positions.
    pub(crate) fn applicable_to(
        &self,
        grid: &CandidateGrid,
    ) -> impl Iterator<Item = (usize, &Trial)> + use<'_> {
        let proved = grid.uniqueness();
        self.suited_to(grid.grid()).filter(move |(_, trial)| trial.definition.assumes <= proved)
    }

    /// The trials for the grid's kind of puzzle, with their positions.
    pub(crate) fn suited_to(&self, grid: &Grid) -> impl Iterator<Item = (usize, &Trial)> + use<'_> {
        let kind = PuzzleKind::of(grid);
        self.trials.iter().enumerate().filter(move |(_, trial)| trial.definition.suits(kind))
    }

    /// How many trials at its head are the built-in singles, if the grid is a classic 9×9. The rater
    /// runs those before it counts the solutions, and counts none if they fill the grid.
    pub(crate) fn leading_singles(&self, grid: &Grid) -> usize {
        let is_classic = grid.shape() == Shape::CLASSIC && grid.rules().is_none();
        self.trials.iter().take_while(|it| is_classic && it.definition.is_built_in_single).count()
    }

    fn build(Config { entries, is_on_se_scale }: Config, registry: &Registry) -> Self {
        let mut order = Self {
            trials: Vec::new(),
            labels: Vec::new(),
            classic_labels: 0,
            is_on_se_scale,
            registry: registry.clone(),
        };
        for entry in entries.iter().filter(|it| it.definitions.iter().any(|it| !it.needs_rules)) {
            order.counter_for(entry.label());
        }
        order.classic_labels = order.labels.len();
        for entry in entries {
            let counter = order.counter_for(entry.label());
            order.trials.extend(entry.definitions.iter().map(|&definition| {
                let settings = definition.settings_from(|name| entry.settings.get(name).copied());
                Trial {
                    definition: definition.clone(),
                    technique: definition.build(&settings).into(),
                    settings,
                    level: entry.level.unwrap_or(definition.level),
                    se_rating: is_on_se_scale.then(|| entry.rating.unwrap_or(definition.se_rating)),
                    counter,
                }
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
