//! Follows every chain of a position at once, one strong link further at a time.
//!
//! For each node it keeps the set of *goals*, such as "this candidate is false", that follow from
//! the node being true. A set is one wide vector, so one pass over the links advances all the chains
//! to up to 256 goals. The sets of every depth are kept, and lead a walk straight to its goal.

use smallvec::SmallVec;

use super::bits::Bits;
use super::graph::{ConstraintId, NodeId};
use super::links::{Hop, Links};
use super::weak_links::{Row, Sources, WeakLinks};
use crate::cpu::with_wide_vectors;

/// A set of goals, by their positions in the list that the [`Reach`] was given.
pub(in crate::techniques) type Goals = Bits<4>;

/// The most goals of one [`Reach`].
pub(in crate::techniques) const MAX_GOALS: usize = Goals::CAPACITY;

/// What follows from the denial of a constraint's candidates.
#[derive(Clone, Copy, Default)]
struct Denials {
    of_any: Goals,
    /// A true candidate denies all the others. So it gains these even if it has them itself.
    of_several: Goals,
}

pub(in crate::techniques) struct Reach<'a> {
    links: &'a Links,
    weak: &'a WeakLinks,
    sources: Sources,
    /// For each depth and source, what follows by that many strong links at most if it is true.
    if_true: Vec<Goals>,
    /// For each node, what follows if it is false, at the greatest depth so far.
    if_false: Vec<Goals>,
    /// For each bonded node, the part of that which its constraints have.
    passed_on: Vec<Goals>,
    by_constraint: Vec<Denials>,
    depth: usize,
}

impl<'a> Reach<'a> {
    /// A goal is a candidate with whether it is to be true.
    pub(in crate::techniques) fn new(
        links: &'a Links,
        sources: Sources,
        goals: &[(NodeId, bool)],
    ) -> Self {
        let (weak, graph) = (links.weak_links(), links.graph());
        let mut if_false = vec![Goals::NONE; links.node_count()];
        // Most searches end within this many depths.
        let mut if_true = Vec::with_capacity(if_false.len().max(6 * weak.count(sources)));
        if_true.extend_from_slice(&if_false);
        let mut by_constraint = vec![Denials::default(); graph.constraint_ids().len()];
        for (goal, &(node, holds)) in goals.iter().enumerate() {
            if holds {
                if_true[weak.row(node).index()].insert(goal);
            } else {
                if_false[weak.row(node).index()].insert(goal);
                for id in graph.constraints_of(node) {
                    by_constraint[id.index()].of_any.insert(goal);
                }
            }
        }
        let passed_on = if_false[..weak.count(Sources::Bonded)].to_vec();
        let mut reach =
            Self { links, weak, sources, if_true, if_false, passed_on, by_constraint, depth: 0 };
        with_wide_vectors(
            #[inline(always)]
            || reach.cross_weak_links(Sources::All),
        );
        reach.if_true.truncate(weak.count(sources));
        reach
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
                    self.cross_weak_links(self.sources);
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
        let (pairs, sets) = self.links.pairs_and_sets(&self.weak.bonded_rows);
        for [a, b] in pairs {
            if_false[a.index()] |= if_true[b.index()];
            if_false[b.index()] |= if_true[a.index()];
        }
        for rows in sets {
            // A node gains what any other has: what two have, or what one has that is not itself.
            let [once, twice] = Goals::once_and_twice(rows.iter().map(|it| if_true[it.index()]));
            for row in rows {
                if_false[row.index()] |= twice | (once - if_true[row.index()]);
            }
        }
    }

