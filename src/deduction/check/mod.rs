//! The independent checker. It shares no search with the techniques, not even their candidate grid,
//! and asks the solver only how many solutions there are.
//!
//! A step passes three tests. Its evidence describes the position truly (`claims`). It has the shape
//! that its technique declares (`shapes`). And the opposite of each conclusion is impossible, by
//! one of five proof forms: `cover`, `implication`, `enumeration`, `deadly` and, for a variant's rules,
//! `fillings`. It knows those rules by their naive tests alone.

mod board;
mod claims;
mod cover;
mod deadly;
mod enumeration;
mod fillings;
mod forcing;
mod implication;
mod shapes;

pub(crate) use board::Board;

use super::{ClaimedStep, ProofShape};
use crate::grid::Candidate;

/// Why a step is not accepted, as a clause for a sentence.
pub(crate) type Flaw = String;

/// `Err` with the formatted flaw, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($flaw:tt)+) => {
        match $condition {
            true => {}
            false => return Err(format!($($flaw)+)),
        }
    };
}
pub(crate) use require;

/// Checks a step, and then takes it on the board.
pub(crate) fn take_step(
    step: &ClaimedStep,
    shape: ProofShape,
    board: &mut Board,
) -> Result<(), Flaw> {
    let placed = step.placements.iter().map(|&it| Supposition::new(it, false));
    let denials: Vec<_> =
        placed.chain(step.eliminations.iter().map(|&it| Supposition::new(it, true))).collect();
    require!(!denials.is_empty(), "it concludes nothing");
    board.renew_budget();
    let argument = claims::argument(&step.evidence, board)?;
    require!(
        shapes::fits(shape, &step.evidence, board.grid()),
        "its evidence does not have the shape of that technique"
    );
    for denial in denials {
        board.spend(board.shape().size())?;
        let name = board.name(denial.candidate);
        require!(board.has(denial.candidate), "{name} is not a candidate at that point");
        let verdict = if denial.holds { "false" } else { "true" };
        require!(
            argument.refutes(denial, board)?,
            "the evidence does not show that {name} is {verdict}"
        );
    }
    apply(step, board)
}

/// Takes a step on trust.
pub(crate) fn apply(step: &ClaimedStep, board: &mut Board) -> Result<(), Flaw> {
    step.eliminations.iter().for_each(|&it| board.eliminate(it));
    step.placements.iter().try_for_each(|&it| board.place(it))
}

/// The opposite of a conclusion: that a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Supposition {
    candidate: Candidate,
    holds: bool,
}

impl Supposition {
    fn new(candidate: Candidate, holds: bool) -> Self {
        Self { candidate, holds }
    }

    fn opposite(self) -> Self {
        Self { holds: !self.holds, ..self }
    }

    /// Whether it leaves a candidate possible.
    fn allows(self, other: Candidate, board: &Board) -> bool {
        if self.holds { !board.are_rivals(self.candidate, other) } else { self.candidate != other }
    }
}

/// Candidates of which at least one is true.
type Truth = Vec<Candidate>;

/// What a step's evidence establishes about the position.
enum Argument {
    Cover(cover::Cover),
    Implication(implication::Clauses),
    Enumeration(enumeration::Enumeration),
    /// One for each case of a split that leaves none out.
    Enumerations(Vec<enumeration::Enumeration>),
    Fillings(fillings::Fillings),
    /// A forcing proof is written out in full, and refutes these alone.
    Refuted(Vec<Supposition>),
}

impl Argument {
    fn refutes(&self, supposition: Supposition, board: &Board) -> Result<bool, Flaw> {
        match self {
            Self::Cover(cover) => cover.refutes(supposition, board),
            Self::Implication(clauses) => clauses.refutes(supposition, board),
            Self::Enumeration(enumeration) => enumeration.refutes(supposition, board),
            Self::Enumerations(cases) => cases
                .iter()
                .try_fold(true, |so_far, case| Ok(so_far && case.refutes(supposition, board)?)),
            Self::Fillings(fillings) => fillings.refutes(supposition, board),
            Self::Refuted(all) => board.spend(all.len()).map(|()| all.contains(&supposition)),
        }
    }
}
