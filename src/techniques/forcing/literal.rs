//! Statements about the candidates of a link graph.

use std::ops::Not;

use crate::grid::Candidate;
use crate::techniques::shared::graph::{LinkGraph, NodeId};

/// The statement that a candidate is true, or that it is false. The largest grid has 2 × 25³ of
/// them, which 16 bits can number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    /// "It is true."
    pub(super) fn of(candidate: NodeId) -> Self {
        Self::from_index(2 * candidate.index())
    }

    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) fn count(graph: &LinkGraph) -> usize {
        2 * graph.candidate_ids().len()
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn holds(self) -> bool {
        self.0 & 1 == 0
    }

    pub(super) fn node(self) -> NodeId {
        NodeId::from_index(self.index() / 2)
    }

    /// Its candidate, and whether it says that this is true.
    pub(super) fn meaning(self, graph: &LinkGraph) -> (Candidate, bool) {
        (graph.candidate(self.node()), self.holds())
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
