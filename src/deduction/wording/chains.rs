//! Chains in words, and in Eureka notation: `=` is a strong link and `-` a weak one.

use std::collections::BTreeSet;

use super::phrases::{Speller, all_of, one_of, seer_of};
use crate::deduction::{Ground, Node, StrongLink, sets_of};
use crate::grid::{Cell, Constraint, DigitSet};

pub(super) fn chain(links: &[StrongLink], closed: bool, spell: Speller) -> String {
    let (sets, first) = (Sets::of(links), &links[0]);
    let (from, to) = (spell.digit(first.from.digit), spell.digit(first.to.digit));
    let start = match (sets.name(first), &first.from.cells[..]) {
        (Some(set), _) => {
            format!("{set} has no {from}, then it has {to} in {}", one_of(&first.to.cells))
        }
        (_, [cell]) => format!("{cell} is not {from}, then {}", sets.consequence(first, spell)),
        (_, cells) => {
            format!("none of {} is {from}, then {}", all_of(cells), sets.consequence(first, spell))
        }
    };
    let mut text = format!("{}.{} If {start}", notation(links, closed, spell), sets.list(spell));
    for pair in links.windows(2) {
        let rule = spell.rule_between(&pair[0].to, &pair[1].from).map(|it| format!("by {it}, "));
        text += &format!(", so {}{}", rule.unwrap_or_default(), sets.consequence(&pair[1], spell));
    }
    let (start, end) = (&first.from, &links[links.len() - 1].to);
    let outcome = match places_of_ends(start, end) {
        _ if closed => {
            let has_sets = !sets.cells.is_empty();
            format!(
                "That rules the start out and closes a loop, so one end of each weak link is true{}. \
                 What both ends rule out is false{}",
                if has_sets { " and each set keeps its other digits" } else { "" },
                if has_sets { ", and so is what sees all of a kept digit" } else { "" },
            )
        }
        Some(cells) if cells.len() == 1 => format!("So {} either way", ends(start, end, spell)),
        // A variant's rules may also rule out other digits, or cells that do not see these.
        Some(cells) if spell.rules.is_none() => {
            format!("So {}, and {} cannot be", ends(start, end, spell), seer_of(cells.len()))
        }
        _ => format!("So {}. Either way", ends(start, end, spell)),
    };
    format!("{text}. {outcome}")
}

/// Within a forcing proof, the notation has to do.
pub(super) fn chain_as_lemma(links: &[StrongLink], closed: bool, spell: Speller) -> String {
    let outcome = match closed {
        true => "one end of each weak link is true".to_owned(),
        false => ends(&links[0].from, &links[links.len() - 1].to, spell),
    };
    format!("By the chain {}, {outcome}", notation(links, closed, spell))
}

pub(super) fn blossom(stem: Cell, petals: &[StrongLink], spell: Speller) -> String {
    let sets = Sets::of(petals);
    let digits = one_of(petals.iter().map(|petal| spell.digit(petal.from.digit)));
    let mut text = format!("with stem {stem}, which can only be {digits}.{}", sets.list(spell));
    for (number, petal) in (1..).zip(petals) {
        text += &format!(
            "\n  Case {number}. If {stem} is {symbol}, then {} [({symbol}){stem} - {}].",
            sets.consequence(petal, spell),
            eureka(petal, spell),
            symbol = spell.digit(petal.from.digit),
        );
    }
    text + if petals.len() == 2 { "\n  Either way" } else { "\n  In every case" }
}

fn notation(links: &[StrongLink], closed: bool, spell: Speller) -> String {
    let parts = links.iter().map(|link| eureka(link, spell));
    parts.chain(closed.then(|| "loop".to_owned())).collect::<Vec<_>>().join(" - ")
}

