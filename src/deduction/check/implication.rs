//! An implication graph: a true node rules out its rivals, and a clause's last node is true.

use std::collections::HashSet;

use super::{Board, Flaw, Supposition, Truth};
use crate::deduction::Node;
use crate::grid::Candidate;

/// In each clause, at least one node is true.
#[derive(Default)]
pub(super) struct Clauses(Vec<Vec<Node>>);

impl Clauses {
    pub(super) fn add(&mut self, nodes: impl IntoIterator<Item = Node>) {
        self.0.push(nodes.into_iter().collect());
    }

    pub(super) fn add_truth(&mut self, truth: Truth) {
        self.add(truth.into_iter().map(Node::from));
    }

    /// Whether the supposition leads to a clause with no node left.
    pub(super) fn refutes(&self, supposition: Supposition, board: &Board) -> Result<bool, Flaw> {
        let mentioned = || self.0.iter().flatten().flat_map(Node::candidates);
        let size = mentioned().count();
        board.spend(8 * size)?;
        let mut possible: HashSet<Candidate> =
            mentioned().filter(|&it| supposition.allows(it, board)).collect();
        let mut unsettled: Vec<&[Node]> = self.0.iter().map(Vec::as_slice).collect();
        loop {
            board.spend(size.max(8 * unsettled.len()))?;
            let is_possible = |node: &&Node| node.candidates().any(|it| possible.contains(&it));
            let left = unsettled.iter().map(|clause| clause.iter().filter(is_possible));
            let mut states = left.map(|mut nodes| (nodes.next(), nodes.next())).enumerate();
            match states.find(|(_, (_, second))| second.is_none()) {
                None => return Ok(false),
                Some((_, (None, _))) => return Ok(true),
                Some((at, (Some(forced), _))) => {
                    board.spend(possible.len() * forced.cells.len())?;
                    possible
                        .retain(|&it| !forced.candidates().all(|own| board.are_rivals(own, it)));
                    unsettled.remove(at);
                }
            }
        }
    }
}
