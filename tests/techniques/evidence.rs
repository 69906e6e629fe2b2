//! Reads the JSON evidence of steps on 9×9 grids.

use std::collections::BTreeSet;

use nonetto::{Shape, Step, Symbols};
use serde_json::Value;

use crate::common::marks::{Mark, Marks};
use crate::oracle::conclusions_of;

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

/// Checks that each link follows from those that it names, and that the conclusion needs them all.
pub fn replay_forcing(step: &Step, marks: &Marks) {
    let evidence = evidence(step);
    let [(mark, holds)] = Vec::from_iter(conclusions_of(std::slice::from_ref(step), marks))[..]
    else {
        panic!()
    };
    let is_chain = step.technique() == "forcing-chain";
    if evidence["kind"] == "refutation" {
        let goals =
            options(&evidence["empties"], marks).into_iter().map(|it| (it, false)).collect();
        assert_eq!(
            (replay(list(&evidence["links"]), goals, is_chain, marks), holds),
            (mark, false)
        );
    } else {
        let branches = list(&evidence["branches"]).iter();
        let assumed: Vec<_> =
            branches.map(|it| replay(list(it), vec![(mark, holds)], is_chain, marks)).collect();
        assert_eq!(assumed, options(&evidence["of"], marks));
    }
}

/// Returns the assumption.
fn replay(links: &[Value], goals: Vec<(Mark, bool)>, is_chain: bool, marks: &Marks) -> Mark {
    let statements: Vec<_> =
        links.iter().map(|it| ((cell(it), digit(it)), it["holds"] == true)).collect();
    assert!(statements[0].1 && goals.iter().all(|goal| statements.contains(goal)));
    let mut needed = BTreeSet::from_iter(goals);
    for (at, link) in links.iter().enumerate().skip(1).rev() {
        let (mark, holds) = statements[at];
        assert!(needed.contains(&(mark, holds)), "link {at} of {links:?} is idle");
        let positions: Vec<_> =
            list(&link["because"]).iter().map(|it| it.as_u64().unwrap() as usize).collect();
        assert!(!is_chain || positions == [at - 1]);
        let premises: Vec<_> = positions.iter().map(|&it| statements[..at][it]).collect();
        let (own, rivals): (Vec<_>, Vec<_>) =
            options(&link["within"], marks).into_iter().partition(|&it| it == mark);
        assert_eq!(own, [mark]);
        if holds {
            assert!(rivals.iter().map(|&it| (it, false)).eq(premises.iter().copied()));
        } else {
            assert!(matches!(premises[..], [(rival, true)] if rivals.contains(&rival)));
        }
        needed.extend(premises);
    }
    statements[0].0
}

fn options(constraint: &Value, marks: &Marks) -> Vec<Mark> {
    let house = &constraint["house"];
    let Some(kind) = ["row", "column", "box"].iter().position(|&it| house["kind"] == it) else {
        let cell = cell(&constraint["cell"]);
        return marks.candidates[cell].iter().map(|&digit| (cell, digit)).collect();
    };
    let digit = digit(constraint);
    marks
        .places(9 * kind + index(&house["number"]), digit)
        .into_iter()
        .map(|cell| (cell, digit))
        .collect()
}

fn cell(object: &Value) -> usize {
    9 * index(&object["row"]) + index(&object["col"])
}

fn digit(object: &Value) -> usize {
    object["symbol"].as_str().unwrap().parse::<usize>().unwrap() - 1
}

fn index(number: &Value) -> usize {
    number.as_u64().unwrap() as usize - 1
}
