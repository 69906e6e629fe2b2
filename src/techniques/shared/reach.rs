//! Follows every chain of a position at once, one strong link further at a time.
//!
//! For each node it keeps the set of *goals*, such as "this candidate is false", that follow from
//! the node being true. A set is one wide vector, so one pass over the links advances all the chains
//! to up to 256 goals. The sets of every depth are kept, and lead a walk straight to its goal.

use smallvec::SmallVec;

use super::graph::{CandidateSet, NodeId, RUN_LENGTH};
use super::links::{Hop, Links};
use super::weak_links::{Sources, WeakLinks};
use crate::cpu::with_wide_vectors;

/// A set of goals. A goal is the denial of the candidate at its position in a run, unless it was
/// [added](Reach::add_goal).
pub(in crate::techniques) type Goals = CandidateSet;

/// The most goals of one [`Reach`].
pub(in crate::techniques) const MAX_GOALS: usize = RUN_LENGTH;

/// What follows from the denial of a constraint's candidates.
#[derive(Clone, Copy, Default)]
struct Denials {
    of_any: Goals,
    /// A true candidate denies all the others. So it gains these even if it has them itself.
    of_several: Goals,
}

impl Denials {
    /// No goal may be added twice for one candidate.
    #[inline(always)]
    fn add(&mut self, news: Goals) {
        self.of_several |= self.of_any & news;
        self.of_any |= news;
    }
}

/// What follows from the denial of one node, at the greatest depth so far.
#[derive(Clone, Copy, Default)]
struct Denied {
    goals: Goals,
    /// The part of them that its constraints have.
    passed_on: Goals,
}

pub(in crate::techniques) struct Reach<'a> {
    links: &'a Links,
    weak: &'a WeakLinks,
    /// For each depth and source, what follows by that many strong links at most if it is true.
    if_true: Vec<Goals>,
    /// For each source.
    if_false: Vec<Denied>,
    by_constraint: Vec<Denials>,
    depth: usize,
}

impl<'a> Reach<'a> {
    /// Its goals are the denials of one run of the candidates.
    pub(in crate::techniques) fn new(links: &'a Links, sources: Sources, run: usize) -> Self {
        let (weak, graph) = (links.weak_links(sources), links.graph());
        let (width, groups) = (weak.sources.len(), weak.bonded_candidates().start);
        // Most searches end within this many depths.
        let mut if_true = Vec::with_capacity(8 * width);
        let mut if_false = vec![Denied::default(); width];
        for (&(node, _), own) in weak.sources.iter().zip(&mut if_false).skip(groups) {
            own.goals.insert_if(node.index(), node.index() / MAX_GOALS == run);
            own.passed_on.insert_if(node.index(), node.index() / MAX_GOALS == run);
        }
        let denials = |&of_any| Denials { of_any, of_several: Goals::NONE };
        let mut by_constraint: Vec<_> = graph.option_sets(run).iter().map(denials).collect();
        by_constraint.resize(graph.constraint_ids().len(), Denials::default());
        // The weak links of constraints are crossed below, and only the others need a look at each node.
        let listed = if graph.has_rules() { width } else { groups };
        if_true.extend(weak.sources[..listed].iter().map(|&(node, _)| links.rivals_in(run, node)));
        if_true.resize(width, Goals::NONE);
        let mut reach = Self { links, weak, if_true, if_false, by_constraint, depth: 0 };
        with_wide_vectors(
            #[inline(always)]
            || reach.cross_constraints(),
        );
        reach
    }

    /// Makes a goal that is not yet in use stand for a source being true. It must come before the
    /// first [`deepen`](Self::deepen).
    pub(super) fn add_goal(&mut self, source: NodeId, goal: usize) {
        self.if_true[self.weak.row(source).index()].insert(goal);
    }

    /// The number of strong links followed so far.
    pub(in crate::techniques) fn depth(&self) -> usize {
        self.depth
    }

    /// Follows one more strong link. If nothing new follows, it stays as it is and returns `false`.
    pub(in crate::techniques) fn deepen(&mut self) -> bool {
        with_wide_vectors(
            #[inline(always)]
            || {
                self.cross_strong_links();
                let has_news = self.pass_on_denials();
                if has_news {
                    self.if_true.extend_from_within(self.depth * self.width()..);
                    self.depth += 1;
                    self.cross_constraints();
                    self.cross_listed_links();
                }
                has_news
            },
        )
    }

    /// A false node makes the others of its bonds true.
    #[inline(always)]
    fn cross_strong_links(&mut self) {
        let if_true = &self.if_true[self.depth * self.width()..];
        let if_false = &mut self.if_false[..if_true.len()];
        let (pairs, sets) = self.links.pairs_and_sets(&self.weak.entries);
        for [a, b] in pairs {
            let (a, b) = (a.row.index(), b.row.index());
            if_false[a].goals |= if_true[b];
            if_false[b].goals |= if_true[a];
        }
        for entries in sets {
            // A node gains what any other has: what two have, or what one has that is not itself.
            let rows = entries.iter().map(|it| it.row.index());
            let [once, twice] = Goals::once_and_twice(rows.clone().map(|row| if_true[row]));
            for row in rows {
                if_false[row].goals |= twice | (once - if_true[row]);
            }
        }
    }

