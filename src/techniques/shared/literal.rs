//! Statements about the candidates of a link graph.

use std::ops::Not;

use super::graph::{LinkGraph, NodeId};
use crate::grid::Candidate;

/// The statement that a candidate is true, or that it is false. The largest grid has 2 × 25³ of
/// them, which 16 bits can number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) struct Literal(u16);

impl Literal {
    pub(in crate::techniques) fn new(candidate: NodeId, holds: bool) -> Self {
        Self::from_index(2 * candidate.index() + usize::from(!holds))
    }

    /// "It is true."
    pub(in crate::techniques) fn of(candidate: NodeId) -> Self {
        Self::new(candidate, true)
    }

    pub(in crate::techniques) fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(in crate::techniques) fn count(graph: &LinkGraph) -> usize {
        2 * graph.candidate_ids().len()
    }

    pub(in crate::techniques) fn index(self) -> usize {
        self.0.into()
    }

    pub(in crate::techniques) fn holds(self) -> bool {
        self.0 & 1 == 0
    }

    pub(in crate::techniques) fn node(self) -> NodeId {
        NodeId::from_index(self.index() / 2)
    }

    /// Its candidate, and whether it says that this is true.
    pub(in crate::techniques) fn meaning(self, graph: &LinkGraph) -> (Candidate, bool) {
        (graph.candidate(self.node()), self.holds())
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
