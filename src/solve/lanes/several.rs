//! The search for two solutions, for puzzles that most likely have many.

use super::alone::LoneLanes;
use super::node::{self, WORDS};
use super::simd::{Kernel, LaneSet, MAX_LANES, Simd};
use super::{Cut, Tally};
use crate::grid::{Puzzle, ones};

/// A puzzle that has taken more rounds is given up at its next dead end. The shared stack has the means
/// to time it, and lets it use all the lanes.
const MOST_ROUNDS: usize = 200;

pub(super) struct SecondSolution<'a> {
    pub(super) puzzles: &'a [&'a Puzzle],
    pub(super) tallies: &'a mut [Tally],
    /// It receives the positions of the puzzles that were given up.
    pub(super) unfinished: &'a mut Vec<usize>,
}

impl Kernel for SecondSolution<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (mut lanes, mut unstarted) = (LoneLanes::new(simd), self.puzzles.iter().enumerate());
        // For each lane: its puzzle, the round in which that began, and its first solution.
        let mut work = [(0, 0, [0; WORDS]); MAX_LANES];
        let (mut busy, mut free): (LaneSet, LaneSet) = (0, (1 << S::LANES) - 1);
        for round in 0.. {
            for (lane, (position, puzzle)) in ones(free.into()).zip(&mut unstarted) {
                lanes.start(lane, &node::encode(puzzle));
                (work[lane].0, work[lane].1) = (position, round);
                busy |= 1 << lane;
            }
            if busy == 0 {
                return;
            }
            let ended = lanes.round(busy);
            free = 0;
            for lane in ones(ended.lanes.into()) {
                let (position, first_round, first_solution) = &mut work[lane];
                let tally = &mut self.tallies[*position];
                if ended.solved >> lane & 1 == 1 {
                    tally.count += 1;
                    if tally.count == 1 {
                        *first_solution = lanes.node(lane);
                    }
                }
                if tally.count == 2 {
                    tally.cut = Some(Cut::AtCap);
                } else if round - *first_round > MOST_ROUNDS {
                    self.unfinished.push(*position);
                } else if lanes.backtrack(lane) {
                    continue;
                } else if tally.count == 1 {
                    tally.solution = node::decode(first_solution);
                }
                free |= 1 << lane;
            }
            busy &= !free;
        }
    }
}
