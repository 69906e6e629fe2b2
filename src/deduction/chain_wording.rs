//! Chains in words, and in Eureka notation: `=` is a strong link and `-` a weak one.

use super::phrases::{Speller, all_of, one_of};
use super::wording::lemma;
use super::{Ground, Link, Node, StrongLink};
use crate::grid::{Cell, Constraint};

pub(super) fn chain(links: &[StrongLink], closed: bool, spell: Speller) -> String {
    let notation: Vec<_> = links.iter().map(|link| eureka(link, spell)).collect();
    let (start, end) = (&links[0].from, &links[links.len() - 1].to);
    let onward: Vec<_> = links.iter().map(|link| consequence(link, spell)).collect();
    let outcome = if closed {
        let has_set = links.iter().any(|link| matches!(link.within, Ground::Set { .. }));
        let sets = if has_set { " and each set keeps its other digits" } else { "" };
        format!("That closes a loop, so one end of each weak link is true{sets}")
    } else if start == end {
        format!("So {} either way", claim(end, spell))
    } else {
        format!("So {}, or {}", claim(start, spell), claim(end, spell))
    };
    let denial = match start.cells[..] {
        [cell] => format!("{cell} is not {}", spell.digit(start.digit)),
        _ => format!("none of {} is {}", all_of(&start.cells), spell.digit(start.digit)),
    };
    format!(
        "{}{}. If {denial}, then {}. {outcome}",
        notation.join(" - "),
        if closed { " - loop" } else { "" },
        onward.join(", so "),
    )
}

pub(super) fn blossom(stem: Cell, petals: &[StrongLink], spell: Speller) -> String {
    let case = |petal: &StrongLink| {
        let symbol = spell.digit(petal.from.digit);
        let (outcome, notation) = (consequence(petal, spell), eureka(petal, spell));
        format!("If {stem} is {symbol}, then {outcome} [({symbol}){stem} - {notation}]")
    };
    let cases: Vec<_> = petals.iter().map(case).collect();
    format!("with stem {stem}. {}. In every case", cases.join(". "))
}

/// `(1=2)r1c1`, `(4)r1c2 = r1c6`, `(1=4)r1c234`.
fn eureka(StrongLink { from, to, within }: &StrongLink, spell: Speller) -> String {
    let [a, b] = [from, to].map(|node| spell.digit(node.digit));
    match within {
        Ground::Constraint(Constraint::House { .. }) => {
            format!("({a}){} = {}", spell.cells(&from.cells), spell.cells(&to.cells))
        }
        Ground::Constraint(Constraint::Cell { cell }) => format!("({a}={b}){cell}"),
        Ground::Set { cells, .. } => format!("({a}={b}){}", spell.cells(cells)),
    }
}

/// "r1c2 is 4", "r1c2 or r1c3 is 4".
fn claim(node: &Node, spell: Speller) -> String {
    format!("{} is {}", one_of(&node.cells), spell.digit(node.digit))
}

/// The link's end, with the reason unless the cell itself shows it.
fn consequence(link: &StrongLink, spell: Speller) -> String {
    let claim = claim(&link.to, spell);
    match &link.within {
        Ground::Constraint(Constraint::Cell { .. }) => claim,
        Ground::Constraint(Constraint::House { house, .. }) => format!("{claim} (in {house})"),
        Ground::Set { cells, digits } => {
            let left = spell.set(digits.without(link.from.digit));
            format!("{claim} (as {} must hold {left})", spell.cells(cells))
        }
    }
}

/// `None` for a branch of a net, in which some link does not rest on the one before alone.
fn branch_notation(links: &[Link], spell: Speller) -> Option<String> {
    let name = |link: &Link| spell.candidate(link.candidate);
    if (1..links.len()).any(|at| links[at].because[..] != [at - 1] || links[at].by.is_some()) {
        return None;
    }
    let strong = |pair: &[Link]| match *pair {
        [ref from, Link { candidate: to, within: Some(within), .. }] => {
            let (from, within) = (from.candidate.into(), Ground::Constraint(within));
            eureka(&StrongLink { from, to: to.into(), within }, spell)
        }
        _ => name(&pair[0]),
    };
    let parts: Vec<_> =
        [name(&links[0])].into_iter().chain(links[1..].chunks(2).map(strong)).collect();
    Some(parts.join(" - "))
}

pub(super) fn refutation(links: &[Link], empties: Constraint, spell: Speller) -> String {
    let left = match empties {
        Constraint::Cell { cell } => format!("{cell} with no candidate"),
        Constraint::House { house, digit } => {
            format!("no place for {} in {house}", spell.digit(digit))
        }
    };
    let branch = consequences(links, None, spell);
    format!("from {}. {branch}, which leaves {left}", links[0].candidate.cell)
}

pub(super) fn contradiction(links: &[Link], spell: Speller) -> String {
    let last = &links[links.len() - 1];
    let is_denial = |link: &&Link| link.candidate == last.candidate && !link.holds;
    let denial = links[1..].iter().find(is_denial);
    format!(
        "from {}. {}, so that {} both is and is not {}",
        links[0].candidate.cell,
        consequences(links, denial, spell),
        last.candidate.cell,
        spell.digit(last.candidate.digit),
    )
}

pub(super) fn dilemma(branches: &[Vec<Link>; 2], spell: Speller) -> String {
    let [first, second] = (branches.each_ref())
        .map(|links| consequences(links, links.last().filter(|last| !last.holds), spell));
    format!("on {}. {first}. {second}. Either way", branches[0][0].candidate.cell)
}

pub(super) fn cases(of: Constraint, branches: &[Vec<Link>], spell: Speller) -> String {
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
        if let Some(notation) = branch_notation(links, spell) {
            text += &format!(" [{notation}]");
        }
    }
    if branches.len() > 1 { text + ". In every case" } else { text }
}

/// "If … then …". A player follows placements and sees their eliminations, so of the false links
/// only those of a pattern or chain, and a `denial` that concludes the branch, are spelt out.
fn consequences(links: &[Link], denial: Option<&Link>, spell: Speller) -> String {
    let describe = |link: &Link| {
        let statement = spell.statement(link.candidate, link.holds);
        if let Some(evidence) = &link.by {
            return format!("{statement} {{by {}}}", lemma(evidence, spell));
        }
        match link.within.filter(|_| link.holds) {
            Some(_) if link.because.is_empty() => format!("{statement} (a single in any case)"),
            Some(Constraint::Cell { .. }) => format!("{statement} (its last candidate)"),
            Some(Constraint::House { house, .. }) => format!("{statement} (last place in {house})"),
            None => statement,
        }
    };
    let is_told = |link: &&Link| {
        link.holds || link.by.is_some() || denial.is_some_and(|it| std::ptr::eq(it, *link))
    };
    let followers: Vec<_> = links[1..].iter().filter(is_told).map(describe).collect();
    match followers[..] {
        [] => format!("Suppose that {}", describe(&links[0])),
        _ => format!("If {}, then {}", describe(&links[0]), all_of(followers)),
    }
}
