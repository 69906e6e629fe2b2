//! A step in words: the technique's name, the reasoning, a colon and the conclusion.

use super::phrases::{Speller, all_of, houses, one_of};
use super::{Cluster, Evidence, Link, RectangleRule, Step, XyLink};
use crate::grid::{Candidate, Cell, Constraint, DigitSet, Symbols};

pub(super) fn sentence(step: &Step, symbols: &Symbols) -> String {
    let spell = Speller(symbols);
    let mut conclusions: Vec<_> =
        step.placements().iter().map(|&placement| spell.statement(placement, true)).collect();
    conclusions.extend(spell.denials(step.eliminations()));
    format!("{} {}: {}", step.name(), reasoning(step.evidence(), spell), conclusions.join("; "))
}

fn reasoning(evidence: &Evidence, spell: Speller) -> String {
    match evidence {
        Evidence::LastCell { house } => format!("in {house}, which has one empty cell left"),
        Evidence::Single(Constraint::Cell { cell }) => {
            format!("in {cell}, which has one candidate left")
        }
        Evidence::Single(Constraint::House { house, digit }) => {
            format!("in {house}, where {} has one place left", spell.digit(*digit))
        }
        Evidence::NakedSubset { cells, digits, .. } => {
            format!(
                "on {} in {}, which have no other candidates and so use those up",
                spell.set(*digits),
                all_of(cells)
            )
        }
        Evidence::HiddenSubset { house, cells, digits } => {
            format!(
                "on {} in {house}, where those have no place but {}",
                spell.set(*digits),
                all_of(cells)
            )
        }
        Evidence::Fish { digit, base, cover } => {
            let (symbol, from, to) = (spell.digit(*digit), houses(base), houses(cover));
            match base.len() {
                1 => format!("in {from}, where every place for {symbol} lies in {to}"),
                _ => format!("on {symbol} in {from}, {to}"),
            }
        }
        Evidence::Wing { digit, pivot, pincers } => format!(
            "with pivot {} and pincers {}, so one of the {} is {}",
            spell.pencilled(*pivot),
            all_of(pincers.map(|it| spell.pencilled(it))),
            if pivot.digits.contains(*digit) { "three" } else { "pincers" },
            spell.digit(*digit),
        ),
        Evidence::XyChain { links } => xy_chain(links, spell),
        Evidence::RemotePair { digits, cells } => format!(
            "{} along {}. The two alternate, so a cell that sees both an odd and an even cell of \
             the chain holds neither",
            spell.set(*digits),
            all_of(cells),
        ),
        Evidence::ColorTrap { digit, cluster } => format!(
            "on {}, which is {}. A cell that sees both colours cannot hold it",
            spell.digit(*digit),
            colors(cluster),
        ),
        Evidence::ColorWrap { digit, cluster, contact } => format!(
            "on {}, which is {}. As {}, the first colour is false",
            spell.digit(*digit),
            colors(cluster),
            seeing(contact),
        ),
        Evidence::MultiColorTrap { digit, clusters, contact } => format!(
            "on {}, which is {}, and also {}. As {}, the first colours are not both true, so a \
             cell that sees both second colours cannot hold it",
            spell.digit(*digit),
            colors(&clusters[0]),
            colors(&clusters[1]),
            seeing(contact),
        ),
        Evidence::MultiColorWrap { digit, clusters, contacts } => format!(
            "on {}, which is {}, and also {}. As {}, the first colour sees both of the last two \
             and is false",
            spell.digit(*digit),
            colors(&clusters[0]),
            colors(&clusters[1]),
            all_of(contacts.iter().map(seeing)),
        ),
        Evidence::Rectangle { digits, corners, avoidable, rule } => {
            rectangle(*digits, corners, *avoidable, rule, spell)
        }
        Evidence::Bug { extra } => format!(
            "in {}. Without its {}, every empty cell would have two candidates and every candidate \
             two places in each house, which no puzzle with one solution allows",
            extra.cell,
            spell.digit(extra.digit),
        ),
        Evidence::Cases { of, branches } => cases(*of, branches, spell),
        Evidence::Refutation { links, empties } => {
            let left = match *empties {
                Constraint::Cell { cell } => format!("{cell} with no candidate"),
                Constraint::House { house, digit } => {
                    format!("no place for {} in {house}", spell.digit(digit))
                }
            };
            let branch = consequences(links, None, spell);
            format!("from {}. {branch}, which leaves {left}", links[0].candidate.cell)
        }
        Evidence::Pattern(pattern) => pattern.description.clone(),
    }
}

