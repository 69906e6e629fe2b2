//! Follows every chain of a position at once, one strong link further at a time.
//!
//! For each node it keeps the set of *goals*, such as "this candidate is false", that follow from
//! the node being true. A set is a few words, so one pass over the links advances all the chains
//! to up to 256 goals. The sets of every depth are kept, and lead a walk straight to its goal.

use std::ops::{BitAnd, BitOr, Range, Sub};

use super::graph::NodeId;
use super::links::{Hop, Links};
use crate::grid::ones;

const WORDS: usize = 4;

/// The most goals of one [`Reach`].
pub(in crate::techniques) const MAX_GOALS: usize = 64 * WORDS;

/// A set of goals, by their positions in the list that the [`Reach`] was given.
#[derive(Clone, Copy, Default)]
pub(in crate::techniques) struct Goals([u64; WORDS]);

impl Goals {
    fn of(goal: usize) -> Self {
        let mut set = Self::default();
        set.0[goal / 64] = 1 << (goal % 64);
        set
    }

    fn contains(&self, goal: usize) -> bool {
        self.0[goal / 64] & 1 << (goal % 64) != 0
    }

    pub(in crate::techniques) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(in crate::techniques) fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl BitOr for Goals {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitAnd for Goals {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for Goals {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// The nodes whose consequences a [`Reach`] keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) enum Sources {
    /// Those with a strong link, which are all that a chain passes.
    Bonded,
    /// Every candidate as well, as a case split may assume any.
    All,
}

pub(in crate::techniques) struct Reach<'a> {
    links: &'a Links<'a>,
    sources: Vec<NodeId>,
    /// Each source, with each of its rivals that has a strong link.
    weak_links: Vec<(NodeId, NodeId)>,
    /// For each depth and node, what follows by that many strong links at most if it is true.
    if_true: Vec<Goals>,
    /// For each node, what follows by one or more strong links if it is false.
    if_false: Vec<Goals>,
    depth: usize,
}

impl<'a> Reach<'a> {
    /// A search with no goals yet.
    pub(in crate::techniques) fn new(links: &'a Links<'a>, sources: Sources) -> Self {
        let count = links.node_count();
        let mut is_bonded = vec![false; count];
        links.bonds().flat_map(|(_, nodes)| nodes).for_each(|it| is_bonded[it.index()] = true);
        let mut weak_links = Vec::with_capacity(8 * count);
        let all = (0..count).map(NodeId::from_index);
        let bonded: Vec<NodeId> = all.clone().filter(|it| is_bonded[it.index()]).collect();
        for &node in &bonded {
            links.each_rival(node, |rival| {
                // A push and a cut cost less than a branch that cannot be predicted.
                weak_links.push((rival, node));
                let is_source = sources == Sources::All || is_bonded[rival.index()];
                weak_links.truncate(weak_links.len() - usize::from(!is_source));
            });
        }
        Self {
            links,
            sources: if sources == Sources::All { all.collect() } else { bonded },
            weak_links,
            if_true: Vec::with_capacity(8 * count),
            if_false: Vec::new(),
            depth: 0,
        }
    }

    /// Starts afresh. The goals say of each of these candidates that it is true if `holds`, or else
    /// that it is false.
    pub(in crate::techniques) fn aim(&mut self, goals: &[NodeId], holds: bool) {
        let (graph, count) = (self.links.graph(), self.links.node_count());
        for table in [&mut self.if_true, &mut self.if_false] {
            table.clear();
            table.resize(count, Goals::default());
        }
        self.depth = 0;
        let mut own = vec![Goals::default(); graph.candidate_ids().len()];
        goals.iter().enumerate().for_each(|(goal, node)| own[node.index()] = Goals::of(goal));
        if holds {
            return self.if_true[..own.len()].copy_from_slice(&own);
        }
        let mut within = vec![Goals::default(); graph.constraint_ids().len()];
        for &node in goals {
            for id in self.links.constraints_of(node) {
                within[id.index()] = within[id.index()] | own[node.index()];
            }
        }
        for &node in &self.sources {
            let ruled_out = &mut self.if_true[node.index()];
            if let Some(&own) = own.get(node.index()) {
                let constraints = self.links.constraints_of(node).iter();
                *ruled_out = constraints.fold(own, |all, id| all | within[id.index()]) - own;
            } else {
                self.links.each_rival_of_group(node, |rival| {
                    *ruled_out = *ruled_out | own[rival.index()]
                });
            }
        }
    }

    /// The number of strong links followed so far.
    pub(in crate::techniques) fn depth(&self) -> usize {
        self.depth
    }

    /// Follows one more strong link. If nothing new follows, it stays as it is and returns `false`.
    pub(in crate::techniques) fn deepen(&mut self) -> bool {
        let last = self.row(self.depth);
        let (if_true, if_false) = (&self.if_true[last.clone()], &mut self.if_false[..]);
        let mut news = Goals::default();
        let mut gain = |node: NodeId, goals| {
            let known = &mut if_false[node.index()];
            (news, *known) = (news | (goals - *known), *known | goals);
        };
        for (_, nodes) in self.links.bonds() {
            if let &[a, b] = nodes {
                gain(a, if_true[b.index()]);
                gain(b, if_true[a.index()]);
                continue;
            }
            // A node gains what any other has: what two have, or what one has that is not itself.
            let (mut once, mut twice) = (Goals::default(), Goals::default());
            for own in nodes.iter().map(|node| if_true[node.index()]) {
                (once, twice) = (once | own, twice | once & own);
            }
            nodes.iter().for_each(|&node| gain(node, twice | (once - if_true[node.index()])));
        }
        if news.is_empty() {
            return false;
        }
        self.if_true.extend_from_within(last.clone());
        self.depth += 1;
        let if_true = &mut self.if_true[last.end..];
        for &(source, rival) in &self.weak_links {
            if_true[source.index()] = if_true[source.index()] | if_false[rival.index()];
        }
        true
    }

    /// The denials that follow from some node, whether it is true or false.
    pub(in crate::techniques) fn inevitable(&self) -> Goals {
        let both = self.if_true.iter().zip(&self.if_false);
        both.fold(Goals::default(), |all, (&at_once, &by_chain)| all | at_once & by_chain)
    }

    fn row(&self, depth: usize) -> Range<usize> {
        depth * self.if_false.len()..(depth + 1) * self.if_false.len()
    }

    /// What follows from a true node by `depth` strong links at most, as far as they were followed.
    fn goals(&self, node: NodeId, depth: usize) -> Goals {
        self.if_true[self.row(depth.min(self.depth)).start + node.index()]
    }

    /// What follows from each of the nodes.
    pub(in crate::techniques) fn common_goals(&self, nodes: &[NodeId], depth: usize) -> Goals {
        nodes.iter().map(|&node| self.goals(node, depth)).reduce(Goals::bitand).unwrap_or_default()
    }

    /// The fewest strong links from a true node to a goal.
    pub(in crate::techniques) fn distance(&self, node: NodeId, goal: usize) -> Option<usize> {
        (0..=self.depth).find(|&depth| self.goals(node, depth).contains(goal))
    }

    /// The hops from a true node after which the goal is `links_left` strong links away at most.
    /// They come in the order of the bonds, and so with the smallest sets first.
    pub(in crate::techniques) fn hops(
        &self,
        from: NodeId,
        goal: usize,
        links_left: usize,
    ) -> Vec<Hop> {
        let mut hops = Vec::new();
        let onward = &self.if_true[self.row(links_left.min(self.depth))];
        let mut is_rival = vec![false; onward.len()];
        self.links.each_rival(from, |rival| is_rival[rival.index()] = true);
        for (bond, nodes) in self.links.bonds() {
            for &off in nodes.iter().filter(|off| is_rival[off.index()]) {
                let exits =
                    nodes.iter().filter(|&&on| on != off && onward[on.index()].contains(goal));
                hops.extend(exits.map(|&on| Hop { bond, off, on }));
            }
        }
        hops
    }
}
