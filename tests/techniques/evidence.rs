//! Reads the JSON evidence of steps on 9×9 grids.

use nonetto::{Shape, Step, Symbols};
use serde_json::Value;

fn evidence(step: &Step) -> Value {
    let mut object: Value =
        serde_json::from_str(&step.to_json(&Symbols::standard(Shape::CLASSIC))).unwrap();
    object["evidence"].take()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The number of cells or links in a chain's proof.
pub fn size(step: &Step) -> usize {
    let evidence = evidence(step);
    let in_branches: usize = list(&evidence["branches"]).iter().map(|it| list(it).len()).sum();
    in_branches + list(&evidence["links"]).len() + list(&evidence["cells"]).len()
}

/// Each link of a forcing proof is a premise of a later one, or else is what the proof is after.
pub fn assert_no_idle_link(step: &Step) {
    let evidence = evidence(step);
    for links in list(&evidence["branches"]).iter().chain(evidence.get("links")).map(list) {
        let premises: Vec<&Value> = links.iter().flat_map(|link| list(&link["because"])).collect();
        let empties = &evidence["empties"];
        for (at, link) in links.iter().enumerate().skip(1) {
            let is_goal = match (empties.get("cell"), empties.get("symbol")) {
                (Some(cell), _) => (&cell["row"], &cell["col"]) == (&link["row"], &link["col"]),
                (_, Some(symbol)) => *symbol == link["symbol"] && link["holds"] == false,
                _ => at == links.len() - 1,
            };
            assert!(
                is_goal || premises.iter().any(|&it| *it == at),
                "link {at} of {links:?} is idle"
            );
        }
    }
}
