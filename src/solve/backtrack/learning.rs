//! Asks clause learning whether a board has a solution.
//!
//! Backtracking can refute the same few cells over and over under guesses that have nothing to do
//! with them. A solver that learns from each conflict does it once.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::board::Board;
use crate::grid::Candidate;
use crate::solve::{Deadline, TimedOut};

/// A larger formula would take hundreds of megabytes.
const MAX_CLAUSES: usize = 4_000_000;

/// Whether the board's formula is small enough to build.
pub(super) fn is_affordable(board: &Board) -> bool {
    board.open_constraints().map(|options| options.count().pow(2) / 2).sum::<usize>() <= MAX_CLAUSES
}

/// The entries that fill the board's empty cells in one of its solutions, if it has any. The same
/// board always gives the same entries.
pub(super) fn witness(
    board: &Board,
    deadline: Deadline,
) -> Result<Option<Vec<Candidate>>, TimedOut> {
    let mut solver = BasicSolver::default();
    solver.cb_mut().set_stop(move || deadline.check().is_err());
    let mut candidates: Vec<Candidate> = board.open_constraints().flatten().collect();
    candidates.sort_unstable();
    candidates.dedup();
    let literals: Vec<Lit> =
        candidates.iter().map(|_| Lit::new(solver.new_var_default(), true)).collect();

    let mut clause = Vec::new();
    let mut require_one_of = |any: &[Lit]| {
        any.clone_into(&mut clause);
        solver.add_clause_reuse(&mut clause);
    };
    for options in board.open_constraints() {
        deadline.check()?;
        let options: Vec<Lit> =
            options.map(|it| literals[candidates.partition_point(|&other| other < it)]).collect();
        require_one_of(&options);
        for (index, &first) in options.iter().enumerate() {
            options[..index].iter().for_each(|&second| require_one_of(&[!first, !second]));
        }
    }

    let answer = solver.solve_limited(&[]);
    if answer == lbool::UNDEF {
        return Err(TimedOut);
    }
    let chosen =
        candidates.into_iter().zip(literals).filter(|&(_, it)| solver.value_lit(it) == lbool::TRUE);
    Ok((answer == lbool::TRUE).then(|| chosen.map(|(candidate, _)| candidate).collect()))
}
