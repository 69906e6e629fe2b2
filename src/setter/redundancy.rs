//! The clues and rules that a puzzle can do without.
//!
//! A puzzle that was unique with a clue can gain only solutions that have another digit in that cell.
//! So the clue is redundant if the puzzle has no solution once that digit is erased there instead.

use super::{Setter, SetterError, check_size, with_erasures};
use crate::generate::Symmetry;
use crate::grid::{Candidate, Cell, Grid, Puzzle};
use crate::limit::Stopped;
use crate::random::{Random, fingerprint};
use crate::rules::Rules;
use crate::solve::{LimitedSolver, Verdict};

impl Setter {
    /// Removes clues in a random order, until each of those left is needed. A variant's rules all stay.
    ///
    /// A clue goes only together with its images under the symmetry, which the result always has. It
    /// depends on the grid, the seed and the symmetry alone.
    ///
    /// # Errors
    ///
    /// If the grid is too large, does not have exactly one solution, or needs clues that break the
    /// symmetry; or if the limit stops it.
    pub fn minimize(
        &self,
        clues: &Grid,
        seed: u64,
        symmetry: Symmetry,
    ) -> Result<Grid, SetterError> {
        check_size(clues)?;
        let solver = self.solver_under(&self.limit.started());
        match solver.solve(&clues.clone().into())? {
            Verdict::Unique(_) => {}
            Verdict::NoSolution => return Err(SetterError::NoSolution),
            Verdict::Several => return Err(SetterError::SeveralSolutions),
        }
        let (whole, broken): (Vec<_>, Vec<_>) = (symmetry.orbits(clues.shape()).into_iter())
            .partition(|orbit| orbit.iter().all(|&cell| clues.get(cell).is_some()));
        let mut left =
            without(clues, &broken.concat(), &solver)?.ok_or(SetterError::Asymmetric(symmetry))?;
        // With one order for every grid, a batch would have its blanks in much the same cells.
        let mut random = Random::new(seed, fingerprint(&clues.to_string()));
        // A clue that is needed now is needed all the more once others are gone, so one pass is enough.
        for orbit in random.shuffled(whole.iter()) {
            left = without(&left, orbit, &solver)?.unwrap_or(left);
        }
        Ok(left)
    }
}

/// The grid with these cells blank, if it then still has just its one solution.
fn without(clues: &Grid, cells: &[Cell], solver: &LimitedSolver) -> Result<Option<Grid>, Stopped> {
    let mut left = clues.clone();
    for &cell in cells {
        let Some(digit) = left.get(cell) else { continue };
        if solver.count(&denying(&left.clone().into(), Candidate::new(cell, digit)), Some(1))? > 0 {
            return Ok(None);
        }
        left.put(cell, None);
    }
    Ok(Some(left))
}

/// The puzzle must have one solution, here and below.
pub(super) fn redundant_clues(
    puzzle: &Puzzle,
    solver: &LimitedSolver,
) -> Result<Vec<Cell>, Stopped> {
    let denials: Vec<Puzzle> = puzzle.grid().filled().map(|clue| denying(puzzle, clue)).collect();
    let mut redundant = Vec::new();
    for (clue, others) in puzzle.grid().filled().zip(solver.count_batch(&denials, Some(1))) {
        redundant.extend((others? == 0).then_some(clue.cell));
    }
    Ok(redundant)
}

pub(super) fn redundant_rules(
    puzzle: &Puzzle,
    rules: &Rules,
    solution: &Grid,
    solver: &LimitedSolver,
) -> Result<Vec<usize>, Stopped> {
    let mut redundant = Vec::new();
    for index in (0..rules.items().len()).filter(|&index| !rules.sets_regions(index)) {
        let grid = puzzle.grid().clone().under(rules.without(index));
        // Under a negative rule, the lack of a dot is a clue too, so the solution itself may be lost.
        let verdict = solver.solve(&with_erasures(grid, puzzle.exclusions()))?;
        if matches!(verdict, Verdict::Unique(other) if other == *solution) {
            redundant.push(index);
        }
    }
    Ok(redundant)
}

/// The puzzle with a clue's digit erased from its cell.
fn denying(puzzle: &Puzzle, clue: Candidate) -> Puzzle {
    let mut grid = puzzle.grid().clone();
    grid.put(clue.cell, None);
    with_erasures(grid, puzzle.exclusions().chain([clue]))
}