    /// Adds to each constraint what is new of its candidates' denials. Says whether any node had news.
    #[inline(always)]
    fn pass_on_denials(&mut self) -> bool {
        let rows = self.weak.bonded_candidates();
        let (of_groups, of_candidates) = self.if_false[..rows.end].split_at_mut(rows.start);
        let (mut all_news, by_constraint) = (Goals::NONE, &mut self.by_constraint[..]);
        for own in of_groups {
            all_news |= own.goals - std::mem::replace(&mut own.passed_on, own.goals);
        }
        let in_cells = self.links.has_weak_links_in_cells();
        for (own, (_, [cell, houses @ ..])) in
            of_candidates.iter_mut().zip(&self.weak.sources[rows])
        {
            let news = own.goals - std::mem::replace(&mut own.passed_on, own.goals);
            all_news |= news;
            if in_cells {
                by_constraint[cell.index()].add(news);
            }
            for id in houses {
                by_constraint[id.index()].add(news);
            }
        }
        !all_news.is_empty()
    }

    /// A true candidate makes the others of its constraints false.
    #[inline(always)]
    fn cross_constraints(&mut self) {
        let (start, groups) = (self.depth * self.width(), self.weak.bonded_candidates().start);
        let (if_true, by_constraint) =
            (&mut self.if_true[start + groups..], &self.by_constraint[..]);
        let in_cells = self.links.has_weak_links_in_cells();
        let candidates = self.if_false[groups..].iter().zip(&self.weak.sources[groups..]);
        for (goals, (own, (_, [cell, houses @ ..]))) in if_true.iter_mut().zip(candidates) {
            let mut all = if in_cells { by_constraint[cell.index()] } else { Denials::default() };
            for id in houses {
                all.of_any |= by_constraint[id.index()].of_any;
                all.of_several |= by_constraint[id.index()].of_several;
            }
            *goals |= all.of_several | (all.of_any - own.goals);
        }
    }

    #[inline(always)]
    fn cross_listed_links(&mut self) {
        let start = self.depth * self.width();
        let if_true = &mut self.if_true[start..];
        let if_false = &self.if_false[..if_true.len()];
        for [a, b] in &self.weak.listed {
            if_true[a.index()] |= if_false[b.index()].goals;
            if_true[b.index()] |= if_false[a.index()].goals;
        }
    }

    /// The denials that follow from some source, whether it is true or false.
    pub(in crate::techniques) fn inevitable(&self) -> Goals {
        let both = self.if_true.iter().zip(&self.if_false);
        with_wide_vectors(
            #[inline(always)]
            || both.fold(Goals::NONE, |all, (&if_true, if_false)| all | if_true & if_false.goals),
        )
    }

    /// The number of sources.
    #[inline(always)]
    fn width(&self) -> usize {
        self.if_false.len()
    }

    /// For each source, what follows by `depth` strong links at most, as far as they were followed.
    fn at_depth(&self, depth: usize) -> &[Goals] {
        &self.if_true[depth.min(self.depth) * self.width()..][..self.width()]
    }

    /// That of one source.
    pub(in crate::techniques) fn goals(&self, source: NodeId, depth: usize) -> &Goals {
        &self.if_true[depth.min(self.depth) * self.width() + self.weak.row(source).index()]
    }

    /// For each constraint, what follows from every one of its options at the greatest depth so far.
    /// The sources must be [all](Sources::All).
    pub(in crate::techniques) fn common_goals(&self) -> Vec<Goals> {
        let (graph, groups) = (self.links.graph(), self.weak.bonded_candidates().start);
        let mut common = vec![Goals::ALL; graph.constraint_ids().len()];
        with_wide_vectors(
            #[inline(always)]
            || {
                let common = &mut common[..];
                for (&goals, (_, own)) in
                    self.at_depth(self.depth).iter().zip(&self.weak.sources).skip(groups)
                {
                    for id in own {
                        common[id.index()] &= goals;
                    }
                }
            },
        );
        for id in graph.region_ids() {
            for &option in graph.options(id) {
                common[id.index()] &= *self.goals(option, self.depth);
            }
        }
        common
    }

    /// The fewest strong links from a true node to a goal.
    pub(in crate::techniques) fn distance(&self, node: NodeId, goal: usize) -> Option<usize> {
        let lacks = |depth| usize::from(!self.goals(node, depth).contains(goal));
        Some((0..=self.depth).map(lacks).sum()).filter(|&distance| distance <= self.depth)
    }

    /// The hops from a true node after which the goal is `links_left` strong links away at most.
    /// They come in the order of the bonds, and so with the smallest sets first.
    pub(in crate::techniques) fn hops(
        &self,
        from: NodeId,
        goal: usize,
        links_left: usize,
    ) -> SmallVec<[Hop; 8]> {
        let (mut hops, onward) = (SmallVec::new(), self.at_depth(links_left));
        let mut positions = SmallVec::<[usize; 32]>::new();
        self.links.each_rival(from, |rival| {
            self.weak.entries_of(rival).for_each(|position| positions.push(position));
        });
        positions.sort_unstable();
        positions.dedup();
        let nodes = self.links.bonded_nodes();
        for (bond, off) in positions.into_iter().map(|at| (self.links.bond_at(at), nodes[at])) {
            for at in self.links.positions(bond) {
                if (nodes[at] != off) & onward[self.weak.entries[at].row.index()].contains(goal) {
                    hops.push(Hop { bond, off, on: nodes[at] });
                }
            }
        }
        hops
    }
}