/// `(1=2)r1c1`, `(4)r1c2 = r1c6`, `(1=4)r1c234`.
pub(super) fn eureka(StrongLink { from, to, within }: &StrongLink, spell: Speller) -> String {
    let [a, b] = [from, to].map(|node| spell.digit(node.digit));
    match within {
        Ground::Constraint(Constraint::House { .. } | Constraint::Region { .. }) => {
            format!("({a}){} = {}", spell.cells(&from.cells), spell.cells(&to.cells))
        }
        Ground::Constraint(Constraint::Cell { cell }) => format!("({a}={b}){cell}"),
        Ground::Set { cells, .. } => format!("({a}={b}){}", spell.cells(cells)),
    }
}

/// Each cell once, if both ends are of one digit. Those of sets may overlap.
fn places_of_ends(start: &Node, end: &Node) -> Option<BTreeSet<Cell>> {
    (start.digit == end.digit).then(|| start.cells.iter().chain(&end.cells).copied().collect())
}

/// That one end is true: "r1c2, r1c3 or r5c1 is 4", "r1c2 is 4, or else r5c1 is 6".
fn ends(start: &Node, end: &Node, spell: Speller) -> String {
    match places_of_ends(start, end) {
        Some(cells) => format!("{} is {}", one_of(cells), spell.digit(start.digit)),
        None => format!("{}, or else {}", claim(start, spell), claim(end, spell)),
    }
}

/// "r1c2 is 4", "r1c2 or r1c3 is 4".
fn claim(node: &Node, spell: Speller) -> String {
    format!("{} is {}", one_of(&node.cells), spell.digit(node.digit))
}

/// The almost locked sets of some links, which have the same letters in the picture.
struct Sets<'a> {
    links: &'a [StrongLink],
    cells: Vec<&'a [Cell]>,
}

impl<'a> Sets<'a> {
    fn of(links: &'a [StrongLink]) -> Self {
        Self { links, cells: sets_of(links) }
    }

    fn letter(&self, link: &StrongLink) -> Option<char> {
        let mut lettered = self.cells.iter().zip('a'..);
        lettered.find(|&(&set, _)| Some(set) == link.within.cells()).map(|(_, letter)| letter)
    }

    /// "set b", unless the link's set is one cell, which is easier to follow by its own name.
    fn name(&self, link: &StrongLink) -> Option<String> {
        let letter = self.letter(link).filter(|_| matches!(link.within, Ground::Set { .. }))?;
        Some(format!("set {letter}"))
    }

    /// Two sentences, each after a space, or nothing if there is no set.
    fn list(&self, spell: Speller) -> String {
        let describe = |&cells: &&[Cell]| {
            let link = self.links.iter().find(|link| link.within.cells() == Some(cells))?;
            let digits = match link.within {
                Ground::Set { digits, .. } => digits,
                Ground::Constraint(_) => {
                    DigitSet::of(link.from.digit) | DigitSet::of(link.to.digit)
                }
            };
            Some(format!("{} is {} {}", self.letter(link)?, spell.cells(cells), spell.set(digits)))
        };
        match self.cells.len() {
            0 => String::new(),
            count => format!(
                " Set {}. {} has one more digit than cells, so if it loses one it has all the rest.",
                all_of(self.cells.iter().filter_map(describe)),
                if count == 1 { "It" } else { "Each" },
            ),
        }
    }

    /// The link's end, with the reason unless the cell itself shows it.
    fn consequence(&self, link: &StrongLink, spell: Speller) -> String {
        match (self.name(link), &link.within) {
            (Some(set), _) => {
                let [from, to] = [&link.from, &link.to].map(|node| spell.digit(node.digit));
                format!("{set} loses {from} and has {to} in {}", one_of(&link.to.cells))
            }
            (_, &Ground::Constraint(within)) if within.region_and_digit().is_some() => {
                let places = if link.to.cells.len() == 1 { "place" } else { "places" };
                format!("{} (last {places} in {})", claim(&link.to, spell), spell.place_of(within))
            }
            _ => claim(&link.to, spell),
        }
    }
}
