//! Where the smallest multiple forcing chain can be. The ordered search then looks at those few splits.

use crate::limit::{Limit, Stopped};
use crate::techniques::shared::case_splits::{branch_size, goals};
use crate::techniques::shared::graph::{ConstraintId, LinkGraph, NodeId};
use crate::techniques::shared::links::Links;
use crate::techniques::shared::reach::{Goals, MAX_GOALS, Reach};
use crate::techniques::shared::weak_links::Sources;

/// No chain is smaller than `size`, and none of that size splits another constraint. The ordered search
/// may still miss them, since it ends a branch at its first contradiction.
pub(super) struct Shortest {
    pub(super) size: usize,
    pub(super) splits: Vec<ConstraintId>,
}

impl Shortest {
    /// `None` if there is no chain at all.
    pub(super) fn find(links: &Links, limit: &Limit) -> Result<Option<Self>, Stopped> {
        let (graph, goals) = (links.graph(), goals(links.graph()));
        let mut shortest = Self { size: usize::MAX, splits: Vec::new() };
        let mut has_any_conclusion = false;
        for goals in goals.chunks(MAX_GOALS) {
            // What places a candidate denies its rivals, and the denials came first.
            if goals[0].1 && !has_any_conclusion {
                break;
            }
            let mut reach = Reach::new(links, Sources::All, goals);
            let mut known = vec![Goals::NONE; graph.constraint_ids().len()];
            loop {
                limit.check()?;
                let common = reach.common_goals();
                for (id, (&now, &before)) in graph.constraint_ids().zip(common.iter().zip(&known)) {
                    if now != before && is_split(id, graph) {
                        has_any_conclusion = true;
                        shortest.consider(id, now - before, goals, &reach, graph);
                    }
                }
                known = common;
                let least = branch_size(reach.depth() + 1, true) + branch_size(0, true);
                if least > shortest.size || !reach.deepen() {
                    break;
                }
            }
        }
        Ok(has_any_conclusion.then_some(shortest))
    }

    fn consider(
        &mut self,
        split: ConstraintId,
        reached: Goals,
        goals: &[(NodeId, bool)],
        reach: &Reach,
        graph: &LinkGraph,
    ) {
        let options = graph.options(split);
        for goal in reached.iter() {
            let holds = goals[goal].1;
            let others = (options.len() - 1) * branch_size(0, holds);
            if branch_size(reach.depth(), holds) + others > self.size {
                continue;
            }
            let distances = options.iter().filter_map(|&it| reach.distance(it, goal));
            let size = distances.map(|it| branch_size(it, holds)).sum();
            if size < self.size {
                (self.size, self.splits) = (size, Vec::new());
            }
            self.splits.extend((size == self.size).then_some(split));
        }
    }
}

/// Whether the search splits this constraint: its first option's cell must have three candidates.
fn is_split(id: ConstraintId, graph: &LinkGraph) -> bool {
    let &[first, _, ..] = graph.options(id) else { return false };
    graph.options(graph.constraints_of(first)[0]).len() >= 3
}
