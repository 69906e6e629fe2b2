//! One branch of a forcing proof: which links a reader needs, and the words for each.

use super::phrases::{Speller, all_of, one_of};
use crate::deduction::{Evidence, Link, TridagonRule};
use crate::grid::{Candidate, Constraint, Grid};

/// Links that are told in one sentence, as one pattern, clue or chain rules them all out.
pub(super) struct Told {
    /// In their branch.
    pub(super) positions: Vec<usize>,
}

impl Told {
    /// "r1c2 is 5", "r1c2 and r1c3 are not 4".
    pub(super) fn claim(&self, links: &[Link], spell: Speller) -> String {
        let first = &links[self.positions[0]];
        if let Some(placed) = placed_by(first).or(first.holds.then_some(first.candidate)) {
            return spell.statement(placed, true);
        }
        let mut denied: Vec<_> = self.positions.iter().map(|&at| links[at].candidate).collect();
        denied.sort_unstable();
        denied.dedup();
        spell.denials(&denied).join("; ")
    }
}

/// A player follows placements and sees what they rule out. So of the false links, only those of
/// a pattern, a chain or a variant's rule are told.
pub(super) fn told_in(links: &[Link]) -> Vec<Told> {
    let (mut told, mut placed) = (Vec::<Told>::new(), Vec::<Candidate>::new());
    for (at, link) in links.iter().enumerate().skip(1) {
        if let Some(proof) = &link.by {
            if placed.iter().any(|&it| it.cell == link.candidate.cell && it != link.candidate) {
                continue;
            }
            let count = told.len();
            // It may join an earlier sentence only if all that it rests on was known by then.
            let joins = |(index, earlier): &(usize, &mut Told)| {
                let first = earlier.positions[0];
                (index + 1 == count || link.because.iter().all(|&it| it < first))
                    && links[first].by.as_ref().is_some_and(|it| is_same_proof(it, proof))
                    && placed_by(&links[first]) == placed_by(link)
            };
            match told.iter_mut().enumerate().rfind(joins) {
                Some((_, earlier)) => earlier.positions.push(at),
                None => told.push(Told { positions: vec![at] }),
            }
            placed.extend(placed_by(link));
            continue;
        }
        let has_other_digit =
            |&premise: &usize| links[premise].candidate.digit != link.candidate.digit;
        let is_told = match link.holds {
            true => !placed.contains(&link.candidate),
            false => link.within.is_none() && link.because.iter().any(has_other_digit),
        };
        if is_told {
            told.push(Told { positions: vec![at] });
        }
    }
    told
}

/// A chain is the same from either end.
pub(super) fn is_same_proof(a: &Evidence, b: &Evidence) -> bool {
    let is_reversed = match (a, b) {
        (Evidence::Chain { links: a, closed }, Evidence::Chain { links: b, closed: also }) => {
            let backwards = b.iter().rev().map(|link| [&link.to, &link.from]);
            closed == also && a.iter().map(|link| [&link.from, &link.to]).eq(backwards)
        }
        _ => false,
    };
    is_reversed || a == b
}

/// What the link's inner proof places, if that is how it rules the link's candidate out.
fn placed_by(link: &Link) -> Option<Candidate> {
    let placed = match link.by.as_deref()? {
        Evidence::Chain { links, closed: false } => {
            let end = &links.last()?.to;
            end.candidates().next().filter(|_| links[0].from == *end && end.cells.len() == 1)
        }
        Evidence::Refutation { links, .. } | Evidence::Contradiction { links } => {
            links.first().filter(|it| !it.holds).map(|it| it.candidate)
        }
        proof @ (Evidence::Cases { .. } | Evidence::Dilemma { .. }) => {
            proof.branches().first()?.last().filter(|it| it.holds).map(|it| it.candidate)
        }
        _ => None,
    };
    placed.filter(|it| it.cell == link.candidate.cell || it.digit == link.candidate.digit)
}

/// "r1c2 with no candidate", "no place for 5 in row 1".
pub(super) fn emptied(constraint: Constraint, spell: Speller) -> String {
    match constraint {
        Constraint::Cell { cell } => format!("{cell} with no candidate"),
        Constraint::House { digit, .. } | Constraint::Region { digit, .. } => {
            format!("no place for {} in {}", spell.digit(digit), spell.place_of(constraint))
        }
    }
}

