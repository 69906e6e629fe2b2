//! Follows every chain of a position at once, one strong link further at a time.
//!
//! For each node it keeps the set of *goals*, such as "this candidate is false", that follow from
//! the node being true. A set is one wide vector, so one pass over the links advances all the chains
//! to up to 256 goals. The sets of every depth are kept, and lead a walk straight to its goal.

use std::rc::Rc;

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

pub(in crate::techniques) struct Reach {
    links: Rc<Links>,
    weak: Rc<WeakLinks>,
    /// All the [`Tables`], one after another. One large allocation costs far less than five.
    sets: Vec<Goals>,
    /// The number of sources, and of constraints.
    width: usize,
    constraint_count: usize,
    depth: usize,
    /// Whether `if_false` is a depth ahead of the rest.
    is_behind: bool,
    /// What is [inevitable](Self::inevitable) by one strong link, by two and so on, while there was news.
    inevitable: SmallVec<[Goals; 8]>,
    is_exhausted: bool,
}

struct Tables<'a> {
    links: &'a Links,
    weak: &'a WeakLinks,
    /// For each constraint, what follows from the denial of any of its candidates, and from that of two
    /// or more. A true candidate denies all the others, so it gains the latter even if it has them itself.
    of_any: &'a mut [Goals],
    of_several: &'a mut [Goals],
    /// For each source, what follows if it is false, and the part of that which its constraints have.
    if_false: &'a mut [Goals],
    passed_on: &'a mut [Goals],
    /// For each source, what follows if it is true. The list has this for each earlier depth too.
    if_true: &'a mut [Goals],
}

impl Reach {
    /// Its goals are the denials of one run of the candidates.
    pub(in crate::techniques) fn new(links: &Rc<Links>, sources: Sources, run: usize) -> Self {
        let (links, weak) = (Rc::clone(links), Rc::clone(links.weak_links(sources)));
        let (width, constraint_count) = (weak.sources.len(), links.graph().constraint_ids().len());
        // Most searches end within so many depths.
        let sets = Vec::with_capacity(2 * constraint_count + (2 + 8) * width);
        let mut reach = Self {
            links,
            weak,
            sets,
            width,
            constraint_count,
            depth: 0,
            is_behind: false,
            inevitable: SmallVec::new(),
            is_exhausted: false,
        };
        with_wide_vectors(
            #[inline(always)]
            || reach.start(run),
        );
        reach
    }

    #[inline(always)]
    fn start(&mut self, run: usize) {
        self.sets.extend_from_slice(self.links.graph().option_sets(run));
        self.sets.resize(self.start_of(1), Goals::NONE);
        let mut tables = self.tables();
        let (links, weak, groups) =
            (tables.links, tables.weak, tables.weak.bonded_candidates().start);
        let own = tables.if_false[groups..].iter_mut().zip(&mut tables.passed_on[groups..]);
        for ((if_false, passed_on), &(node, _)) in own.zip(&weak.sources[groups..]) {
            if_false.insert_if(node.index(), node.index() / MAX_GOALS == run);
            passed_on.insert_if(node.index(), node.index() / MAX_GOALS == run);
        }
        // The weak links of constraints are crossed below, and only the others need a look at each node.
        let listed = if links.graph().has_rules() { weak.sources.len() } else { groups };
        for (goals, &(node, _)) in tables.if_true.iter_mut().zip(&weak.sources[..listed]) {
            *goals = links.rivals_in(run, node);
        }
        tables.cross_constraints();
    }

    /// Where a depth's `if_true` starts.
    #[inline(always)]
    fn start_of(&self, depth: usize) -> usize {
        2 * self.constraint_count + (2 + depth) * self.width
    }

