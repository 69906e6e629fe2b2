//! Implication graphs that are written out in full, where each link names its premises.

use super::{Board, Flaw, Supposition, require};
use crate::deduction::Link;
use crate::grid::Constraint;

/// The opposite of the statement in which every branch ends.
pub(super) fn cases(
    of: Constraint,
    branches: &[Vec<Link>],
    board: &Board,
) -> Result<Vec<Supposition>, Flaw> {
    for option in board.options(of)? {
        let assumes = |links: &Vec<Link>| links.first().is_some_and(|it| it.candidate == option);
        require!(branches.iter().any(assumes), "no branch assumes {}", board.name(option));
    }
    branches.iter().try_for_each(|links| replay(links, board))?;
    let ends = branches.iter().flat_map(|links| links.last());
    let denials: Vec<_> = ends.map(|end| Supposition::new(end.candidate, !end.holds)).collect();
    require!(denials.windows(2).all(|it| it[0] == it[1]), "the branches do not end alike");
    Ok(denials)
}

/// The assumption of links that leave a constraint with no option.
pub(super) fn refutation(
    links: &[Link],
    empties: Constraint,
    board: &Board,
) -> Result<Vec<Supposition>, Flaw> {
    replay(links, board)?;
    for option in board.options(empties)? {
        let is_denied = links.iter().any(|link| link.candidate == option && !link.holds);
        require!(is_denied, "no link rules out {}", board.name(option));
    }
    Ok(vec![Supposition::new(links[0].candidate, true)])
}

/// Checks that the first link assumes a candidate, and that each other follows from those it names.
fn replay(links: &[Link], board: &Board) -> Result<(), Flaw> {
    require!(links.first().is_some_and(|it| it.holds), "a branch must start from a true candidate");
    for (at, link) in links.iter().enumerate().skip(1) {
        let name = board.name(link.candidate);
        let premises: Option<Vec<&Link>> =
            link.because.iter().map(|&it| links[..at].get(it)).collect();
        let (Some(premises), Some(within)) = (premises, link.within) else {
            return Err(format!("the link on {name} lacks its reasons"));
        };
        let options = board.options(within)?;
        let is_premise =
            |option, holds| premises.iter().any(|it| (it.candidate, it.holds) == (option, holds));
        let mut others = options.iter().copied().filter(|&it| it != link.candidate);
        let follows = match link.holds {
            true => others.all(|it| is_premise(it, false)),
            false => others.any(|it| is_premise(it, true)),
        };
        require!(
            follows && options.contains(&link.candidate),
            "the link on {name} does not follow"
        );
    }
    Ok(())
}
