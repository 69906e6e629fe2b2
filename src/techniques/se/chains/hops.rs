//! The steps of a chain from one true node to the next, in the order in which they are tried.

use std::ops::Range;

use crate::techniques::shared::graph::{ConstraintId, NodeId};
use crate::techniques::shared::implications::{Implications, is_new_rival};
use crate::techniques::shared::links::Links;

/// Which links a search follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    /// Those of houses.
    Digit,
    /// All weak links, and the strong links of cells.
    Cells,
    Mixed,
}

/// A strong link, read from its false end.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub(super) off: NodeId,
    pub(super) on: NodeId,
    pub(super) within: ConstraintId,
}

pub(super) struct Hops<'a> {
    pub(super) pass: Pass,
    implications: &'a Implications,
    /// Four places for each candidate, of which `counts` are in use.
    leaving: Vec<[Hop; 4]>,
    counts: Vec<u8>,
    /// For each candidate that was asked for, its range in `onward`.
    ranges: Vec<Option<Range<u32>>>,
    onward: Vec<Hop>,
}

impl<'a> Hops<'a> {
    /// The strong links are those of the pass, in the order of their constraints.
    pub(super) fn new(pass: Pass, implications: &'a Implications, links: &Links) -> Self {
        let (count, any) = (implications.count(), NodeId::from_index(0));
        let unused = Hop { off: any, on: any, within: ConstraintId::default() };
        let mut hops = Self {
            pass,
            implications,
            leaving: vec![[unused; 4]; count],
            counts: vec![0; count],
            ranges: vec![None; count],
            onward: Vec::with_capacity(4 * count),
        };
        for (within, [a, b]) in links.pairs() {
            if hops.leaving(a).iter().all(|it| it.on != b) {
                for (off, on) in [(a, b), (b, a)] {
                    let count = &mut hops.counts[off.index()];
                    hops.leaving[off.index()][usize::from(*count)] = Hop { off, on, within };
                    *count += 1;
                }
            }
        }
        hops
    }

    /// Those from a false node.
    pub(super) fn leaving(&self, off: NodeId) -> &[Hop] {
        &self.leaving[off.index()][..self.counts[off.index()].into()]
    }

    /// Those from each rival of a true node.
    pub(super) fn after(&mut self, on: NodeId) -> &[Hop] {
        let Range { start, end } = *self.ranges[on.index()].get_or_insert_with(|| {
            let start = self.onward.len();
            let graph = &self.implications.graph;
            let constraints = graph.constraints_of(on).iter().enumerate();
            for (kind, &constraint) in constraints.skip(usize::from(self.pass == Pass::Digit)) {
                for &rival in graph.options(constraint) {
                    // Copying all four and dropping the unused takes no branch.
                    let count =
                        self.counts[rival.index()] * u8::from(is_new_rival(on, kind, rival, graph));
                    let end = self.onward.len() + usize::from(count);
                    self.onward.extend_from_slice(&self.leaving[rival.index()]);
                    self.onward.truncate(end);
                }
            }
            start as u32..self.onward.len() as u32
        });
        &self.onward[start as usize..end as usize]
    }
}
