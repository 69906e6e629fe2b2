//! `nonetto techniques`.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::cli::console::{Console, Failure};
use crate::cli::results::PlainFormat;
use crate::grid::Uniqueness;
use crate::registry::Registry;
use crate::techniques::{Definition, Setting};

const TEXT_WIDTH: usize = 76;

/// List every technique with its id, description and options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto techniques --format json")]
pub(super) struct Args {
    /// How to write the list
    #[arg(long, value_enum, default_value_t = PlainFormat::Text)]
    format: PlainFormat,
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    for definition in Registry::new().definitions() {
        match args.format {
            PlainFormat::Text => write_text(definition, console)?,
            PlainFormat::Json => writeln!(console, "{}", to_json(definition))?,
        }
    }
    Ok(())
}

fn write_text(definition: &Definition, console: &mut Console) -> io::Result<()> {
    let Definition { id, name, level, description, .. } = definition;
    let proviso = if assumes_uniqueness(definition) { ", assumes one solution" } else { "" };
    writeln!(console, "{id}  ({name}, {level}{proviso})")?;
    write_indented(description, console)?;
    for setting in &definition.settings {
        write_indented(&format!("Option {}: {setting}", setting.name), console)?;
    }
    Ok(())
}

fn write_indented(text: &str, console: &mut Console) -> io::Result<()> {
    let mut line = String::new();
    for word in text.split_whitespace() {
        if line.len() + word.len() > TEXT_WIDTH {
            writeln!(console, "   {}", std::mem::take(&mut line))?;
        }
        line = line + " " + word;
    }
    writeln!(console, "   {line}")
}

fn to_json(definition: &Definition) -> Value {
    let option = |it: &Setting| {
        json!({
            "name": it.name,
            "description": it.description,
            "min": it.range.start(),
            "max": it.range.end(),
            "default": it.default,
            "switch": it.is_switch,
        })
    };
    json!({
        "id": definition.id,
        "name": definition.name,
        "level": definition.level.name(),
        "se_rating": f64::from(definition.se_rating),
        "description": definition.description,
        "assumes_uniqueness": assumes_uniqueness(definition),
        "options": definition.settings.iter().map(option).collect::<Vec<_>>(),
    })
}

fn assumes_uniqueness(definition: &Definition) -> bool {
    definition.assumes > Uniqueness::Unproved
}
