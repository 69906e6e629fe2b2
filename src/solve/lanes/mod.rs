//! The 9×9 engine: each vector lane works on its own search node.
//!
//! ```text
//!   new puzzles ──► shared stack ──pop──► lanes ──sweep──┬─ dead: free the lane
//!                        ▲                  ▲            ├─ solved: count it, free the lane
//!                        │                  └────────────┼─ still making progress
//!                        └─── second child ─── split ◄───┴─ stalled: the first child stays
//! ```
//!
//! Lanes are filled from the stack first, so one loop serves a batch and a single puzzle. A batch whose
//! puzzles prove to have several solutions goes on in `several.rs`.
//!
//! The order in which solutions turn up depends on the lane count and on the neighbouring puzzles.
//! Callers may use only what no order changes: a capped count, and a solution if it is the only one.

mod alone;
mod marks;
mod meter;
mod node;
mod questions;
mod several;
mod simd;
mod split;
mod stack;
mod sweep;

pub(crate) use marks::Marks;
use meter::Meter;
use node::WORDS;
pub(crate) use questions::{Clues, Question, QuestionSource};
pub use simd::Backend;
use simd::{Kernel, LaneSet, Simd, Vector};
use stack::{Lanes, Stack};

use crate::grid::{Puzzle, ones};
use crate::limit::{Limit, Stopped};

/// What the search found for one puzzle.
#[derive(Clone)]
pub(super) struct Tally {
    /// The number of solutions, up to the cap.
    pub(super) count: u64,
    /// The values of one of them, if there is any.
    pub(super) solution: [u8; 81],
    /// Why the search left the puzzle before the end of its tree, if it did.
    pub(super) cut: Option<Cut>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    AtCap,
    Stopped(Stopped),
    /// Its tree is huge and holds few solutions, so it needs an engine that learns.
    Barren,
}

/// Searches 9×9 puzzles, fewer than 2³², for up to `cap` solutions each. The cap is at least 1.
pub(super) fn search(backend: Backend, puzzles: &[&Puzzle], cap: u64, limit: &Limit) -> Vec<Tally> {
    let mut tallies = vec![Tally { count: 0, solution: [0; 81], cut: None }; puzzles.len()];
    let mut started = 0;
    let count = |puzzles, tallies: &mut [Tally], started: &mut usize, may_leave| {
        let (capped, meter) = (0, Meter::new(limit));
        backend.run(SolutionCount { puzzles, tallies, cap, started, capped, may_leave, meter });
    };
    count(puzzles, &mut tallies[..], &mut started, cap == 2);
    if started < puzzles.len() {
        let (puzzles, tallies) = (&puzzles[started..], &mut tallies[started..]);
        let mut unfinished = Vec::new();
        backend.run(several::SecondSolution { puzzles, tallies, unfinished: &mut unfinished });
        for at in unfinished {
            tallies[at].count = 0;
            count(&puzzles[at..=at], &mut tallies[at..=at], &mut 0, false);
        }
    }
    tallies
}

pub(super) fn settle(backend: Backend, positions: &mut [Marks]) {
    backend.run(marks::Settle(positions));
}

/// Answers every question of each source.
pub(super) fn answer_questions(
    backend: Backend,
    sources: impl Iterator<Item = impl QuestionSource>,
) {
    backend.run(questions::QuestionLoop(sources));
}

struct SolutionCount<'a> {
    puzzles: &'a [&'a Puzzle],
    tallies: &'a mut [Tally],
    cap: u64,
    /// How many puzzles have entered the stack.
    started: &'a mut usize,
    /// How many of them have reached the cap, and whether to start no more once most have.
    capped: usize,
    may_leave: bool,
    meter: Meter<'a>,
}

/// The nodes in flight.
struct Frontier<S: Simd> {
    simd: S,
    nodes: Lanes<S::Vector>,
    busy: LaneSet,
    stack: Stack,
}

impl<S: Simd> Frontier<S> {
    #[inline(always)]
    fn puzzle_in(&self, lane: usize) -> u32 {
        self.nodes.puzzles.lane(lane)
    }

    #[inline(always)]
    fn discard(&mut self, puzzle: u32) {
        self.busy &= !S::Vector::lanes(self.nodes.puzzles.equals(self.simd.splat(puzzle)));
        self.stack.discard(self.simd, puzzle);
    }
}