fn xy_chain(links: &[XyLink], spell: Speller) -> String {
    let (first, last) = (links[0], links[links.len() - 1]);
    let [spare, next] = first.digits.map(|digit| spell.digit(digit));
    let onward = |it: &XyLink| spell.statement(Candidate::new(it.cell, it.digits[1]), true);
    format!(
        "from {from} to {to}. If {from} is not {spare}, it is {next}, so {}. So {from} or {to} is {spare}",
        links[1..].iter().map(onward).collect::<Vec<_>>().join(", so "),
        from = first.cell,
        to = last.cell,
    )
}

fn colors(cluster: &Cluster) -> String {
    let [first, second] = cluster
        .colors
        .each_ref()
        .map(|cells| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", "));
    format!("either in ({first}) or in ({second})")
}

fn seeing([a, b]: &[Cell; 2]) -> String {
    format!("{a} sees {b}")
}

fn rectangle(
    digits: DigitSet,
    corners: &[Cell; 4],
    avoidable: bool,
    rule: &RectangleRule,
    spell: Speller,
) -> String {
    let (number, escape) = match rule {
        RectangleRule::LoneCorner { corner } => {
            (Some(1), format!("and only {corner} can hold something else"))
        }
        RectangleRule::SharedExtra { holders, extra } => {
            let adjacent =
                matches!(holders[..], [a, b] if a.row() == b.row() || a.column() == b.column());
            let number = if adjacent || avoidable { 2 } else { 5 };
            (Some(number), format!("so {} is {}", one_of(holders), spell.digit(*extra)))
        }
        RectangleRule::Subset { holders, others, extras, .. } => {
            let (holders, extras) = (one_of(holders), spell.set(extras.digits));
            let others = all_of(others.iter().map(|&it| spell.pencilled(it)));
            let subset = format!(
                "which makes a naked subset with {others}. A cell that sees them all holds none of its digits"
            );
            (Some(3), format!("so {holders} is one of {extras}, {subset}"))
        }
        RectangleRule::ConjugatePair { holders, house, digit } => {
            let symbol = spell.digit(*digit);
            (Some(4), format!("and in {house} only {} can be {symbol}", one_of(holders)))
        }
        RectangleRule::Diagonal { holders, digit } => {
            let (holders, symbol) = (all_of(holders), spell.digit(*digit));
            let lines = format!("and {symbol} has no other place on their rows and columns");
            (Some(6), format!("{lines}, so it must avoid the diagonal of {holders}"))
        }
        RectangleRule::Hidden { corner, digit } => {
            let symbol = spell.digit(*digit);
            let lines =
                format!("and {symbol} has no other place on the row and column of {corner}");
            (None, format!("{lines}, whose opposite corner has only those two"))
        }
    };
    format!(
        "{}on {} in {}. With those two alone the corners could be swapped for a second solution, {escape}",
        number.map(|number| format!("type {number} ")).unwrap_or_default(),
        spell.set(digits),
        all_of(corners),
    )
}

fn cases(of: Constraint, branches: &[Vec<Link>], spell: Speller) -> String {
    let options = branches.iter().map(|links| links[0].candidate);
    let mut text = match of {
        Constraint::Cell { cell } => {
            format!(
                "on {cell}, which can only be {}",
                one_of(options.map(|it| spell.digit(it.digit)))
            )
        }
        Constraint::House { house, digit } => {
            let places = one_of(options.map(|it| it.cell));
            format!("on {} in {house}, which can only be in {places}", spell.digit(digit))
        }
    };
    // A branch of one link assumes the conclusion itself.
    for links in branches.iter().filter(|links| links.len() > 1) {
        text += ". ";
        text += &consequences(links, links.last().filter(|last| !last.holds), spell);
    }
    if branches.len() > 1 { text + ". In every case" } else { text }
}

/// "If … then …". A player follows placements and sees their eliminations, so of the false links
/// only a `denial` that concludes the branch is spelt out.
fn consequences(links: &[Link], denial: Option<&Link>, spell: Speller) -> String {
    let describe = |link: &Link| {
        let statement = spell.statement(link.candidate, link.holds);
        match link.within.filter(|_| link.holds) {
            Some(_) if link.because.is_empty() => format!("{statement} (a single in any case)"),
            Some(Constraint::Cell { .. }) => format!("{statement} (its last candidate)"),
            Some(Constraint::House { house, .. }) => format!("{statement} (last place in {house})"),
            None => statement,
        }
    };
    let followers: Vec<_> =
        links[1..].iter().filter(|it| it.holds).chain(denial).map(describe).collect();
    match followers[..] {
        [] => format!("Suppose that {}", describe(&links[0])),
        _ => format!("If {}, then {}", describe(&links[0]), all_of(followers)),
    }
}
