//! What the two searches for chains from each option of a constraint share: their goals and sizes.

use super::graph::{LinkGraph, NodeId};
use crate::cpu::filter_without_branches;

/// The denial of every candidate, and then the placements that a chain could end in.
pub(in crate::techniques) fn goals(graph: &LinkGraph) -> Vec<(NodeId, bool)> {
    let mut goals = Vec::with_capacity(2 * graph.candidate_ids().len());
    goals.extend(graph.candidate_ids().map(|it| (it, false)));
    // Only a strong link, or having no alternative, can make a candidate true.
    let placements = graph.candidate_ids().map(|it| (it, true));
    goals.extend(filter_without_branches(placements, |(it, _)| graph.is_decisive(it)));
    goals
}

/// The links of a branch with so many strong ones.
pub(in crate::techniques) fn branch_size(strong_links: usize, holds: bool) -> usize {
    2 * strong_links + if holds { 1 } else { 2 }
}