impl Kernel for SolutionCount<'_> {
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let nodes = Lanes { words: [simd.splat(0); WORDS], puzzles: simd.splat(0) };
        let mut frontier = Frontier { simd, nodes, busy: 0, stack: Stack::new() };
        while self.fill_lanes(&mut frontier) {
            let swept = sweep::propagate(simd, &mut frontier.nodes.words);
            frontier.busy &= !swept.dead;
            self.count_solutions(&mut frontier, swept.filled);
            if self.meter.is_due() {
                self.cut_overspenders(&mut frontier);
            }
            let stalled = frontier.busy & swept.stalled;
            if stalled != 0 {
                let (others, parted) = split::split(simd, &mut frontier.nodes, stalled);
                frontier.stack.push(simd, &others, parted);
            }
        }
    }
}

impl SolutionCount<'_> {
    /// Returns whether any lane has work.
    #[inline(always)]
    fn fill_lanes<S: Simd>(&mut self, frontier: &mut Frontier<S>) -> bool {
        let free = !frontier.busy & ((1 << S::LANES) - 1);
        if frontier.stack.ready() < free.count_ones() as usize {
            self.restock(&mut frontier.stack, S::LANES);
        }
        if free != 0 && frontier.stack.ready() != 0 {
            frontier.busy |= frontier.stack.pop(frontier.simd, &mut frontier.nodes, free);
        }
        frontier.busy != 0
    }

    /// Tops the stack up to `goal` nodes: spilled ones first, so that few puzzles are open at a time.
    #[inline(always)]
    fn restock(&mut self, stack: &mut Stack, goal: usize) {
        while stack.ready() < goal {
            if let Some((node, puzzle)) = stack.unspill() {
                if self.tallies[puzzle as usize].cut.is_none() {
                    stack.push_one(&node, puzzle);
                }
            } else if let Some(puzzle) = self.puzzles.get(*self.started) {
                stack.push_one(&node::encode(puzzle), *self.started as u32);
                *self.started += 1;
            } else {
                break;
            }
        }
    }

    #[inline(always)]
    fn count_solutions<S: Simd>(&mut self, frontier: &mut Frontier<S>, filled: LaneSet) {
        while frontier.busy & filled != 0 {
            let lane = (frontier.busy & filled).trailing_zeros() as usize;
            frontier.busy &= !(1 << lane);
            let puzzle = frontier.puzzle_in(lane);
            let tally = &mut self.tallies[puzzle as usize];
            if tally.count == 0 {
                tally.solution = node::decode(&frontier.nodes.node(lane));
            }
            tally.count += 1;
            if tally.count == self.cap {
                tally.cut = Some(Cut::AtCap);
                frontier.discard(puzzle);
                self.capped += 1;
                let are_many_left = self.puzzles.len() >= *self.started + 4 * S::LANES;
                if self.may_leave && are_many_left && 2 * self.capped > *self.started {
                    self.puzzles = &self.puzzles[..*self.started];
                }
            }
        }
    }

    #[inline(always)]
    fn cut_overspenders<S: Simd>(&mut self, frontier: &mut Frontier<S>) {
        let share = self.meter.lap(frontier.busy.count_ones());
        for lane in ones(frontier.busy.into()) {
            let puzzle = frontier.puzzle_in(lane);
            let tally = &mut self.tallies[puzzle as usize];
            if tally.cut.is_none() {
                tally.cut = self.meter.charge(puzzle, share, tally.count);
                if tally.cut.is_some() {
                    frontier.discard(puzzle);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Candidate, Cell, Digit};
    use crate::solve::{Solver, Verdict};

    #[test]
    fn a_contradiction_that_splits_never_reach_is_handed_over() {
        let mut puzzle: Puzzle = format!("{:.>81}", "123456789").parse().unwrap();
        // Five cells of the first row are left four digits between them.
        for (column, digit) in
            [0, 1, 3, 4, 6].into_iter().flat_map(|it| (4..9).map(move |digit| (it, digit)))
        {
            puzzle.erase(Candidate::new(Cell::new(0, column), Digit::from_index(digit))).unwrap();
        }
        for backend in Backend::available() {
            assert!(search(backend, &[&puzzle], 2, &Limit::none())[0].cut == Some(Cut::Barren));
            assert_eq!(Solver::with_backend(backend).unwrap().solve(&puzzle), Verdict::NoSolution);
        }
    }
}
