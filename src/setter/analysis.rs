//! The facts about one puzzle.

use super::{Conflict, Setter, candidates, conflict, redundancy, with_erasures};
use crate::generate::Symmetry;
use crate::grid::{Candidate, Cell, DigitSet, Grid, Puzzle};
use crate::limit::{Limit, Stopped};
use crate::rate::Status;
use crate::solve::Verdict;
use crate::solve::trials::{self, Singles};

/// The outcome of [`Setter::analyze`]. A fact is `None` if it does not apply, if the grid is too large
/// for it, or if the limit stopped the work before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// `Solved` for one solution, `NoSolution` or `SeveralSolutions`; or else how the work was stopped.
    pub status: Status,
    /// The number of filled cells.
    pub clues: usize,
    /// The first that their positions have of `Full`, `Rotate90`, `Rotate180`, `Mirror`, `Flip` and
    /// `Diagonal`.
    pub symmetry: Symmetry,
    /// The one solution.
    pub solution: Option<Grid>,
    /// The clues of which any one can go, and leave that solution the only one.
    pub redundant: Option<Vec<Cell>>,
    /// The same for a variant's rules, by their positions in [`Rules::iter`](crate::Rules::iter). A
    /// jigsaw's regions always stay.
    pub redundant_rules: Option<Vec<usize>>,
    /// 0 if naked and hidden singles solve it. Otherwise the least n at which trial and error does: a
    /// candidate is eliminated if assuming it leads to a contradiction at depth n − 1.
    ///
    /// This and the backdoor are for classic puzzles up to 9×9, whose filled cells alone have one solution.
    pub te_depth: Option<usize>,
    /// One of the smallest sets of the solution's digits with which singles finish.
    pub backdoor: Option<Vec<Candidate>>,
    /// With several solutions: each empty cell, with the digits that some solution gives it.
    pub true_candidates: Option<Vec<(Cell, DigitSet)>>,
    /// With none: why.
    pub conflict: Option<Conflict>,
}

impl Analysis {
    /// Whether no filled cell is [redundant](Self::redundant).
    pub fn is_minimal(&self) -> Option<bool> {
        self.redundant.as_ref().map(Vec::is_empty)
    }
}

impl Setter {
    /// The facts about a puzzle. Every filled cell counts as a clue, and erased candidates stay erased.
    ///
    /// Above [`MAX_SIZE`](Self::MAX_SIZE) it finds only the status, the clues, the symmetry, the
    /// solution, and a conflict between two clues.
    pub fn analyze(&self, puzzle: &Puzzle) -> Analysis {
        let mut analysis = Analysis {
            status: Status::Solved,
            clues: puzzle.grid().filled_count(),
            symmetry: Symmetry::of(puzzle.grid()),
            solution: None,
            redundant: None,
            redundant_rules: None,
            te_depth: None,
            backdoor: None,
            true_candidates: None,
            conflict: None,
        };
        let found = self.find_facts(&as_clues(puzzle), &mut analysis, &self.limit.started());
        Analysis { status: found.unwrap_or_else(Status::from), ..analysis }
    }

    fn find_facts(
        &self,
        puzzle: &Puzzle,
        facts: &mut Analysis,
        limit: &Limit,
    ) -> Result<Status, Stopped> {
        let (solver, grid) = (self.solver_under(limit), puzzle.grid());
        let is_searchable = grid.shape().size() <= Self::MAX_SIZE;
        let solution = match solver.solve(puzzle)? {
            Verdict::Unique(solution) => &*facts.solution.insert(solution),
            Verdict::NoSolution if is_searchable => {
                facts.conflict = Some(conflict::find(puzzle, &solver)?);
                return Ok(Status::NoSolution);
            }
            Verdict::NoSolution => {
                facts.conflict = conflict::clash(grid);
                return Ok(Status::NoSolution);
            }
            Verdict::Several => {
                let found = is_searchable.then(|| candidates::true_candidates(puzzle, &solver));
                facts.true_candidates = found.transpose()?;
                return Ok(Status::SeveralSolutions);
            }
        };
        if !is_searchable {
            return Ok(Status::Solved);
        }
        facts.redundant = Some(redundancy::redundant_clues(puzzle, &solver)?);
        if let Some(rules) = grid.rules() {
            facts.redundant_rules =
                Some(redundancy::redundant_rules(puzzle, rules, solution, &solver)?);
        } else if let Some(singles) = Singles::new(grid.shape())
            // A Sukaku may need so many cells that the search for the fewest would never end.
            && (puzzle.is_fresh() || solver.count(&grid.clone().into(), Some(2))? == 1)
        {
            let start = singles.start(puzzle);
            facts.te_depth = Some(trials::trial_and_error(&singles, &start, solution, limit)?);
            facts.backdoor = Some(trials::backdoor(&singles, &start, solution, limit)?);
        }
        Ok(Status::Solved)
    }
}

/// The position with its entries as clues. An erasure that only follows from a clue is left out, or it
/// would go on doing that clue's work once the clue is gone.
fn as_clues(position: &Puzzle) -> Puzzle {
    let grid = position.grid();
    with_erasures(grid.clone(), position.exclusions().filter(|&erased| !grid.rules_out(erased)))
}
