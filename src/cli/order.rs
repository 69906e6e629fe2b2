//! The flags that choose the techniques and their order.

use std::path::{Path, PathBuf};

use super::console::Diagnostic;
use super::input::Input;
use super::values;
use crate::config::Preset;
use crate::formats::read_text;
use crate::registry::{Registry, TechniqueOrder};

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
    pub(super) fn is_given(&self) -> bool {
        self.preset.is_some() || self.config.is_some() || self.techniques.is_some()
    }

    pub(super) fn load(&self) -> Result<TechniqueOrder, Diagnostic> {
        match (&self.config, &self.techniques) {
            (Some(path), _) => read_config(path),
            (_, Some(ids)) => Registry::new()
                .order_from_ids(ids.iter().map(|id| id.trim()).filter(|id| !id.is_empty()))
                .map_err(|error| Diagnostic::configuring("--techniques", &error)),
            _ => Ok(TechniqueOrder::preset(self.preset.unwrap_or_default())),
        }
    }
}

pub(super) fn read_config(path: &Path) -> Result<TechniqueOrder, Diagnostic> {
    let mut input = Input::open(path)?;
    let text = input.read_with(|bytes| read_text(bytes))?;
    Registry::new()
        .order_from_toml(&text)
        .map_err(|error| Diagnostic::configuring(&input.name, &error))
}
