//! The flags that choose the techniques and their order.

use std::path::{Path, PathBuf};

use nonetto::{Preset, Registry, TechniqueOrder};

use super::console::Diagnostic;
use super::input::Input;
use super::values;

#[derive(clap::Args)]
#[group(multiple = false)]
pub(super) struct OrderArgs {
    /// A built-in order of techniques [default: standard]
    #[arg(long, value_parser = values::one_of(Preset::ALL, Preset::name))]
    preset: Option<Preset>,

    /// A TOML file that lists the techniques in order
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// These techniques, in this order, with their default options
    #[arg(long, value_name = "ID,ID,…", value_delimiter = ',')]
    techniques: Option<Vec<String>>,
}

impl OrderArgs {
    pub(super) fn new(preset: Option<Preset>, config: Option<PathBuf>) -> Self {
        Self { preset, config, techniques: None }
    }

    pub(super) fn config(&self) -> Option<&Path> {
        self.config.as_deref()
    }

    pub(super) fn is_given(&self) -> bool {
        self.preset.is_some() || self.config.is_some() || self.techniques.is_some()
    }

    pub(super) fn load(&self, registry: &Registry) -> Result<TechniqueOrder, Diagnostic> {
        match (&self.config, &self.techniques) {
            (Some(path), _) => read_config(path, registry),
            (_, Some(ids)) => registry
                .order_from_ids(ids.iter().map(|id| id.trim()).filter(|id| !id.is_empty()))
                .map_err(|error| Diagnostic::configuring("--techniques", &error)),
            _ => registry
                .order_from_toml(self.preset.unwrap_or_default().toml())
                .map_err(|error| Diagnostic::configuring("--preset", &error)),
        }
    }

    /// What to try when these techniques are stuck.
    pub(super) fn advice(&self) -> &'static str {
        match self.preset {
            Some(Preset::Se) => {
                "stuck: no technique of the se preset goes further; `nonetto solve` prints \
                 the solution"
            }
            Some(Preset::Complete) => {
                "stuck: no technique of the complete preset goes further; `nonetto solve` prints \
                 the solution"
            }
            _ => {
                "stuck: none of the chosen techniques goes further; --preset complete has stronger ones, \
                 and `nonetto solve` prints the solution"
            }
        }
    }
}

pub(super) fn read_config(path: &Path, registry: &Registry) -> Result<TechniqueOrder, Diagnostic> {
    let Input { name, bytes, .. } = Input::open(path)?;
    registry.order_from_reader(bytes).map_err(|error| Diagnostic::configuring(&name, &error))
}
