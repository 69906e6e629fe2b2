//! Effort: how long people take, predicted by simulated players.
//!
//! Writing a digit takes a moment, and finding it takes the time. So a player pays for each round
//! of searching, by the number of empty cells to search and by what is being searched for. The
//! fewer moves are open at once, the more rounds a puzzle takes. The players know only singles;
//! when none is left, they take the rater's next steps.

mod by_cell;
mod crowd;
mod rivals;
mod start;

use smallvec::SmallVec;

use crate::cpu::with_wide_vectors;
use crate::deduction::Step;
use crate::grid::{Candidate, CandidateGrid, Grid};
use crate::techniques::Level;
use crowd::{Crowd, PLAYERS};
use start::{Opening, Start};

/// A point of effort is the search of this many cells for hidden singles.
const CELLS_PER_POINT: u64 = 20;

/// What it costs to search a cell for a naked single, where a hidden one costs 1.
const NAKED_SINGLE_PRICE: u64 = 3;

/// The same for the techniques of a level. Each level doubles it.
fn price(level: Level) -> u64 {
    NAKED_SINGLE_PRICE << level as u32
}

/// What effort needs to know of the rater's way through a puzzle.
#[derive(Clone, Debug)]
pub(super) struct Route {
    opening: Opening,
    /// The players know only a variant's houses, so they may need its singles too.
    keeps_singles: bool,
    /// The steps that are not singles, in order.
    advances: Vec<Advance>,
}

#[derive(Clone, Debug)]
struct Advance {
    level: Level,
    /// Each candidate that it decides, with whether it is true.
    conclusions: SmallVec<[(Candidate, bool); 8]>,
}

impl Route {
    pub(super) fn starting_at(grid: &CandidateGrid) -> Self {
        let keeps_singles = grid.grid().rules().is_some();
        Self { opening: Opening::of(grid), keeps_singles, advances: Vec::new() }
    }

    pub(super) fn record(&mut self, step: &Step, level: Level) {
        if !step.is_single() || self.keeps_singles {
            self.advances.push(Advance { level, conclusions: step.conclusions().collect() });
        }
    }

    /// The mean cost to a player, to one decimal. The route must have led to this solution.
    pub(super) fn effort(&self, solution: &Grid) -> f64 {
        let start = Start::new(&self.opening, solution);
        let cost = match start.cell_count() {
            ..=64 => self.total_cost::<64>(&start),
            65..=256 => self.total_cost::<256>(&start),
            _ => self.total_cost::<640>(&start),
        };
        let point = CELLS_PER_POINT * PLAYERS;
        ((10 * cost + point / 2) / point) as f64 / 10.0
    }

    /// Each size has a frame of its own, so that a small grid does not pay for a large one's.
    #[inline(never)]
    fn total_cost<const CELLS: usize>(&self, start: &Start) -> u64 {
        with_wide_vectors(
            #[inline(always)]
            || self.play(Crowd::<CELLS>::new(start).take_places()),
        )
    }

    #[inline(always)]
    fn play<const CELLS: usize>(&self, crowd: &mut Crowd<CELLS>) -> u64 {
        let mut advances = self.advances.iter();
        let mut cost = 0;
        while crowd.has_single() || crowd.empty_count() > 0 {
            if crowd.has_single() {
                let searched = crowd.play_round();
                cost += searched.for_hidden + searched.for_naked * NAKED_SINGLE_PRICE;
            } else {
                let searched = crowd.empty_count() as u64 * PLAYERS;
                let Some(level) = end_stall(crowd, &mut advances) else { break };
                cost += searched * price(level);
            }
        }
        cost
    }
}

/// Takes steps until a cell is filled or a single is open, and returns the hardest level among them.
///
/// Their number is not charged for, since it depends on which way round the grid lies. Nor is a
/// step that the players are already past, as happens when the rater tries singles late.
#[inline(always)]
fn end_stall<'a, const CELLS: usize>(
    crowd: &mut Crowd<CELLS>,
    advances: impl Iterator<Item = &'a Advance>,
) -> Option<Level> {
    let (empty_count, mut hardest) = (crowd.empty_count(), None);
    for advance in advances {
        if crowd.learn(&advance.conclusions) {
            hardest = hardest.max(Some(advance.level));
            if crowd.has_single() || crowd.empty_count() < empty_count {
                break;
            }
        }
    }
    hardest
}
