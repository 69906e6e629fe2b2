//! Which candidates cannot be true together, by chains of so many strong links. The ordered search for
//! chains is slow, and this tells it where there are any.

use std::rc::Rc;

use crate::limit::{Limit, Stopped};
use crate::techniques::shared::graph::NodeId;
use crate::techniques::shared::links::Links;
use crate::techniques::shared::reach::{Goals, MAX_GOALS, Reach};
use crate::techniques::shared::weak_links::Sources;

/// Once k strong links are followed, it knows the refutations by k of them and the other conflicts by k − 1.
pub(super) struct Conflicts {
    /// One for each run of candidates, with those of the run that conflict with themselves.
    parts: Vec<(Reach, Goals)>,
}

impl Conflicts {
    pub(super) fn new(links: &Rc<Links>) -> Self {
        let part = |run| (Reach::new(links, Sources::Bonded, run), Goals::NONE);
        Self { parts: (0..links.graph().run_count()).map(part).collect() }
    }

    /// Follows one more strong link, which makes so many, and says whether anything new came of it.
    pub(super) fn deepen(
        &mut self,
        strong_links: usize,
        is_present: impl Fn(NodeId) -> bool,
        limit: &Limit,
    ) -> Result<bool, Stopped> {
        let mut has_grown = false;
        for (run, (reach, refuted)) in self.parts.iter_mut().enumerate() {
            limit.check()?;
            let (inevitable, has_news) = reach.inevitable(strong_links);
            has_grown |= has_news;
            for goal in (inevitable - *refuted).iter() {
                refuted.insert_if(goal, is_present(NodeId::from_index(run * MAX_GOALS + goal)));
            }
        }
        Ok(has_grown)
    }

    /// The candidates that conflict with themselves. Every chain or cycle of any use eliminates one.
    pub(super) fn refuted(&self) -> impl Iterator<Item = NodeId> {
        let runs = self.parts.iter().enumerate();
        runs.flat_map(|(run, (_, refuted))| refuted.iter().map(move |it| run * MAX_GOALS + it))
            .map(NodeId::from_index)
    }

    /// Whether it is one of those, by so many strong links at most.
    pub(super) fn is_refuted(&self, id: NodeId, strong_links: usize) -> bool {
        let (reach, refuted) = &self.parts[id.index() / MAX_GOALS];
        (*refuted & reach.known_inevitable(strong_links)).contains(id.index() % MAX_GOALS)
    }

    /// Whether the end of a strong link rules out a candidate.
    pub(super) fn rules_out(&self, end: NodeId, other: NodeId, strong_links: usize) -> bool {
        let (reach, _) = &self.parts[other.index() / MAX_GOALS];
        reach.goals(end, strong_links).contains(other.index() % MAX_GOALS)
    }

    /// The fewest strong links by which it does.
    pub(super) fn distance(&self, end: NodeId, other: NodeId) -> Option<usize> {
        self.parts[other.index() / MAX_GOALS].0.distance(end, other.index() % MAX_GOALS)
    }
}