    /// Adds to each constraint what is new of its candidates' denials. Says whether any node had news.
    #[inline(always)]
    fn pass_on_denials(&mut self) -> bool {
        let (rows, constraints) = self.weak.candidates(Sources::Bonded);
        let (of_groups, of_candidates) = self.passed_on.split_at_mut(rows.start);
        let (mut all_news, by_constraint) = (Goals::NONE, &mut self.by_constraint[..]);
        for (passed_on, &own) in of_groups.iter_mut().zip(&self.if_false) {
            all_news |= own - std::mem::replace(passed_on, own);
        }
        let in_cells = self.links.has_weak_links_in_cells();
        for ((passed_on, &own), &[cell, a, b, c]) in
            of_candidates.iter_mut().zip(&self.if_false[rows]).zip(constraints)
        {
            let news = own - std::mem::replace(passed_on, own);
            all_news |= news;
            let mut add_to = |id: ConstraintId| {
                let denials = &mut by_constraint[id.index()];
                denials.of_several |= denials.of_any & news;
                denials.of_any |= news;
            };
            if in_cells {
                add_to(cell);
            }
            add_to(a);
            add_to(b);
            add_to(c);
        }
        !all_news.is_empty()
    }

    /// A true node makes its rivals false. The last depth must have room for the `listed` sources.
    #[inline(always)]
    fn cross_weak_links(&mut self, listed: Sources) {
        let start = self.depth * self.width();
        let (if_true, by_constraint) = (&mut self.if_true[start..], &self.by_constraint[..]);
        let if_false = &self.if_false[..if_true.len()];
        let (rows, constraints) = self.weak.candidates(self.sources);
        let in_cells = self.links.has_weak_links_in_cells();
        for ((goals, &own), &[cell, a, b, c]) in
            if_true[rows.clone()].iter_mut().zip(&if_false[rows]).zip(constraints)
        {
            let [a, b, c] = [a.index(), b.index(), c.index()];
            let cell = &by_constraint[if in_cells { cell.index() } else { a }];
            let [a, b, c] = [&by_constraint[a], &by_constraint[b], &by_constraint[c]];
            *goals |= cell.of_several | a.of_several | b.of_several | c.of_several;
            *goals |= (cell.of_any | a.of_any | b.of_any | c.of_any) - own;
        }
        for [a, b] in self.weak.listed(listed) {
            if_true[a.index()] |= if_false[b.index()];
            if_true[b.index()] |= if_false[a.index()];
        }
    }

    /// The denials that follow from some bonded node, whether it is true or false.
    pub(in crate::techniques) fn inevitable(&self) -> Goals {
        let both = self.if_true.iter().zip(&self.passed_on);
        both.fold(Goals::NONE, |all, (&if_true, &if_false)| all | if_true & if_false)
    }

    /// The number of sources.
    #[inline(always)]
    fn width(&self) -> usize {
        self.weak.count(self.sources)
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
        let (graph, (rows, constraints)) = (self.links.graph(), self.weak.candidates(Sources::All));
        let mut common = vec![Goals::ALL; graph.constraint_ids().len()];
        with_wide_vectors(
            #[inline(always)]
            || {
                let common = &mut common[..];
                for (&goals, own) in self.at_depth(self.depth)[rows].iter().zip(constraints) {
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
        let mut is_rival = vec![false; self.links.node_count()];
        self.links.each_rival(from, |rival| is_rival[rival.index()] = true);
        let leads_on = |row: &Row| onward[row.index()].contains(goal);
        let (nodes, rows) = (self.links.bonded_nodes(), &self.weak.bonded_rows[..]);
        let ((pairs, sets), (pair_rows, set_rows)) =
            (self.links.pairs_and_sets(nodes), self.links.pairs_and_sets(rows));
        let mut bonds = self.links.bond_ids();
        for ((&[a, b], [row_a, row_b]), bond) in pairs.iter().zip(pair_rows).zip(&mut bonds) {
            for (off, on, row) in [(a, b, row_b), (b, a, row_a)] {
                if is_rival[off.index()] & leads_on(row) {
                    hops.push(Hop { bond, off, on });
                }
            }
        }
        for ((nodes, rows), bond) in sets.zip(set_rows).zip(bonds) {
            for &off in nodes.iter().filter(|off| is_rival[off.index()]) {
                let exits = nodes.iter().zip(rows).filter(|&(&on, row)| on != off && leads_on(row));
                hops.extend(exits.map(|(&on, _)| Hop { bond, off, on }));
            }
        }
        hops
    }
}
