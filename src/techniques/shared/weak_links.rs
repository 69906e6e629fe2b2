//! The nodes of one kind of chain, numbered anew so that a pass over the weak links has no gaps.
//!
//! Candidates are rivals through their constraints, and need no list. Only the weak links of groups
//! and of a variant's rules are listed.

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

/// A node's new number. The groups come first, then the candidates with a strong link, then the rest.
#[derive(Clone, Copy)]
pub(super) struct Row(u32);

impl Row {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct WeakLinks {
    /// For each node.
    rows: Vec<Row>,
    group_count: usize,
    bonded_count: usize,
    /// For each candidate, in the order of their rows.
    constraints: Vec<[ConstraintId; 4]>,
    /// The rows of the bonds' nodes, one bond after another.
    pub(super) bonded_rows: Vec<Row>,
    /// The listed weak links, and those of them whose ends both have a strong link.
    listed: Vec<[Row; 2]>,
    listed_among_bonded: Vec<[Row; 2]>,
}

impl WeakLinks {
    pub(super) fn new(
        graph: &LinkGraph,
        group_count: usize,
        bonded_nodes: &[NodeId],
        listed: &[[NodeId; 2]],
    ) -> Self {
        let candidate_count = graph.candidate_ids().len();
        let mut is_bonded = vec![false; candidate_count + group_count];
        bonded_nodes.iter().for_each(|node| is_bonded[node.index()] = true);
        let is_bonded = &is_bonded[..candidate_count];
        let bonded_candidates: usize = is_bonded.iter().map(|&it| usize::from(it)).sum();
        let mut rows = vec![Row(0); candidate_count + group_count];
        let mut constraints = vec![[ConstraintId::default(); 4]; candidate_count];
        let (mut next_bonded, mut next_other) = (0, bonded_candidates);
        for ((id, &is_bonded), row) in graph.candidate_ids().zip(is_bonded).zip(&mut rows) {
            let at = std::hint::select_unpredictable(is_bonded, next_bonded, next_other);
            (*row, constraints[at]) = (Row((group_count + at) as u32), *graph.constraints_of(id));
            next_bonded += usize::from(is_bonded);
            next_other += usize::from(!is_bonded);
        }
        (0..).zip(&mut rows[candidate_count..]).for_each(|(at, row)| *row = Row(at));
        let bonded_count = group_count + bonded_candidates;
        let listed: Vec<_> = listed.iter().map(|ends| ends.map(|it| rows[it.index()])).collect();
        let are_bonded = |[a, b]: [Row; 2]| a.index().max(b.index()) < bonded_count;
        Self {
            bonded_rows: bonded_nodes.iter().map(|node| rows[node.index()]).collect(),
            listed_among_bonded: filter_without_branches(listed.iter().copied(), are_bonded),
            listed,
            rows,
            group_count,
            bonded_count,
            constraints,
        }
    }

    pub(super) fn row(&self, node: NodeId) -> Row {
        self.rows[node.index()]
    }

    /// The sources have the first so many rows.
    pub(super) fn count(&self, sources: Sources) -> usize {
        if sources == Sources::All { self.rows.len() } else { self.bonded_count }
    }

    /// The rows of the candidates among the sources, and the constraints of each.
    pub(super) fn candidates(&self, sources: Sources) -> (Range<usize>, &[[ConstraintId; 4]]) {
        let rows = self.group_count..self.count(sources);
        (rows.clone(), &self.constraints[..rows.len()])
    }

    /// The listed weak links between sources.
    pub(super) fn listed(&self, sources: Sources) -> &[[Row; 2]] {
        if sources == Sources::All { &self.listed } else { &self.listed_among_bonded }
    }
}
