//! Emptying a full grid while its solution stays unique.

use tracing::info;

use super::{Digging, Generated, TRACE_TARGET};
use crate::grid::{Candidate, Grid, Puzzle};
use crate::random::Random;
use crate::solve::{OutOfBudget, Search, Solver};

/// A check above 9×9 may make this many guesses, divided by n³. Counting guesses, not time, keeps
/// the result the same on every machine.
const CHECK_BUDGET: u64 = 100_000_000;

pub(super) fn dig(
    solution: Grid,
    digging: Digging,
    solver: &Solver,
    random: &mut Random,
) -> Generated {
    let mut clues = solution.clone();
    let mut is_minimal = true;
    for clue in random.shuffled(solution.filled()) {
        clues.put(clue.cell, None);
        let needed = allows_another_digit(&clues, clue, &solution, solver);
        let removed = matches!(needed, Ok(false));
        let symbol = solution.symbols().symbol(clue.digit);
        info!(target: TRACE_TARGET, cell = %clue.cell, %symbol, removed, "removal");
        if !removed {
            clues.put(clue.cell, Some(clue.digit));
            // A clue that is needed now is needed all the more once others are gone.
            is_minimal &= needed.is_ok() && digging == Digging::Minimal;
            if digging == Digging::UntilFirstFailure {
                break;
            }
        }
    }
    Generated { puzzle: clues.into(), solution, is_minimal }
}

/// The puzzle was unique with `clue`, so any second solution has another digit in that cell.
fn allows_another_digit(
    clues: &Grid,
    clue: Candidate,
    solution: &Grid,
    solver: &Solver,
) -> Result<bool, OutOfBudget> {
    let mut puzzle = Puzzle::from(clues.clone());
    puzzle.erase(clue).expect("the clue comes from this grid");
    let shape = clues.shape();
    if !shape.is_large() {
        return Ok(solver.count(&puzzle, Some(1)) == 1);
    }
    // A second solution usually differs from the first in few cells.
    let budget = CHECK_BUDGET / (shape.size() as u64).pow(3);
    Ok(Search::guided(&puzzle, solution.clone()).first_within(budget)?.is_some())
}