    #[inline(always)]
    fn tables(&mut self) -> Tables<'_> {
        let (of_any, rest) = self.sets.split_at_mut(self.constraint_count);
        let (of_several, rest) = rest.split_at_mut(self.constraint_count);
        let (if_false, rest) = rest.split_at_mut(self.width);
        let (passed_on, rest) = rest.split_at_mut(self.width);
        let if_true = &mut rest[self.depth * self.width..][..self.width];
        Tables {
            links: &self.links,
            weak: &self.weak,
            of_any,
            of_several,
            if_false,
            passed_on,
            if_true,
        }
    }

    /// Makes a goal that is not yet in use stand for a source being true. It must come before the
    /// first [`deepen`](Self::deepen).
    pub(super) fn add_goal(&mut self, source: NodeId, goal: usize) {
        let at = self.start_of(0) + self.weak.row(source).index();
        self.sets[at].insert(goal);
    }

    /// The number of strong links followed so far.
    pub(in crate::techniques) fn depth(&self) -> usize {
        self.depth
    }

    /// Follows one more strong link. If nothing new follows, it stays as it is and returns `false`.
    pub(in crate::techniques) fn deepen(&mut self) -> bool {
        let has_news = self.look_ahead();
        self.catch_up();
        has_news
    }

    /// The denials that follow from some source, whether it is true, or false and then by so many strong
    /// links at most. With them comes whether the last of those links brought any news.
    ///
    /// All else may stay a depth behind, as a search that has found its chain needs no more.
    pub(in crate::techniques) fn inevitable(&mut self, strong_links: usize) -> (Goals, bool) {
        while self.inevitable.len() < strong_links && !self.is_exhausted {
            self.is_exhausted = !self.look_ahead();
            if !self.is_exhausted {
                let both = self.at_depth(0).iter().zip(&self.sets[2 * self.constraint_count..]);
                let goals = with_wide_vectors(
                    #[inline(always)]
                    || {
                        both.fold(Goals::NONE, |all, (&if_true, &if_false)| {
                            all | if_true & if_false
                        })
                    },
                );
                self.inevitable.push(goals);
            }
        }
        (self.known_inevitable(strong_links), self.inevitable.len() >= strong_links)
    }

    /// Those denials, as far as the links have been followed already.
    pub(in crate::techniques) fn known_inevitable(&self, strong_links: usize) -> Goals {
        let known = &self.inevitable[..self.inevitable.len().min(strong_links)];
        known.last().copied().unwrap_or_default()
    }

    fn look_ahead(&mut self) -> bool {
        self.catch_up();
        self.is_behind = with_wide_vectors(
            #[inline(always)]
            || self.tables().cross_strong_links(),
        );
        self.is_behind
    }

    fn catch_up(&mut self) {
        if std::mem::take(&mut self.is_behind) {
            self.sets.extend_from_within(self.start_of(self.depth)..);
            self.depth += 1;
            with_wide_vectors(
                #[inline(always)]
                || {
                    let mut tables = self.tables();
                    tables.pass_on_denials();
                    tables.cross_constraints();
                    tables.cross_listed_links();
                },
            );
        }
    }

    /// For each source, what follows by `depth` strong links at most, as far as they were followed.
    fn at_depth(&self, depth: usize) -> &[Goals] {
        &self.sets[self.start_of(depth.min(self.depth))..][..self.width]
    }

    /// That of one source.
    pub(in crate::techniques) fn goals(&self, source: NodeId, depth: usize) -> &Goals {
        &self.sets[self.start_of(depth.min(self.depth)) + self.weak.row(source).index()]
    }

    /// Writes for each constraint what follows from every one of its options at the greatest depth so far.
    /// The sources must be [all](Sources::All).
    #[inline(always)]
    pub(in crate::techniques) fn common_goals(&self, common: &mut [Goals]) {
        let (graph, groups) = (self.links.graph(), self.weak.bonded_candidates().start);
        common.fill(Goals::ALL);
        let if_true = &self.at_depth(self.depth)[groups..];
        for (&goals, (_, own)) in if_true.iter().zip(&self.weak.sources[groups..]) {
            for id in own {
                common[id.index()] &= goals;
            }
        }
        for id in graph.region_ids() {
            for &option in graph.options(id) {
                common[id.index()] &= *self.goals(option, self.depth);
            }
        }
    }

    /// The fewest strong links from a true node to a goal.
    pub(in crate::techniques) fn distance(&self, node: NodeId, goal: usize) -> Option<usize> {
        let by_depth =
            self.sets[self.start_of(0) + self.weak.row(node).index()..].iter().step_by(self.width);
        Some(by_depth.filter(|goals| !goals.contains(goal)).count())
            .filter(|&distance| distance <= self.depth)
    }

    /// The hops from a true node after which the goal is `links_left` strong links away at most.
    /// They come in the order of the bonds, and so with the smallest sets first.
    pub(in crate::techniques) fn hops(
        &self,
        from: NodeId,
        goal: usize,
        links_left: usize,
    ) -> SmallVec<[Hop; 8]> {
        let onward = self.at_depth(links_left);
        let nodes = self.links.bonded_nodes();
        let mut found = SmallVec::<[(usize, usize); 8]>::new();
        self.links.each_rival(from, |off| {
            for position in self.weak.entries_of(off) {
                for exit in self.links.positions(self.links.bond_at(position)) {
                    if (exit != position)
                        & onward[self.weak.entries[exit].row.index()].contains(goal)
                    {
                        found.push((position, exit));
                    }
                }
            }
        });
        found.sort_unstable();
        found.dedup();
        let hop = |(off, on)| Hop { bond: self.links.bond_at(off), off: nodes[off], on: nodes[on] };
        found.into_iter().map(hop).collect()
    }
}

