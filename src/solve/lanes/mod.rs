//! The 9×9 engine: each vector lane works on its own search node.
//!
//! All lanes are swept together. Then a lane whose node is dead or solved is freed, and one whose
//! node has settled splits: one child stays and the other goes on a shared stack. Free lanes are
//! refilled from that stack, or with new puzzles. So one loop serves a batch and a single puzzle.
//!
//! The order in which solutions turn up depends on the lane count and on the neighbouring puzzles.
//! Callers may use only what no order changes: a capped count, and a solution if it is the only one.

mod node;
mod simd;
mod split;
mod stack;
mod sweep;

use node::WORDS;
pub use simd::Backend;
use simd::{Kernel, LaneSet, MAX_LANES, Simd, Vector};
use stack::{Lanes, Stack};

use crate::grid::{Puzzle, ones};

/// What the search found for one puzzle.
#[derive(Clone)]
pub(super) struct Tally {
    /// The number of solutions, capped at the limit.
    pub(super) count: u64,
    /// The values of one of them, if there is any.
    pub(super) solution: [u8; 81],
}

/// Searches 9×9 puzzles, fewer than 2³², for up to `limit` solutions each. The limit is at least 1.
pub(super) fn search(backend: Backend, puzzles: &[&Puzzle], limit: u64) -> Vec<Tally> {
    let mut tallies = vec![Tally { count: 0, solution: [0; 81] }; puzzles.len()];
    backend.run(Search { puzzles, tallies: &mut tallies, limit, started: 0 });
    tallies
}

struct Search<'a> {
    puzzles: &'a [&'a Puzzle],
    tallies: &'a mut [Tally],
    limit: u64,
    /// How many puzzles have entered the stack.
    started: usize,
}

impl Kernel for Search<'_> {
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let every_lane: LaneSet = (1 << S::LANES) - 1;
        let mut stack = Stack::new();
        let mut nodes = Lanes { words: [simd.splat(0); WORDS], puzzles: simd.splat(0) };
        let mut busy: LaneSet = 0;
        loop {
            let free = every_lane & !busy;
            if stack.ready() < free.count_ones() as usize {
                self.restock(&mut stack, S::LANES);
            }
            if free != 0 {
                busy |= stack.pop(simd, &mut nodes, free);
            }
            if busy == 0 {
                return;
            }

            let swept = sweep::sweep(simd, &mut nodes.words);
            busy &= !swept.dead;
            let solved = busy & swept.settled & swept.filled;
            if solved != 0 {
                busy &= !(solved | self.record(simd, &nodes, solved, &mut stack));
            }
            let stuck = busy & swept.settled;
            if stuck != 0 {
                let words = split::split(simd, &mut nodes.words, simd.mask(stuck));
                stack.push(simd, &Lanes { words, puzzles: nodes.puzzles }, stuck);
            }
        }
    }
}

impl Search<'_> {
    /// Adds up to `count` nodes: spilled ones first, so that puzzles finish before others start.
    #[inline(always)]
    fn restock(&mut self, stack: &mut Stack, count: usize) {
        let goal = stack.ready() + count;
        while stack.ready() < goal {
            if let Some((node, puzzle)) = stack.unspill() {
                if self.tallies[puzzle as usize].count < self.limit {
                    stack.push_one(&node, puzzle);
                }
            } else if let Some(puzzle) = self.puzzles.get(self.started) {
                stack.push_one(&node::encode(puzzle), self.started as u32);
                self.started += 1;
            } else {
                break;
            }
        }
    }

    /// Counts the solved lanes. Returns the lanes whose puzzle has thereby reached the limit.
    #[inline(always)]
    fn record<S: Simd>(
        &mut self,
        simd: S,
        nodes: &Lanes<S::Vector>,
        solved: LaneSet,
        stack: &mut Stack,
    ) -> LaneSet {
        let mut needless = 0;
        for lane in ones(solved.into()) {
            let puzzle = lane_of(nodes.puzzles, lane);
            let tally = &mut self.tallies[puzzle as usize];
            if tally.count == self.limit {
                continue;
            }
            if tally.count == 0 {
                let mut node = [0; WORDS];
                for (word, &vector) in node.iter_mut().zip(&nodes.words) {
                    *word = lane_of(vector, lane);
                }
                tally.solution = node::decode(&node);
            }
            tally.count += 1;
            if tally.count == self.limit {
                needless |= S::Vector::lanes(nodes.puzzles.equals(simd.splat(puzzle)));
                stack.discard(simd, puzzle);
            }
        }
        needless
    }
}

#[inline(always)]
fn lane_of(vector: impl Vector, lane: usize) -> u32 {
    let mut values = [0; MAX_LANES];
    vector.store(&mut values);
    values[lane]
}
