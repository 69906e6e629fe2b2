//! A step as JSON.

use serde_json::{Value, json};

use super::Step;
use crate::grid::Symbols;

pub(super) fn step(step: &Step, symbols: &Symbols) -> Value {
    let mut object = json!({
        "technique": step.technique(),
        "placements": step.placements(),
        "eliminations": step.eliminations(),
        "text": step.text(symbols),
        "evidence": step.evidence(),
    });
    spell_digits(&mut object, false, symbols);
    object
}

/// Digits serialise as numbers from 1, as they do not know the grid's symbols. This replaces those
/// numbers, which stand under the keys `symbol` and `symbols`, with strings.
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
