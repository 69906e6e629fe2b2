//! The nodes that a search starts from, numbered anew so that a pass over their weak links has no gaps.
//!
//! Candidates are rivals through their constraints, and need no list. Only the weak links of groups
//! and of a variant's rules are listed.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::graph::{ConstraintId, LinkGraph, NodeId};
use crate::cpu::filter_without_branches;

/// The nodes that a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) enum Sources {
    /// Those with a strong link, which are all that a chain passes.
    Bonded,
    /// Every candidate as well, as a case split may assume any.
    All,
}

/// A source's new number. The groups come first, then the candidates with a strong link, then the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Row(u32);

impl Row {
    const NONE: Self = Self(u32::MAX);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One node of one bond.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) row: Row,
    /// The position of the same node's entry before this one.
    earlier: u32,
}

const NO_ENTRY: u32 = u32::MAX;

pub(super) struct WeakLinks {
    /// For each node.
    rows: Vec<Row>,
    /// For each row that has a strong link, the position of its last entry.
    last_entries: Vec<u32>,
    /// For each row, its node, and that node's constraints if it is a candidate.
    pub(super) sources: Vec<(NodeId, [ConstraintId; 4])>,
    group_count: usize,
    bonded_count: usize,
    /// One bond after another.
    pub(super) entries: Vec<Entry>,
    /// The listed weak links between sources, of which one at least has a strong link.
    pub(super) listed: Vec<[Row; 2]>,
}

impl WeakLinks {
    pub(super) fn new(
        graph: &LinkGraph,
        group_count: usize,
        bonded_nodes: &[NodeId],
        listed: &[[NodeId; 2]],
        wanted: Sources,
    ) -> Self {
        let candidate_count = graph.candidate_ids().len();
        let mut rows = vec![Row::NONE; candidate_count + group_count];
        let most =
            if wanted == Sources::All { rows.len() } else { bonded_nodes.len().min(rows.len()) };
        let mut sources = vec![(NodeId::from_index(0), Default::default()); most + 1];
        let (nodes, by_row, mut count) = (&mut rows[..], &mut sources[..], 0);
        // Each node is written to the next row, which is kept only if the node had none.
        let mut add = |node: NodeId, row: &mut Row| {
            let is_new = *row == Row::NONE;
            (by_row[count].0, *row) = (node, select_unpredictable(is_new, Row(count as u32), *row));
            count += usize::from(is_new);
            count
        };
        let mut bonded_count = 0;
        for (index, row) in nodes.iter_mut().enumerate().skip(candidate_count) {
            bonded_count = add(NodeId::from_index(index), row);
        }
        for &node in bonded_nodes {
            bonded_count = add(node, &mut nodes[node.index()]);
        }
        if wanted == Sources::All {
            graph.candidate_ids().zip(nodes).for_each(|(node, row)| _ = add(node, row));
        }
        sources.truncate(count);
        for (node, constraints) in &mut sources[group_count..] {
            *constraints = *graph.constraints_of(*node);
        }
        let mut last_entries = vec![NO_ENTRY; bonded_count];
        let entry = |(at, node): (u32, &NodeId)| {
            let row = rows[node.index()];
            Entry { row, earlier: std::mem::replace(&mut last_entries[row.index()], at) }
        };
        let entries = (0..bonded_nodes.len() as u32).zip(bonded_nodes).map(entry).collect();
        let is_crossed = |[a, b]: [Row; 2]| {
            (a != Row::NONE) & (b != Row::NONE) & (a.index().min(b.index()) < bonded_count)
        };
        let ends = listed.iter().map(|&[a, b]| [rows[a.index()], rows[b.index()]]);
        let listed = filter_without_branches(ends, is_crossed);
        Self { rows, last_entries, sources, group_count, bonded_count, entries, listed }
    }

    /// The node must be a source.
    pub(super) fn row(&self, node: NodeId) -> Row {
        self.rows[node.index()]
    }

    /// The rows of the candidates that have a strong link. The groups are before them.
    pub(super) fn bonded_candidates(&self) -> Range<usize> {
        self.group_count..self.bonded_count
    }

    /// The positions of a node's entries, last first.
    pub(super) fn entries_of(&self, node: NodeId) -> impl Iterator<Item = usize> {
        let position = |at: u32| (at != NO_ENTRY).then_some(at as usize);
        let earlier = move |&at: &usize| position(self.entries[at].earlier);
        std::iter::successors(
            self.last_entries.get(self.row(node).index()).and_then(|&at| position(at)),
            earlier,
        )
    }
}
