//! The shape that each built-in technique's evidence must have, so that nothing stronger passes
//! under its name. The evidence is already known to describe the position truly.

use super::{Board, Flaw, require};
use crate::deduction::{Evidence, Ground, Link, RectangleRule, StrongLink};
use crate::grid::{Cell, Constraint, DigitSet, House};

/// Says whether the id is built in. Any evidence will do for another.
pub(super) fn check(id: &str, evidence: &Evidence, board: &Board) -> Result<bool, Flaw> {
    let fits = (subset(id, evidence).or_else(|| fish(id, evidence)))
        .or_else(|| chain(id, evidence, board))
        .or_else(|| forcing(id, evidence, board))
        .or_else(|| other(id, evidence));
    require!(fits != Some(false), "its evidence does not have the shape of that technique");
    Ok(fits.is_some())
}

fn subset(id: &str, evidence: &Evidence) -> Option<bool> {
    let (kind, size) = id.split_once('-').filter(|(kind, _)| ["naked", "hidden"].contains(kind))?;
    let size = 1 + ["single", "pair", "triple", "quad"].iter().position(|&it| it == size)?;
    Some(match (kind, evidence) {
        ("naked", Evidence::Single(Constraint::Cell { .. }))
        | ("hidden", Evidence::Single(Constraint::House { .. })) => size == 1,
        ("naked", Evidence::NakedSubset { cells, digits, .. })
        | ("hidden", Evidence::HiddenSubset { cells, digits, .. }) => {
            size > 1 && cells.len() == size && digits.len() == size
        }
        _ => false,
    })
}

fn fish(id: &str, evidence: &Evidence) -> Option<bool> {
    let name = id.strip_prefix("finned-").unwrap_or(id);
    let size =
        ["x-wing", "swordfish", "jellyfish"].iter().position(|&it| it == name).map(|it| it + 2);
    if size.is_none() && !["locked-candidates", "franken-fish", "mutant-fish"].contains(&id) {
        return None;
    }
    let Evidence::Fish { base, cover, fins, .. } = evidence else { return Some(false) };
    let has = |houses: &[House], kind| houses.iter().any(|it| it.kind_name() == kind);
    let lacks = |in_base, in_cover| !has(base, in_base) && !has(cover, in_cover);
    let is_crosswise = lacks("row", "column") || lacks("column", "row");
    let has_box = !lacks("box", "box");
    Some(match id {
        "locked-candidates" => base.len() == 1 && has_box && base != cover && fins.is_empty(),
        "franken-fish" => base.len() > 1 && is_crosswise && has_box,
        "mutant-fish" => base.len() > 1 && !is_crosswise,
        _ => {
            size == Some(base.len()) && is_crosswise && !has_box && fins.is_empty() == (name == id)
        }
    })
}

/// What makes a link strong, from the simplest up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Cell,
    Pair,
    Group,
    Set,
    /// A set that no one house holds.
    BentSet,
}

fn kind(link: &StrongLink, board: &Board) -> Kind {
    match &link.within {
        Ground::Constraint(Constraint::Cell { .. }) => Kind::Cell,
        Ground::Constraint(_) if link.from.cells.len() + link.to.cells.len() == 2 => Kind::Pair,
        Ground::Constraint(_) => Kind::Group,
        Ground::Set { cells, .. } => {
            let holds_all = |house| cells.iter().all(|&cell| board.is_in(house, cell));
            if board.shape().houses().any(holds_all) { Kind::Set } else { Kind::BentSet }
        }
    }
}

fn house_of(link: &StrongLink) -> Option<House> {
    match link.within {
        Ground::Constraint(Constraint::House { house, .. }) => Some(house),
        _ => None,
    }
}

fn chain(id: &str, evidence: &Evidence, board: &Board) -> Option<bool> {
    let (links, closed) = match evidence {
        Evidence::Chain { links, closed } if id != "death-blossom" => (&links[..], *closed),
        Evidence::Blossom { petals, .. } if id == "death-blossom" => (&petals[..], false),
        _ => (&[][..], false),
    };
    let kinds: Vec<Kind> = links.iter().map(|link| kind(link, board)).collect();
    let only = |allowed: &[Kind]| kinds.iter().all(|kind| allowed.contains(kind));
    // Every weak link, and the pair of ends, keeps to one digit.
    let keeps_digits = (links.iter().zip(links.iter().cycle().skip(1)))
        .all(|(link, next)| link.to.digit == next.from.digit);
    let is_plain = keeps_digits && !closed;
    let (count, of_sets) = (links.len(), only(&[Kind::Cell, Kind::Set]));
    let turbot = |fits: fn([House; 2], [Cell; 2]) -> bool| match links {
        [a, b] if is_plain && only(&[Kind::Pair]) => house_of(a)
            .zip(house_of(b))
            .is_some_and(|it| fits(it.into(), [a.to.cells[0], b.from.cells[0]])),
        _ => false,
    };
    let fits = match id {
        "skyscraper" => turbot(|houses, [a, b]| match houses {
            [House::Row(_), House::Row(_)] => a.column() == b.column(),
            [House::Column(_), House::Column(_)] => a.row() == b.row(),
            _ => false,
        }),
        "two-string-kite" => turbot(|houses, [a, b]| {
            matches!(houses, [House::Row(_), House::Column(_)] | [House::Column(_), House::Row(_)])
                && a.row() != b.row()
                && a.column() != b.column()
        }),
        "turbot-fish" => turbot(|_, _| true),
        "empty-rectangle" => {
            let houses: Vec<_> = links.iter().map(house_of).collect();
            let is_in_box =
                matches!(houses[..], [Some(House::Row(_) | House::Column(_)), Some(House::Box(_))]);
            is_plain && is_in_box && kinds[0] == Kind::Pair
        }
        "w-wing" => is_plain && kinds == [Kind::Cell, Kind::Pair, Kind::Cell],
        "x-chain" => is_plain && only(&[Kind::Pair]),
        "xy-chain" => is_plain && only(&[Kind::Cell]),
        "aic" => only(&[Kind::Cell, Kind::Pair]),
        "grouped-aic" => only(&[Kind::Cell, Kind::Pair, Kind::Group]),
        "cycle-or-chain" => return Some(count > 0 && only(&[Kind::Cell, Kind::Pair])),
        "als-aic" => true,
        "als-xz" => keeps_digits && of_sets && count == 2,
        "als-xy-wing" => is_plain && of_sets && count == 3,
        "als-chain" => is_plain && of_sets && count >= 3,
        "death-blossom" => of_sets && links.iter().all(|it| it.to.digit == links[0].to.digit),
        _ => return None,
    };
    Some(fits && count >= 2)
}

