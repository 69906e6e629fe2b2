//! The flags that say what generated puzzles must be like, and how long the search may take.

use std::ops::RangeInclusive;
use std::time::Duration;

use nonetto::{Generator, Level, Limit, Rater, SeRating, Symmetry, Targets};

use super::console::Diagnostic;
use super::order::OrderArgs;
use super::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Targets")]
pub(super) struct TargetArgs {
    /// The level of the hardest technique; easy puzzles also get enough clues for a beginner
    #[arg(long, value_parser = values::one_of(Level::ALL, Level::name))]
    level: Option<Level>,

    /// Techniques that the rater must use; `nonetto techniques` lists the ids
    #[arg(long, value_name = "ID,ID,…", value_delimiter = ',')]
    require: Vec<String>,

    #[command(flatten)]
    pub(super) order: OrderArgs,

    /// The Sudoku Explainer rating, as in 6.5..7.2
    #[arg(long, value_name = "MIN..MAX", value_parser = values::se_range)]
    pub(super) se: Option<RangeInclusive<SeRating>>,

    /// The effort, as in ..30
    #[arg(long, value_name = "MIN..MAX", value_parser = values::effort_range)]
    effort: Option<RangeInclusive<f64>>,

    /// The number of clues, as in 22..24
    #[arg(long, value_name = "MIN..MAX", value_parser = values::clue_range)]
    clues: Option<RangeInclusive<usize>>,

    /// The pattern of the clues [default: none]
    #[arg(long, value_parser = values::one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Option<Symmetry>,

    /// Give up after this long in all [default: when the search for one puzzle has taken a minute]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
}

impl TargetArgs {
    pub(super) fn has_any(&self) -> bool {
        let Self { level, require, order, se, effort, clues, symmetry, timeout: _ } = self;
        let ranges = se.is_some() || effort.is_some() || clues.is_some();
        ranges || level.is_some() || !require.is_empty() || order.is_given() || symmetry.is_some()
    }

    /// The rater must be that of `self.order`. It is asked for only if an order was given. `others`
    /// are the targets of the program's own flags.
    pub(super) fn aim(
        &self,
        generator: Generator,
        others: Targets,
        rater: impl FnOnce() -> Result<Rater, Diagnostic>,
    ) -> Result<Generator, Diagnostic> {
        let mut targets = others.symmetry(self.symmetry.unwrap_or_default());
        if self.order.is_given() {
            targets = targets.rater(rater()?);
        }
        targets = self.level.into_iter().fold(targets, Targets::level);
        targets = self.require.iter().map(|id| id.trim()).fold(targets, Targets::require);
        targets = self.se.iter().cloned().fold(targets, Targets::se);
        targets = self.effort.iter().cloned().fold(targets, Targets::effort);
        targets = self.clues.iter().cloned().fold(targets, Targets::clues);
        generator.targets(targets).map_err(Diagnostic::new)
    }

    /// Starts the run's clock.
    pub(super) fn limit(&self, generator: &Generator) -> Limit {
        match self.timeout {
            Some(timeout) => Limit::none().deadline_in(timeout),
            None if generator.searches() => Limit::none().per_puzzle(Generator::SEARCH_TIME),
            None => Limit::none(),
        }
    }
}