/// Why a link follows from its premises: "last place in row 1", "by the white dot". `None` if they
/// plainly rule it out.
pub(super) fn reason(link: &Link, branch: &[Link], spell: Speller) -> Option<String> {
    Some(match (link.by.as_deref(), link.within) {
        (Some(inner), _) if !inner.inner_branches().is_empty() => "by an inner chain".to_owned(),
        (Some(pattern), _) => format!("by {}", inner_pattern(pattern, spell)),
        (None, Some(_)) if !link.holds => return None,
        (None, Some(Constraint::Cell { .. })) => "last candidate".to_owned(),
        (None, Some(within)) => format!("last place in {}", spell.place_of(within)),
        (None, None) => {
            let premise = &branch[*link.because.first()?];
            format!("by {}", spell.rule_against(premise.candidate, link.candidate)?)
        }
    })
}

/// A pattern within a branch, in few words, since whoever reads this far knows why it works.
fn inner_pattern(evidence: &Evidence, spell: Speller) -> String {
    match evidence {
        Evidence::Fit(fit) => all_of(fit.clues.iter().map(|clue| spell.clue(clue))),
        Evidence::Confinement(own) if own.cover.is_empty() => {
            let (base, places) = (spell.regions(&own.base), one_of(&own.places));
            format!("the {} of {base}, which is in {places}", spell.digit(own.digit))
        }
        Evidence::NakedSubset { cells, digits, .. } if cells.len() == 2 => {
            format!("the naked pair {} in {}", spell.set(*digits), all_of(cells))
        }
        Evidence::HiddenSubset { house, cells, digits } if cells.len() == 2 => {
            let house = spell.house(*house);
            format!("the hidden pair {} of {house}, in {}", spell.set(*digits), all_of(cells))
        }
        Evidence::Fish { digit, base, cover, fins } if fins.is_empty() && base.len() <= 2 => {
            let (symbol, from, to) = (spell.digit(*digit), spell.houses(base), spell.houses(cover));
            match base.len() {
                1 => format!("the {symbol} of {from}, which is in {to}"),
                _ => format!("the X-Wing on {symbol} in {from}, within {to}"),
            }
        }
        // No technique puts another in a branch, though a trace may.
        _ => "a pattern in its evidence".to_owned(),
    }
}

/// For each branch of a forcing proof, its title and a sentence for each link, to show beside a
/// picture of that link. The last also says what the branch shows.
pub(crate) fn branches_in_words(
    evidence: &Evidence,
    branches: &[Vec<Link>],
    grid: &Grid,
) -> Vec<(String, Vec<String>)> {
    let spell = Speller { symbols: grid.symbols(), rules: grid.rules() };
    let ending = match evidence {
        Evidence::Refutation { empties, .. } => {
            format!(" That leaves {}, so the supposition is false.", emptied(*empties, spell))
        }
        Evidence::Contradiction { .. } => {
            " That contradicts an earlier link, so the supposition is false.".to_owned()
        }
        Evidence::Chain { closed: true, .. } => {
            " That closes a loop, so one end of each weak link is true.".to_owned()
        }
        Evidence::Chain { .. } => " So this is true, or else the supposition is false.".to_owned(),
        Evidence::Tridagon(own) if matches!(own.rule, TridagonRule::Refutation(_)) => {
            " That rules out every guardian, so the supposition is false.".to_owned()
        }
        _ if branches.len() > 1 => " Every branch ends in this.".to_owned(),
        _ => String::new(),
    };
    let mut told = Vec::new();
    for links in branches {
        let supposition = spell.statement(links[0].candidate, links[0].holds);
        let mut texts = vec![format!("Suppose that {supposition}.")];
        texts.extend(links[1..].iter().map(|link| link_in_words(link, links, spell)));
        texts[links.len() - 1] += &ending;
        told.push((format!("If {supposition}"), texts));
    }
    told
}

fn link_in_words(link: &Link, branch: &[Link], spell: Speller) -> String {
    let statement = |link: &Link| spell.statement(link.candidate, link.holds);
    let premises = all_of(link.because.iter().map(|&at| statement(&branch[at])));
    let opening =
        if premises.is_empty() { "In any case".to_owned() } else { format!("As {premises}") };
    let joint = if link.holds { ", its" } else { "," };
    let reason = reason(link, branch, spell).map(|it| format!("{joint} {it}")).unwrap_or_default();
    format!("{opening}, {}{reason}.", statement(link))
}
