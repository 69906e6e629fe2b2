//! Chains from every option of a constraint to one conclusion, shallowest first.

use std::rc::Rc;

use super::graph::{ConstraintId, LinkGraph, NodeId};
use super::links::Links;
use super::reach::{Goals, MAX_GOALS, Reach};
use super::weak_links::Sources;
use crate::cpu::{filter_without_branches, with_wide_vectors};

/// The links of a branch with so many strong ones.
pub(in crate::techniques) fn branch_size(strong_links: usize, holds: bool) -> usize {
    2 * strong_links + if holds { 1 } else { 2 }
}

/// The conclusions that a chain could have: the denial of every candidate, and then some placements.
pub(in crate::techniques) struct Conclusions<'a> {
    links: &'a Rc<Links>,
    placements: Vec<NodeId>,
}

impl<'a> Conclusions<'a> {
    pub(in crate::techniques) fn new(links: &'a Rc<Links>) -> Self {
        // Only a strong link, or having no alternative, can make a candidate true.
        let graph = links.graph();
        let placements = filter_without_branches(graph.candidate_ids(), |id| graph.is_decisive(id));
        Self { links, placements }
    }

    /// A search for each run of them.
    pub(in crate::techniques) fn searches(&self) -> impl Iterator<Item = CaseSplits<'_>> {
        let denials = self.links.graph().candidate_ids().len();
        (0..(denials + self.placements.len()).div_ceil(MAX_GOALS)).map(move |run| {
            let first = run * MAX_GOALS;
            let first_placement = denials.saturating_sub(first).min(MAX_GOALS);
            let rest = &self.placements[first.saturating_sub(denials)..];
            let placements = &rest[..rest.len().min(MAX_GOALS - first_placement)];
            let mut reach = Reach::new(self.links, Sources::All, run);
            (first_placement..)
                .zip(placements)
                .for_each(|(goal, &node)| reach.add_goal(node, goal));
            let graph = self.links.graph();
            let known = vec![Goals::NONE; 2 * graph.constraint_ids().len()];
            CaseSplits { graph, reach, first, first_placement, placements, known }
        })
    }
}

/// The most links of a proof that is still of use, if it denies a candidate and if it places one.
#[derive(Clone, Copy)]
pub(in crate::techniques) struct MostLinks {
    pub(in crate::techniques) denial: usize,
    pub(in crate::techniques) placement: usize,
}

#[derive(Clone, Copy)]
pub(in crate::techniques) struct Proof {
    pub(in crate::techniques) split: ConstraintId,
    pub(in crate::techniques) goal: usize,
    pub(in crate::techniques) conclusion: (NodeId, bool),
    pub(in crate::techniques) links: usize,
}

pub(in crate::techniques) struct CaseSplits<'a> {
    graph: &'a LinkGraph,
    pub(in crate::techniques) reach: Reach,
    /// The candidate that goal 0 denies.
    first: usize,
    /// The goals from this one on are the placements.
    first_placement: usize,
    placements: &'a [NodeId],
    /// For each constraint, what follows from all its options; at the last even depth, and the last odd one.
    known: Vec<Goals>,
}

impl CaseSplits<'_> {
    pub(in crate::techniques) fn has_denials(&self) -> bool {
        self.first_placement > 0
    }

    /// Visits the proofs whose longest branch is as deep as the search has gone, by constraint and
    /// then by goal. It may leave out those that are longer than `visit` last asked for. Says whether
    /// there were any, short or not.
    pub(in crate::techniques) fn each_deepest(
        &mut self,
        most: MostLinks,
        visit: impl FnMut(Proof) -> MostLinks,
    ) -> bool {
        with_wide_vectors(
            #[inline(always)]
            || self.visit_news(most, visit),
        )
    }

    #[inline(always)]
    fn visit_news(
        &mut self,
        mut most: MostLinks,
        mut visit: impl FnMut(Proof) -> MostLinks,
    ) -> bool {
        let (count, parity) = (self.known.len() / 2, self.reach.depth() % 2);
        self.reach.common_goals(&mut self.known[parity * count..][..count]);
        let (now, before) = (&self.known[parity * count..], &self.known[(1 - parity) * count..]);
        let denials = Goals::below(self.first_placement);
        let mut has_any = false;
        for ((split, &now), &before) in self.graph.constraint_ids().zip(now).zip(before) {
            let news = now - before;
            if news.is_empty() || self.graph.option_count(split) == 0 {
                continue;
            }
            has_any = true;
            let least =
                2 * self.reach.depth() + self.graph.option_count(split) * branch_size(0, true);
            if least > most.denial.max(most.placement) {
                continue;
            }
            let options = self.graph.options(split);
            let short = self.within(most.denial, news & denials, false, options)
                | self.within(most.placement, news - denials, true, options);
            for goal in short.iter() {
                let conclusion = match goal.checked_sub(self.first_placement) {
                    Some(at) => (self.placements[at], true),
                    None => (NodeId::from_index(self.first + goal), false),
                };
                let distances = options.iter().filter_map(|&it| self.reach.distance(it, goal));
                let links = distances.map(|it| branch_size(it, conclusion.1)).sum();
                most = visit(Proof { split, goal, conclusion, links });
            }
        }
        has_any
    }

    /// Those of the goals, which the options have just reached, that may need no more than so many links.
    #[inline(always)]
    fn within(&self, most: usize, goals: Goals, holds: bool, options: &[NodeId]) -> Goals {
        let depth = self.reach.depth();
        match most.checked_sub(2 * depth + options.len() * branch_size(0, holds)) {
            None => Goals::NONE,
            Some(spare) if spare / 2 >= depth || goals.is_empty() => goals,
            // One branch has the full depth, and no other can have more than is to spare.
            Some(spare) => {
                let deeper = options.iter().map(|&it| goals - *self.reach.goals(it, spare / 2));
                goals - Goals::once_and_twice(deeper)[1]
            }
        }
    }
}
