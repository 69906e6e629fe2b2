//! A step as JSON, written and read.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::check::{Flaw, require};
use super::{Evidence, Step};
use crate::grid::{Candidate, Grid, Symbols};

pub(super) fn step(step: &Step, symbols: &Symbols) -> Value {
    let object = json!({
        "technique": step.technique(),
        "placements": step.placements(),
        "eliminations": step.eliminations(),
        "text": step.text(symbols),
        "evidence": step.evidence(),
    });
    spelled(object, symbols)
}

/// What a step in a trace says, none of which is known to be true.
#[derive(Deserialize)]
pub(super) struct ReadStep {
    pub(super) technique: String,
    pub(super) placements: Vec<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
    pub(super) evidence: Evidence,
}

/// Reads something about this grid. Every cell, house and digit in it is then one of the grid's.
pub(super) fn read<T: DeserializeOwned>(mut value: Value, grid: &Grid) -> Result<T, Flaw> {
    number_digits(&mut value, "", grid)?;
    T::deserialize(value).map_err(|error| describe(&error))
}

/// A parser's message may quote any amount of any text.
pub(super) fn describe(error: &serde_json::Error) -> String {
    let safe = |it: char| if it.is_control() { char::REPLACEMENT_CHARACTER } else { it };
    error.to_string().chars().take(200).map(safe).collect()
}

/// The inverse of [`spelled`], which also checks the range of each coordinate.
fn number_digits(value: &mut Value, key: &str, grid: &Grid) -> Result<(), Flaw> {
    match (key, &mut *value) {
        ("symbols", Value::Array(items)) => {
            items.iter_mut().try_for_each(|item| number_digits(item, "symbol", grid))?;
        }
        ("symbol" | "symbols", _) => {
            let digit = value.as_str().and_then(|it| grid.symbols().digit(it.parse().ok()?));
            require!(digit.is_some(), "a symbol is not one of the grid's");
            *value = json!(digit);
        }
        ("row" | "col" | "number", _) => {
            let fits =
                value.as_u64().is_some_and(|it| (1..=grid.shape().size() as u64).contains(&it));
            require!(fits, "a \"{key}\" lies outside the grid");
        }
        (_, Value::Array(items)) => {
            // Serde would take a list for the fields of a cell, and those would go unchecked.
            let has_numbers = key != "because" && items.iter().any(Value::is_number);
            require!(!has_numbers, "a list of numbers stands where an object belongs");
            items.iter_mut().try_for_each(|item| number_digits(item, "", grid))?;
        }
        (_, Value::Object(fields)) => {
            fields.iter_mut().try_for_each(|(key, field)| number_digits(field, key, grid))?;
        }
        _ => {}
    }
    Ok(())
}

/// Digits serialise as numbers from 1, as they do not know the grid's symbols. This replaces those
/// numbers, which stand under the keys `symbol` and `symbols`, with strings.
pub(crate) fn spelled(mut value: Value, symbols: &Symbols) -> Value {
    spell_digits(&mut value, false, symbols);
    value
}

fn spell_digits(value: &mut Value, holds_digits: bool, symbols: &Symbols) {
    match value {
        Value::Number(number) if holds_digits => {
            let symbol = number.as_u64().and_then(|it| symbols.as_slice().get(it as usize - 1));
            *value = symbol.unwrap_or(&'?').to_string().into();
        }
        Value::Array(items) => {
            items.iter_mut().for_each(|item| spell_digits(item, holds_digits, symbols));
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                spell_digits(field, key == "symbol" || key == "symbols", symbols);
            }
        }
        _ => {}
    }
}
