//! The position's strong and weak links, as a technique in another crate reads them.

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;

use super::Findings;
use super::shared::almost_locked::USUAL_MAX_CELLS;
use super::shared::graph::NodeId;
use super::shared::links::{self, Hop, Strong};
use crate::deduction::{LinkKind, Node, StrongLink};
use crate::grid::Candidate;

/// Some kinds of strong link in one position, and the weak links between their nodes. Two nodes are
/// *rivals*, or weakly linked, if they cannot both be true.
pub struct Links {
    shared: Rc<links::Links>,
    strong: Vec<StrongLink>,
    ids: HashMap<Node, NodeId>,
    /// For each node, the positions in `strong` of the links that start from it.
    leaving: Vec<Vec<usize>>,
}

impl Findings<'_> {
    /// The links that the built-in chains use, which are worked out once for each position. Sets
    /// have up to eight cells.
    pub fn links(&self, kinds: &[LinkKind]) -> Links {
        let (grid, wants) = (self.grid(), |kind| kinds.contains(&kind));
        let has_groups = wants(LinkKind::Grouped) || wants(LinkKind::BentSet);
        let has_sets = wants(LinkKind::Set) || wants(LinkKind::BentSet);
        let strong = if has_groups { Strong::Groups } else { Strong::Pairs };
        let shared = self.survey().links(grid, strong, has_sets.then_some(USUAL_MAX_CELLS));
        let graph = shared.graph();
        let mut links = Links {
            strong: Vec::new(),
            ids: graph.candidate_ids().map(|id| (graph.candidate(id).into(), id)).collect(),
            leaving: vec![Vec::new(); shared.node_count()],
            shared: Rc::clone(&shared),
        };
        let poller = self.limit().poller();
        for (bond, nodes) in shared.bonds().take_while(|_| poller.check().is_ok()) {
            let pairs = nodes.iter().flat_map(|&off| nodes.iter().map(move |&on| (off, on)));
            for (off, on) in pairs.filter(|(off, on)| off != on) {
                let link = shared.spell(Hop { bond, off, on }, grid);
                if wants(link.kind_in(grid.grid())) {
                    links.ids.insert(link.to.clone(), on);
                    links.leaving[off.index()].push(links.strong.len());
                    links.strong.push(link);
                }
            }
        }
        links
    }
}

impl Links {
    /// Every strong link, once in each direction.
    pub fn strong(&self) -> &[StrongLink] {
        &self.strong
    }

    /// The strong links that a chain can cross once this node is true: those that start from a rival.
    pub fn after(&self, node: &Node) -> impl Iterator<Item = &StrongLink> + use<'_> {
        let mut rivals = self.ids.get(node).map(|&id| self.shared.rivals(id)).unwrap_or_default();
        rivals.sort_unstable_by_key(|rival| rival.index());
        rivals.dedup();
        rivals
            .into_iter()
            .flat_map(|rival| &self.leaving[rival.index()])
            .map(|&at| &self.strong[at])
    }

    /// Whether the two cannot both be true. Each must be a candidate, or the end of a strong link.
    pub fn are_rivals(&self, a: &Node, b: &Node) -> bool {
        self.ids
            .get(a)
            .zip(self.ids.get(b))
            .is_some_and(|(&a, b)| self.shared.rivals(a).contains(b))
    }

    /// The candidates that are false if either node is true, row by row.
    pub fn common_rivals(&self, a: &Node, b: &Node) -> Vec<Candidate> {
        let both = self.ids.get(a).zip(self.ids.get(b));
        both.map(|(&a, &b)| self.shared.common_rivals(a, b)).unwrap_or_default()
    }
}

impl fmt::Debug for Links {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.strong).finish()
    }
}
