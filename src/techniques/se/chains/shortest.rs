//! Where the smallest multiple forcing chain can be. The ordered search then looks at those few splits.

use std::rc::Rc;

use crate::limit::{Limit, Stopped};
use crate::techniques::shared::case_splits::{Conclusions, MostLinks, Proof, branch_size};
use crate::techniques::shared::graph::{ConstraintId, LinkGraph};
use crate::techniques::shared::links::Links;

/// No chain is smaller than `size`, and none of that size splits another constraint. The ordered search
/// may still miss them, since it ends a branch at its first contradiction.
pub(super) struct Shortest {
    pub(super) size: usize,
    pub(super) splits: Vec<ConstraintId>,
}

impl Shortest {
    /// `None` if there is no chain at all.
    pub(super) fn find(links: &Rc<Links>, limit: &Limit) -> Result<Option<Self>, Stopped> {
        let mut shortest = Self { size: usize::MAX, splits: Vec::new() };
        let mut has_any_proof = false;
        for mut search in Conclusions::new(links).searches() {
            // What places a candidate denies its rivals, and the denials came first.
            if !search.has_denials() && !has_any_proof {
                break;
            }
            loop {
                limit.check()?;
                has_any_proof |= search
                    .each_deepest(shortest.most(), |proof| shortest.add(proof, links.graph()));
                let least = branch_size(search.reach.depth() + 1, true) + branch_size(0, true);
                if least > shortest.size || !search.reach.deepen() {
                    break;
                }
            }
        }
        Ok(Some(shortest).filter(|it| !it.splits.is_empty()))
    }

    fn add(&mut self, Proof { split, links, .. }: Proof, graph: &LinkGraph) -> MostLinks {
        // The search splits a constraint only if its first option's cell has three candidates.
        if let &[first, _, ..] = graph.options(split)
            && graph.option_count(graph.constraints_of(first)[0]) >= 3
            && links <= self.size
        {
            if links < self.size {
                self.splits.clear();
            }
            self.size = links;
            self.splits.push(split);
        }
        self.most()
    }

    fn most(&self) -> MostLinks {
        MostLinks { denial: self.size, placement: self.size }
    }
}
