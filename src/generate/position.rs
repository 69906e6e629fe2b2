//! The position in which a puzzle first needs a technique.

use super::judge;
use crate::grid::{Candidate, CandidateGrid, Grid, Puzzle};
use crate::limit::{Limit, Stopped};
use crate::rate::Rater;

/// The givens must have one solution, and make the rater use the technique.
pub(super) fn before_first_use(
    id: &str,
    givens: &Grid,
    rater: &Rater,
    limit: &Limit,
) -> Result<Puzzle, Stopped> {
    let mut attempt = judge::start(rater, givens, limit);
    loop {
        let before = attempt.grid().clone();
        let trial = attempt.step(usize::MAX)?.expect("the judge has seen the technique used");
        if rater.order().trials[trial].definition.id == id {
            return Ok(position(givens, &before));
        }
    }
}

/// The givens, with the grid's other digits as entries and its eliminations as erasures.
fn position(givens: &Grid, reached: &CandidateGrid) -> Puzzle {
    let (mut position, filled) = (Puzzle::from(givens.clone()), reached.grid());
    for cell in givens.shape().cells().filter(|&cell| givens.get(cell).is_none()) {
        let all = givens.shape().digits().map(|digit| Candidate::new(cell, digit));
        let played = match filled.get(cell) {
            Some(digit) => position.place(Candidate::new(cell, digit)),
            None => all
                .filter(|&candidate| !reached.has(candidate) && !filled.rules_out(candidate))
                .try_for_each(|eliminated| position.erase(eliminated)),
        };
        played.expect("the cell and digit are the puzzle's");
    }
    position
}