fn forcing(id: &str, evidence: &Evidence, board: &Board) -> Option<bool> {
    use Evidence as E;
    let branches = match evidence {
        E::Cases { branches, .. } => &branches[..],
        E::Dilemma { branches } => branches,
        E::Refutation { links, .. } | E::Contradiction { links } => std::slice::from_ref(links),
        _ => &[],
    };
    let links = || branches.iter().flatten();
    let are_lemmas = |ids: &[&str]| {
        let has_shape = |lemma: &Evidence| ids.iter().any(|id| check(id, lemma, board).is_ok());
        links().filter_map(|link| link.by.as_deref()).all(has_shape)
    };
    let is_linear =
        |links: &Vec<Link>| (1..links.len()).all(|at| links[at].because[..] == [at - 1]);
    let patterns = ["locked-candidates", "hidden-pair", "naked-pair", "x-wing"];
    let fits = match id {
        "forcing-chain" | "multiple-forcing-chain" => {
            matches!(evidence, E::Cases { .. }) && branches.iter().all(is_linear) && are_lemmas(&[])
        }
        "forcing-net" => {
            matches!(evidence, E::Cases { .. } | E::Refutation { .. }) && are_lemmas(&[])
        }
        "nishio" => {
            let digits: DigitSet = links().map(|it| it.candidate.digit).collect();
            matches!(evidence, E::Contradiction { .. }) && digits.len() == 1 && are_lemmas(&[])
        }
        "dynamic-forcing-chain" => are_lemmas(&[]),
        "dynamic-forcing-chain-plus" => are_lemmas(&patterns),
        "nested-forcing-chain" => are_lemmas(&[&patterns[..], &["cycle-or-chain", id]].concat()),
        _ => return None,
    };
    Some(fits && !branches.is_empty())
}

fn other(id: &str, evidence: &Evidence) -> Option<bool> {
    use Evidence as E;
    let wing = |pivot_size| {
        matches!(evidence, E::Wing { pivot, pincers, digit } if pivot.digits.len() == pivot_size
            && pivot.digits.contains(*digit) == (pivot_size == 3)
            && pincers.iter().all(|it| it.digits.len() == 2 && it.digits.contains(*digit)))
    };
    let aligned = |size| {
        matches!(evidence, E::Alignment { cells, excluders } if cells.len() == size
            && excluders.iter().all(|it| it.digits.len() <= size))
    };
    let rule = match evidence {
        E::Rectangle { avoidable, rule, .. } => Some((*avoidable, rule)),
        _ => None,
    };
    let is_hidden = matches!(rule, Some((_, RectangleRule::Hidden { .. })));
    Some(match id {
        "unique-missing-candidate" => matches!(evidence, E::LastCell { .. }),
        "xy-wing" => wing(2),
        "xyz-wing" => wing(3),
        "wxyz-wing" => matches!(evidence, E::BentSubset { cells, .. } if cells.len() == 4
            && cells.iter().fold(DigitSet::default(), |all, it| all | it.digits).len() == 4),
        "sue-de-coq" => matches!(evidence, E::SueDeCoq { crossing, parts } if crossing.len() > 1
            && parts.iter().all(|it| !it.cells.is_empty())),
        "remote-pair" => matches!(evidence, E::RemotePair { cells, .. } if cells.len() >= 4),
        "simple-coloring" => matches!(evidence, E::ColorTrap { .. } | E::ColorWrap { .. }),
        "multi-coloring" => matches!(evidence, E::MultiColorTrap { .. } | E::MultiColorWrap { .. }),
        "3d-medusa" => matches!(evidence, E::Medusa { .. }),
        "template" => matches!(evidence, E::Template { .. }),
        "unique-rectangle" => matches!(rule, Some((false, _))) && !is_hidden,
        "hidden-rectangle" => matches!(rule, Some((false, _))) && is_hidden,
        "avoidable-rectangle" => {
            matches!(
                rule,
                Some((true, RectangleRule::LoneCorner { .. } | RectangleRule::SharedExtra { .. }))
            )
        }
        "bug" => matches!(evidence, E::Bug { .. }),
        "bug-plus-n" => matches!(evidence, E::Grave { .. }),
        "unique-loop" => matches!(evidence, E::Loop { .. }),
        "aligned-pair-exclusion" => aligned(2),
        "aligned-triple-exclusion" => aligned(3),
        "direct-locked-candidates" | "direct-hidden-pair" | "direct-hidden-triple" => {
            let pattern = &id["direct-".len()..];
            matches!(evidence, E::Direct { after, .. }
                if subset(pattern, after).or_else(|| fish(pattern, after)) == Some(true))
        }
        _ => return None,
    })
}
