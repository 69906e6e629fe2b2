//! Deadly patterns. A puzzle with one solution cannot hold one, so one of its escapes is true.

use super::{Board, Flaw, Truth, require};
use crate::grid::{Candidate, Cell, DigitSet};

/// The candidates that keep a rectangle from holding only two digits, which could be swapped.
pub(super) fn rectangle_escapes(
    corners: [Cell; 4],
    digits: DigitSet,
    board: &Board,
) -> Result<Truth, Flaw> {
    let [a, b, c, d] = corners;
    let is_rectangle = (a.row(), c.row()) == (b.row(), d.row())
        && (a.column(), b.column()) == (c.column(), d.column())
        && a.row() != c.row()
        && a.column() != b.column();
    let [first, beside, below] = [a, b, c].map(|cell| board.shape().box_of(cell));
    require!(
        is_rectangle && (first == beside) != (first == below),
        "the corners are not a rectangle in two boxes"
    );
    require!(digits.len() == 2, "a rectangle has two digits");
    for corner in corners {
        require!(!board.is_given(corner), "the corner {corner} is a given");
        let fits = board.grid().get(corner).is_none_or(|digit| digits.contains(digit));
        require!(fits, "the corner {corner} holds another digit");
    }
    // The swap solves the starting position only if that allows both digits in every corner.
    let is_open = corners.iter().all(|&it| (digits - board.first_digits(it)).is_empty());
    require_one_solution(!is_open, board)?;
    let extras =
        |cell| (board.digits(cell) - digits).iter().map(move |it| Candidate::new(cell, it));
    Ok(corners.into_iter().flat_map(extras).collect())
}

/// If every constraint had two options, those that a solution leaves out would be a second.
pub(super) fn grave_escapes(extras: Truth, board: &Board) -> Result<Truth, Flaw> {
    for constraint in board.open_constraints() {
        let count = board.options(constraint)?.iter().filter(|it| !extras.contains(it)).count();
        require!(count == 2, "without the extra, not every cell and digit would have two options");
    }
    require_one_solution(false, board)?;
    Ok(extras)
}

fn require_one_solution(of_givens: bool, board: &Board) -> Result<(), Flaw> {
    require!(
        board.solution_count(false)? == 1,
        "it assumes one solution, which the position lacks"
    );
    require!(
        !of_givens || board.solution_count(true)? == 1,
        "it assumes that the givens alone have one solution, and they have several"
    );
    Ok(())
}
