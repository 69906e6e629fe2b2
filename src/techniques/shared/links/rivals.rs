//! The weak links: which nodes cannot both be true.
//!
//! Two nodes are *rivals* if they are disjoint parts of one constraint. Cells that all see each other
//! share a house, so this misses no weak link of a classic puzzle. A variant's rules add more, between
//! single candidates.

use std::rc::Rc;

use super::{Links, Part};
use crate::cpu::retain_without_branches;
use crate::grid::{Candidate, Slot, SlotSet};
use crate::techniques::shared::graph::{CandidateSet, ConstraintId, NodeId, RUN_LENGTH};
use crate::techniques::shared::weak_links::{Sources, WeakLinks};

impl Links {
    pub(in crate::techniques::shared) fn weak_links(&self, sources: Sources) -> &Rc<WeakLinks> {
        self.weak_links[sources as usize].get_or_init(|| {
            let is_plain = self.groups.is_empty() && !self.graph.has_rules();
            let listed = if is_plain { Vec::new() } else { self.listed_rivals() };
            WeakLinks::new(&self.graph, self.groups.len(), &self.bonded_nodes, &listed, sources)
                .into()
        })
    }

    /// The weak links of the groups and of a variant's rules.
    fn listed_rivals(&self) -> Vec<[NodeId; 2]> {
        let mut all = Vec::with_capacity(16 * self.groups.len());
        for &Part { group, of, options: own, earlier, .. } in &self.parts {
            let options = self.graph.options(of);
            for option in (SlotSet::first(options.len()) - own).iter() {
                all.push(([group, options[option.index()]], true));
            }
            for other in self.parts_from(earlier) {
                all.push(([group, other.group], (other.options & own).is_empty()));
            }
        }
        for id in self.graph.candidate_ids().filter(|_| self.graph.has_rules()) {
            all.extend(self.rule_rivals(id).map(|it| ([id, it], id.index() < it.index())));
        }
        retain_without_branches(&mut all, |(_, is_wanted)| is_wanted);
        all.into_iter().map(|(ends, _)| ends).collect()
    }

    /// A candidate's rivals by a variant's rules. Where weak links keep to a digit, so do these.
    fn rule_rivals(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let digit = |id| self.graph.candidate(id).digit;
        let all = self.graph.rule_rivals(node).iter().copied();
        all.filter(move |&rival| self.has_weak_links_in_cells || digit(rival) == digit(node))
    }

    /// The node's rivals among a run of candidates.
    pub(in crate::techniques::shared) fn rivals_in(
        &self,
        run: usize,
        node: NodeId,
    ) -> CandidateSet {
        let (sets, mut rivals) = (self.graph.option_sets(run), CandidateSet::NONE);
        if sets.is_empty() {
            return rivals;
        }
        let is_in_run = |id: &NodeId| id.index() / RUN_LENGTH == run;
        match self.parts_of_group(node) {
            Some(parts) => {
                parts.iter().for_each(|part| rivals |= sets[part.of.index()]);
                let options = self.graph.options(parts[0].of);
                let own = parts[0].options.iter().map(|it| options[it.index()]);
                own.filter(is_in_run).for_each(|id| rivals.remove(id.index()));
            }
            None => {
                self.weak_constraints(node).iter().for_each(|id| rivals |= sets[id.index()]);
                self.rule_rivals(node).filter(is_in_run).for_each(|id| rivals.insert(id.index()));
                Some(node).filter(is_in_run).inspect(|own| rivals.remove(own.index()));
            }
        }
        rivals
    }

    /// The constraints in which a candidate has weak links.
    fn weak_constraints(&self, candidate: NodeId) -> &[ConstraintId] {
        &self.graph.constraints_of(candidate)[usize::from(!self.has_weak_links_in_cells)..]
    }

    /// The candidates come first. A group that shares two houses with the node comes twice.
    #[inline]
    pub(in crate::techniques::shared) fn each_rival(
        &self,
        node: NodeId,
        mut visit: impl FnMut(NodeId),
    ) {
        for run in 0..self.graph.run_count() {
            let own = self.rivals_in(run, node).iter();
            own.for_each(|at| visit(NodeId::from_index(run * RUN_LENGTH + at)));
        }
        let mut visit_groups_outside = |of, own: SlotSet| {
            let outside = self.parts_in(of).filter(|part| (part.options & own).is_empty());
            outside.for_each(|part| visit(part.group));
        };
        if let Some(parts) = self.parts_of_group(node) {
            parts.iter().for_each(|part| visit_groups_outside(part.of, part.options));
        } else if !self.groups.is_empty() {
            for &of in self.weak_constraints(node) {
                let before = self.graph.options(of).iter().filter(|it| it.index() < node.index());
                visit_groups_outside(of, SlotSet::of(Slot(before.count() as u8)));
            }
        }
    }

    pub(in crate::techniques) fn rivals(&self, node: NodeId) -> Vec<NodeId> {
        let mut rivals = Vec::with_capacity(32);
        self.each_rival(node, |rival| rivals.push(rival));
        rivals
    }

    /// The candidates that are false if either node is true.
    pub(in crate::techniques) fn common_rivals(&self, a: NodeId, b: NodeId) -> Vec<Candidate> {
        let in_run = |run| {
            let both = (self.rivals_in(run, a) & self.rivals_in(run, b)).iter();
            both.map(move |at| self.graph.candidate(NodeId::from_index(run * RUN_LENGTH + at)))
        };
        (0..self.graph.run_count()).flat_map(in_run).collect()
    }
}
