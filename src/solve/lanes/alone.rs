//! Lanes that each search a tree of their own, depth first.
//!
//! Where the first solution or two settle the matter, most second children are never needed. On the
//! shared stack, idle lanes would search them all the same.

use super::node::{Node, WORDS};
use super::simd::{LaneSet, MAX_LANES, Simd, Vector};
use super::stack::Lanes;
use super::{split, sweep};
use crate::grid::ones;

/// The second children of so many splits stay in their vectors. Taking one out costs far more than
/// keeping them all.
const RECENT: usize = u32::BITS as usize;

pub(super) struct LoneLanes<S: Simd> {
    simd: S,
    nodes: Lanes<S::Vector>,
    /// The nodes that enter at the next round, and their lanes.
    incoming: [[u32; MAX_LANES]; WORDS],
    entering: LaneSet,
    /// A ring, in which the last split is at `newest`.
    recent: Vec<Lanes<S::Vector>>,
    newest: usize,
    /// For each lane, a bit for each recent split whose second child still waits. The last is lowest.
    waiting: [u32; MAX_LANES],
    /// For each lane, those that wait from before that.
    older: [Vec<Node>; MAX_LANES],
}

/// The lanes whose nodes came to an end in a round, and those of them that are solutions.
pub(super) struct Ended {
    pub(super) lanes: LaneSet,
    pub(super) solved: LaneSet,
}

impl<S: Simd> LoneLanes<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let nodes = Lanes { words: [simd.splat(0); WORDS], puzzles: simd.splat(0) };
        let (incoming, entering, newest, waiting, older) = Default::default();
        Self {
            simd,
            nodes,
            incoming,
            entering,
            recent: vec![nodes; RECENT],
            newest,
            waiting,
            older,
        }
    }

    /// Gives a lane a new tree.
    #[inline(always)]
    pub(super) fn start(&mut self, lane: usize, root: &Node) {
        self.waiting[lane % MAX_LANES] = 0;
        self.older[lane % MAX_LANES].clear();
        self.enter(lane, root);
    }

    /// Gives a lane the next node of its tree, if there is one.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, lane: usize) -> bool {
        let waiting = &mut self.waiting[lane % MAX_LANES];
        let node = if *waiting != 0 {
            let age = waiting.trailing_zeros() as usize;
            *waiting &= *waiting - 1;
            self.recent[(self.newest + RECENT - age) % RECENT].node(lane)
        } else if let Some(node) = self.older[lane % MAX_LANES].pop() {
            node
        } else {
            return false;
        };
        self.enter(lane, &node);
        true
    }

    #[inline(always)]
    pub(super) fn node(&self, lane: usize) -> Node {
        self.nodes.node(lane)
    }

    #[inline(always)]
    fn enter(&mut self, lane: usize, node: &Node) {
        for (words, &word) in self.incoming.iter_mut().zip(node) {
            words[lane % MAX_LANES] = word;
        }
        self.entering |= 1 << lane;
    }

    /// Sweeps, and splits what has stalled in the `busy` lanes.
    #[inline(always)]
    pub(super) fn round(&mut self, busy: LaneSet) -> Ended {
        if self.entering != 0 {
            let mask = self.simd.mask(std::mem::take(&mut self.entering));
            for (word, words) in self.nodes.words.iter_mut().zip(&self.incoming) {
                *word = Vector::select(mask, self.simd.load(words), *word);
            }
        }
        let swept = sweep::propagate(self.simd, &mut self.nodes.words);
        let lanes = busy & (swept.dead | swept.filled);
        let stalled = busy & !lanes & swept.stalled;
        if stalled != 0 {
            self.newest = (self.newest + 1) % RECENT;
            let mut oldest: LaneSet = 0;
            for lane in 0..S::LANES {
                oldest |= self.waiting[lane] >> (RECENT - 1) << lane;
            }
            for lane in ones(oldest.into()) {
                self.older[lane % MAX_LANES].push(self.recent[self.newest].node(lane));
            }
            let parted;
            (self.recent[self.newest], parted) = split::split(self.simd, &mut self.nodes, stalled);
            for lane in 0..S::LANES {
                self.waiting[lane] = self.waiting[lane] << 1 | parted >> lane & 1;
            }
        }
        Ended { lanes, solved: lanes & !swept.dead }
    }
}
