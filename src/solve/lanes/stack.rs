//! The nodes that wait for a lane, shared by all lanes.

use super::node::{Node, WORDS};
use super::simd::{LaneSet, MAX_LANES, Simd, Vector};

/// The top of the stack stays in the first-level cache; deeper nodes spill to the heap.
const CAPACITY: usize = 128;

/// A node in each lane, with the number of the puzzle that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct Lanes<V> {
    pub(super) words: [V; WORDS],
    pub(super) puzzles: V,
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    pub(super) fn node(&self, lane: usize) -> Node {
        let mut node = [0; WORDS];
        for (word, vector) in node.iter_mut().zip(&self.words) {
            *word = vector.lane(lane);
        }
        node
    }
}

/// One array per word, so that a vector moves one word of many nodes. The last array has the
/// puzzle numbers. Each has room to write a whole vector at any length up to `CAPACITY`.
pub(super) struct Stack {
    arrays: [[u32; CAPACITY + MAX_LANES]; WORDS + 1],
    len: usize,
    spilled: Vec<(Node, u32)>,
}

impl Stack {
    pub(super) fn new() -> Self {
        Self { arrays: [[0; CAPACITY + MAX_LANES]; WORDS + 1], len: 0, spilled: Vec::new() }
    }

    /// The number of nodes that `pop` can deliver.
    pub(super) fn ready(&self) -> usize {
        self.len
    }

    /// Takes back the node that spilled last.
    pub(super) fn unspill(&mut self) -> Option<(Node, u32)> {
        self.spilled.pop()
    }

    /// Pushes one node. The stack must be nearly empty.
    #[inline(always)]
    pub(super) fn push_one(&mut self, node: &Node, puzzle: u32) {
        let top = self.len;
        for (array, &word) in self.arrays.iter_mut().zip(node) {
            array[top] = word;
        }
        self.arrays[WORDS][top] = puzzle;
        self.len += 1;
    }

    /// Pushes the nodes in some of the lanes.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, simd: S, nodes: &Lanes<S::Vector>, lanes: LaneSet) {
        if self.len > CAPACITY - S::LANES {
            self.spill();
        }
        let (top, order) = (self.len, simd.compression(lanes));
        for (array, word) in self.arrays.iter_mut().zip(&nodes.words) {
            word.permute(order).store(window_mut(array, top));
        }
        nodes.puzzles.permute(order).store(window_mut(&mut self.arrays[WORDS], top));
        self.len += lanes.count_ones() as usize;
    }

    /// Pops nodes into as many of the `free` lanes as it can, and returns those.
    #[inline(always)]
    pub(super) fn pop<S: Simd>(
        &mut self,
        simd: S,
        nodes: &mut Lanes<S::Vector>,
        free: LaneSet,
    ) -> LaneSet {
        let mut lanes = free;
        for _ in self.len..free.count_ones() as usize {
            lanes &= lanes - 1;
        }
        self.len -= lanes.count_ones() as usize;
        let (top, order, mask) = (self.len, simd.expansion(lanes), simd.mask(lanes));
        for (array, word) in self.arrays.iter().zip(&mut nodes.words) {
            *word = Vector::select(mask, simd.load(window(array, top)).permute(order), *word);
        }
        let puzzles = simd.load(window(&self.arrays[WORDS], top)).permute(order);
        nodes.puzzles = Vector::select(mask, puzzles, nodes.puzzles);
        lanes
    }

    /// Drops a puzzle's ready nodes. Those that spilled are for the caller of `unspill` to drop.
    #[inline(always)]
    pub(super) fn discard<S: Simd>(&mut self, simd: S, puzzle: u32) {
        let mut kept = 0;
        for start in (0..self.len).step_by(S::LANES) {
            let present: LaneSet = (1 << (self.len - start).min(S::LANES)) - 1;
            let puzzles = simd.load(window(&self.arrays[WORDS], start));
            let keep = present & !S::Vector::lanes(puzzles.equals(simd.splat(puzzle)));
            if keep != present || kept != start {
                let order = simd.compression(keep);
                // `kept <= start`, so the store reaches no node that is still to be read.
                for array in &mut self.arrays {
                    simd.load(window(array, start)).permute(order).store(window_mut(array, kept));
                }
            }
            kept += keep.count_ones() as usize;
        }
        self.len = kept;
    }

    #[cold]
    fn spill(&mut self) {
        let (count, arrays) = (CAPACITY / 2, &self.arrays);
        let node_at = |at| (std::array::from_fn(|word| arrays[word][at]), arrays[WORDS][at]);
        self.spilled.extend((0..count).map(node_at));
        for array in &mut self.arrays {
            array.copy_within(count..self.len, 0);
        }
        self.len -= count;
    }
}

#[inline(always)]
fn window(array: &[u32], start: usize) -> &[u32; MAX_LANES] {
    array[start..].first_chunk().expect("each array has a vector's room past the capacity")
}

#[inline(always)]
fn window_mut(array: &mut [u32], start: usize) -> &mut [u32; MAX_LANES] {
    array[start..].first_chunk_mut().expect("each array has a vector's room past the capacity")
}