impl Tables<'_> {
    /// A false node makes the others of its bonds true. Says whether any node has news.
    #[inline(always)]
    fn cross_strong_links(&mut self) -> bool {
        let Self { links, weak, .. } = *self;
        let (if_true, if_false) = (&*self.if_true, &mut *self.if_false);
        let (pairs, sets) = links.pairs_and_sets(&weak.entries);
        for [a, b] in pairs {
            let (a, b) = (a.row.index(), b.row.index());
            if_false[a] |= if_true[b];
            if_false[b] |= if_true[a];
        }
        for entries in sets {
            // A node gains what any other has: what two have, or what one has that is not itself.
            let rows = entries.iter().map(|it| it.row.index());
            let [once, twice] = Goals::once_and_twice(rows.clone().map(|row| if_true[row]));
            for row in rows {
                if_false[row] |= twice | (once - if_true[row]);
            }
        }
        if_false.iter().zip(&*self.passed_on).any(|(&now, &before)| !(now - before).is_empty())
    }

    /// Adds to each constraint what is new of its candidates' denials.
    #[inline(always)]
    fn pass_on_denials(&mut self) {
        let Self { links, weak, .. } = *self;
        let rows = weak.bonded_candidates();
        let (of_groups, of_candidates) = self.passed_on.split_at_mut(rows.start);
        let of_any = &mut self.of_any[..];
        let of_several = &mut self.of_several[..of_any.len()];
        of_groups.copy_from_slice(&self.if_false[..rows.start]);
        let in_cells = links.has_weak_links_in_cells();
        let candidates = self.if_false[rows.clone()].iter().zip(&weak.sources[rows]);
        for (passed_on, (&own, (_, [cell, houses @ ..]))) in
            of_candidates.iter_mut().zip(candidates)
        {
            let news = own - std::mem::replace(passed_on, own);
            if in_cells {
                of_several[cell.index()] |= of_any[cell.index()] & news;
                of_any[cell.index()] |= news;
            }
            for id in houses {
                of_several[id.index()] |= of_any[id.index()] & news;
                of_any[id.index()] |= news;
            }
        }
    }

    /// A true candidate makes the others of its constraints false.
    #[inline(always)]
    fn cross_constraints(&mut self) {
        let Self { links, weak, .. } = *self;
        let groups = weak.bonded_candidates().start;
        let (if_true, of_any) = (&mut self.if_true[groups..], &self.of_any[..]);
        let (of_several, in_cells) =
            (&self.of_several[..of_any.len()], links.has_weak_links_in_cells());
        let candidates = self.if_false[groups..].iter().zip(&weak.sources[groups..]);
        for (goals, (&own, &(_, [cell, a, b, c]))) in if_true.iter_mut().zip(candidates) {
            let (cell, a, b, c) =
                (if in_cells { cell } else { a }.index(), a.index(), b.index(), c.index());
            let of_others = (of_any[cell] | of_any[a] | of_any[b] | of_any[c]) - own;
            *goals |= of_others | of_several[cell] | of_several[a] | of_several[b] | of_several[c];
        }
    }

    #[inline(always)]
    fn cross_listed_links(&mut self) {
        let Self { weak, .. } = *self;
        let (if_true, if_false) = (&mut *self.if_true, &*self.if_false);
        for [a, b] in &weak.listed {
            if_true[a.index()] |= if_false[b.index()];
            if_true[b.index()] |= if_false[a.index()];
        }
    }
}
