//! Cages that cover the grid and need no givens. Where a second solution differs, they are cut anew.

use super::Maker;
use super::board::Board;
use super::cages::{Cages, Style};
use super::sketch::Sketch;
use crate::generate::Generated;
use crate::generate::judge::Miss;
use crate::limit::Stopped;
use crate::solve::Sought;

/// So many cuts for each row are tried on one solution.
const CUTS: usize = 4;
/// Each search finds up to this many other solutions, which later cuts must rule out.
const RIVALS: usize = 8;
/// Cages that take more sweeps than this are beyond most people too.
const SWEEPS: u64 = 500;

pub(super) enum Cover {
    Done(Box<Generated>),
    /// The cages would do alone, but the targets ask for givens.
    WantsGivens,
    /// Some cages had one solution and were not too hard, but missed a target.
    Missed,
    /// All had several solutions or were too hard, which givens would mend.
    Short,
}

impl Maker<'_> {
    /// If the puzzle may need givens, the sketch gets the last cages as rules.
    pub(super) fn cover(&mut self, sketch: &mut Sketch, board: &Board) -> Result<Cover, Stopped> {
        let mut outcome = Cover::Short;
        let (solution, style) = (&sketch.solution, Style::of(self.level(), board.size));
        let (digits, random) = (solution.numbers(), &mut self.random);
        let mut cages = Cages::new(board, digits, &vec![false; digits.len()], style, random);
        let (mut nearest, mut rivals): (Option<(Miss, Cages)>, _) = (None, Vec::new());
        for _ in 0..CUTS * board.size {
            if !cages.mend(&rivals, random) {
                break;
            }
            let clues = cages.clues();
            let items = clues.iter().flat_map(|clue| &clue.items);
            let puzzle = self.setter.empty_grid(&mut sketch.rules.iter().chain(items));
            // Setting the search up costs more than a few solutions do.
            let (mut search, known) = (self.solver.variant_search(&puzzle), rivals.len());
            let mut sought = search.seek_other(&puzzle, solution, None, SWEEPS, self.limit)?;
            while let Sought::Found(rival) = &sought
                && rivals.len() < known + RIVALS
            {
                rivals.push(rival.clone());
                sought = search.seek_next(self.limit)?;
            }
            if rivals.len() > known {
                continue;
            } else if matches!(sought, Sought::Undecided) {
                break;
            } else if self.plan.fewest_clues > 0 {
                outcome = Cover::WantsGivens;
                break;
            }
            let miss = self.judge.map_or(Ok(None), |judge| judge.miss(&puzzle, self.limit))?;
            if matches!(miss, Some(Miss::TooEasy(_) | Miss::Unused(..))) {
                outcome = Cover::Missed;
            }
            match (miss, &nearest) {
                (None, _) => {
                    return Ok(Cover::Done(Box::new(Generated {
                        puzzle: puzzle.into(),
                        solution: solution.clone(),
                        is_minimal: true,
                        has_undecided_clues: false,
                    })));
                }
                (Some(miss), Some((least, best))) if miss > *least => cages = best.clone(),
                (Some(miss), _) => nearest = Some((miss, cages.clone())),
            }
            cages.recut(random.below(digits.len()), random);
        }
        sketch.rules.extend(cages.clues().into_iter().flat_map(|clue| clue.items));
        Ok(outcome)
    }
}
