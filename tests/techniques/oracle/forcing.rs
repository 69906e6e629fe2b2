//! Forcing chains and nets.

use std::collections::BTreeMap;

use super::Conclusions;
use crate::common::marks::{Mark, Marks};

pub fn chains(marks: &Marks) -> Conclusions {
    conclude(marks, |options| options.len() == 2)
}

pub fn nets(marks: &Marks) -> Conclusions {
    conclude(marks, |_| true)
}

pub fn refuted_by_singles(marks: &Marks) -> Conclusions {
    let constraints = marks.constraints();
    refuted(&closures(marks, &constraints, |_| true), &constraints)
}

/// `may_force` says which constraints force their last option.
fn conclude(marks: &Marks, may_force: fn(&[Mark]) -> bool) -> Conclusions {
    let constraints = marks.constraints();
    let follows = closures(marks, &constraints, may_force);
    let mut found = refuted(&follows, &constraints);
    for options in &constraints {
        found.extend(options.iter().map(|it| follows[it].clone()).reduce(|a, b| &a & &b).unwrap());
    }
    found
}

fn refuted(follows: &BTreeMap<Mark, Conclusions>, constraints: &[Vec<Mark>]) -> Conclusions {
    let is_contradictory = |known: &Conclusions| {
        constraints.iter().any(|options| options.iter().all(|&it| known.contains(&(it, false))))
    };
    follows
        .iter()
        .filter(|(_, known)| is_contradictory(known))
        .map(|(&mark, _)| (mark, false))
        .collect()
}

fn closures(
    marks: &Marks,
    constraints: &[Vec<Mark>],
    may_force: fn(&[Mark]) -> bool,
) -> BTreeMap<Mark, Conclusions> {
    let all = marks
        .cells()
        .flat_map(|cell| marks.candidates[cell].iter().map(move |&digit| (cell, digit)));
    all.map(|mark| (mark, closure(mark, constraints, may_force))).collect()
}

/// A net ends at its first contradiction, but this goes on, so it finds a little more than nets do.
fn closure(
    assumed: Mark,
    constraints: &[Vec<Mark>],
    may_force: fn(&[Mark]) -> bool,
) -> Conclusions {
    let mut known = Conclusions::from([(assumed, true)]);
    loop {
        let before = known.len();
        for options in constraints {
            for &option in options {
                let others = || options.iter().filter(|&&it| it != option);
                if known.contains(&(option, true)) {
                    known.extend(others().map(|&it| (it, false)));
                } else if may_force(options) && others().all(|&it| known.contains(&(it, false))) {
                    known.insert((option, true));
                }
            }
        }
        if known.len() == before {
            return known;
        }
    }
}
