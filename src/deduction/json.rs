//! A step as JSON, written and read.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::check::{Flaw, require};
use super::{Evidence, Step};
use crate::formats::describe;
use crate::grid::{Candidate, Grid, Symbols};

pub(super) fn step(step: &Step, symbols: &Symbols) -> Value {
    let mut object = json!({
        "technique": step.technique(),
        "placements": step.placements(),
        "eliminations": step.eliminations(),
        "text": step.text(symbols),
        "evidence": step.evidence(),
    });
    if let Some(rating) = step.se_rating() {
        object["rating"] = f64::from(rating).into();
    }
    spelled(object, symbols)
}

/// What a step in a trace says, none of which is known to be true.
#[derive(Serialize, Deserialize)]
pub(super) struct ReadStep {
    pub(super) technique: String,
    pub(super) placements: Vec<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
    pub(super) evidence: Evidence,
}

/// Reads a step on this grid. Every cell, house and digit in it is then one of the grid's.
pub(super) fn read(mut value: Value, grid: &Grid) -> Result<ReadStep, Flaw> {
    replace_digits(&mut value, false, &|symbol| {
        json!(symbol.as_str().and_then(|it| grid.symbols().digit(it.parse().ok()?)))
    });
    let step = ReadStep::deserialize(value).map_err(describe)?;
    // What was read is checked, and not the text, which may have more fields.
    require!(is_within(&json!(step), grid.shape().size()), "a cell or house lies outside the grid");
    Ok(step)
}

fn is_within(value: &Value, size: usize) -> bool {
    match value {
        Value::Number(number) => number.as_u64().is_some_and(|it| it <= size as u64),
        Value::Array(items) => items.iter().all(|item| is_within(item, size)),
        Value::Object(fields) => {
            fields.iter().all(|(key, it)| key == "because" || is_within(it, size))
        }
        _ => true,
    }
}

/// Digits serialise as numbers from 1, as they do not know the grid's symbols. This replaces those
/// numbers, which stand under the keys `symbol` and `symbols`, with strings.
pub(crate) fn spelled(mut value: Value, symbols: &Symbols) -> Value {
    replace_digits(&mut value, false, &|number| {
        let symbol = number.as_u64().and_then(|it| symbols.as_slice().get(it as usize - 1));
        symbol.unwrap_or(&'?').to_string().into()
    });
    value
}

fn replace_digits(value: &mut Value, holds_digits: bool, replace: &impl Fn(&Value) -> Value) {
    match value {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| replace_digits(item, holds_digits, replace))
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                replace_digits(field, key == "symbol" || key == "symbols", replace);
            }
        }
        _ if holds_digits => *value = replace(value),
        _ => {}
    }
}
