//! What a player did that left a position without a solution.

use crate::grid::{Candidate, Puzzle, Symbols};
use crate::limit::{Limit, Stopped};
use crate::solve::Solver;

/// A reason why a position has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// This digit was entered, and does not belong there.
    Entered(Candidate),
    /// This candidate was erased, and is needed.
    Erased(Candidate),
    /// These two givens have the same digit, and see each other. Formats that cannot tell a player's
    /// entries from the givens have only this kind of mistake and the next.
    Clash([Candidate; 2]),
    /// The givens have no solution, but would have one without any one of these. If just one filled
    /// cell is wrong, it is among them; if several are, these may all be right.
    Filled(Vec<Candidate>),
}

impl Mistake {
    /// The mistake, for a player.
    pub fn text(&self, symbols: &Symbols) -> String {
        let name = |it: &Candidate| format!("the {} in {}", symbols.symbol(it.digit), it.cell);
        match self {
            Self::Entered(it) => format!("{} is wrong", name(it)),
            Self::Erased(it) => format!("{} should not have been erased", name(it)),
            Self::Clash([a, b]) => format!("{} clashes with {}", name(a), name(b)),
            Self::Filled(suspects) => {
                let names: Vec<String> = suspects.iter().map(name).collect();
                format!("if just one filled cell is wrong, it is {}", names.join(" or "))
            }
        }
    }

    /// The digits that it is about.
    pub fn candidates(&self) -> &[Candidate] {
        match self {
            Self::Entered(it) | Self::Erased(it) => std::slice::from_ref(it),
            Self::Clash(pair) => pair,
            Self::Filled(suspects) => suspects,
        }
    }
}

/// The position must have no solution. Its entries and then its erasures are redone one by one, and
/// those that would leave no solution are the mistakes. If the givens have one solution, these are
/// exactly the ones that differ from it.
pub(super) fn find(
    puzzle: &Puzzle,
    solver: &Solver,
    limit: &Limit,
) -> Result<Vec<Mistake>, Stopped> {
    let solver = solver.limited(limit.clone());
    let solve = |puzzle: &Puzzle| solver.solutions(puzzle).next().transpose();
    let mut kept = Puzzle::from(puzzle.givens());
    let Some(mut witness) = solve(&kept)? else { return wrong_givens(puzzle, solve) };
    let entries = puzzle.entries();
    let mut mistakes = Vec::new();
    for (candidate, is_entry) in
        entries.map(|it| (it, true)).chain(puzzle.exclusions().map(|it| (it, false)))
    {
        let mut next = kept.clone();
        let redone = if is_entry { next.place(candidate) } else { next.erase(candidate) };
        redone.expect("it comes from a puzzle of the same shape");
        if (witness.get(candidate.cell) == Some(candidate.digit)) == is_entry {
            kept = next;
        } else if let Some(other) = solve(&next)? {
            (kept, witness) = (next, other);
        } else {
            mistakes.push(if is_entry {
                Mistake::Entered(candidate)
            } else {
                Mistake::Erased(candidate)
            });
        }
    }
    // A wrong entry takes its digit from the cells that see it, and that is no further mistake.
    mistakes
        .retain(|it| !matches!(it, Mistake::Erased(erased) if puzzle.grid().rules_out(*erased)));
    Ok(mistakes)
}

/// The clashes, or else the suspects. Those take a search for each given, so not above 9×9.
fn wrong_givens<T>(
    puzzle: &Puzzle,
    solve: impl Fn(&Puzzle) -> Result<Option<T>, Stopped>,
) -> Result<Vec<Mistake>, Stopped> {
    let (givens, mut suspects) = (puzzle.givens(), Vec::new());
    let rival = |own: Candidate| {
        let peers = givens.peers(own.cell);
        let cell =
            peers.filter(|&peer| peer > own.cell && givens.get(peer) == Some(own.digit)).min()?;
        Some(Mistake::Clash([own, Candidate::new(cell, own.digit)]))
    };
    let clashes: Vec<Mistake> = givens.filled().filter_map(rival).collect();
    if !clashes.is_empty() {
        return Ok(clashes);
    }
    for given in givens.filled().filter(|_| !givens.shape().is_large()) {
        let mut rest = givens.clone();
        rest.put(given.cell, None);
        suspects.extend(solve(&rest.into())?.map(|_| given));
    }
    Ok(Vec::from_iter((!suspects.is_empty()).then_some(Mistake::Filled(suspects))))
}
