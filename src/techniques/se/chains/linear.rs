//! Cycles and forcing chains, in which each node rests on the one before. A breadth-first search
//! runs from each candidate, and keeps each node's first derivation.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::conflicts::Conflicts;
use super::hops::{Hop, Hops, Pass};
use super::length::length_surcharge;
use crate::cpu::filter_without_branches;
use crate::deduction::{Evidence, Ground, SeRating, StrongLink};
use crate::grid::DigitSet;
use crate::limit::{Limit, Stopped};
use crate::techniques::shared::graph::{ConstraintId, NodeId};
use crate::techniques::shared::implications::{Implications, Position};
use crate::techniques::shared::links::Links;

/// The best chain or, if all are wanted, all of them, best first. Chains on one digit are sought among
/// `digits`.
pub(super) fn find(
    implications: &Implications,
    position: &Position,
    digits: DigitSet,
    wants_all: bool,
    limit: &Limit,
) -> Result<Vec<Chain>, Stopped> {
    let (graph, all_pairs) = (&implications.graph, implications.pairs(position));
    let denials: Vec<_> = graph.candidate_ids().map(|id| (id, false)).collect();
    let mut search = BreadthFirst {
        implications,
        position,
        wants_all,
        limit,
        found: Vec::new(),
        queue: Vec::new(),
        visits: vec![0; implications.count()],
        visit: 0,
        limits: [usize::MAX; 3],
    };
    for pass in [Pass::Digit, Pass::Cells, Pass::Mixed] {
        let is_followed = |(within, _)| match graph.constraint(within).region_and_digit() {
            Some((_, digit)) => {
                (pass == Pass::Mixed) | (pass == Pass::Digit) & digits.contains(digit)
            }
            None => pass != Pass::Digit,
        };
        let pairs = filter_without_branches(all_pairs.iter().copied(), is_followed);
        search.set_limits(pass);
        if search.limits[Aim::Cycle as usize] > 2 && !pairs.is_empty() {
            let links = Links::of_pairs(Rc::clone(graph), &pairs, pass != Pass::Digit);
            search.run(pass, &pairs, Conflicts::new(&links, &denials))?;
        }
    }
    search.found.sort_by_key(|chain| chain.rank);
    Ok(search.found)
}

/// Where a chain leads from its start.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// From true back to true.
    Cycle,
    /// From true to false.
    Refute,
    /// From false to true.
    Prove,
}

/// The lower the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The bits of a positive float. Sudoku Explainer compares sums of those, and so parts some
    /// ratings that it prints alike.
    rating: u64,
    size: usize,
    pass: Pass,
}

impl Rank {
    fn new(pass: Pass, aim: Aim, strong_links: usize) -> Self {
        let size = 2 * strong_links + if aim == Aim::Refute { 2 } else { 0 };
        let base = match (pass, aim) {
            (Pass::Mixed, _) => 7.0,
            (_, Aim::Cycle) => 6.5,
            _ => 6.6,
        };
        let rating: f64 = base + (0..length_surcharge(size)).fold(0.0, |sum, _| sum + 0.1);
        Self { rating: rating.to_bits(), size, pass }
    }
}

pub(super) struct Chain {
    rank: Rank,
    aim: Aim,
    pub(super) start: NodeId,
    pub(super) hops: SmallVec<[Hop; 8]>,
    /// If it proves a candidate, the others of that cell.
    pub(super) victims: SmallVec<[NodeId; 4]>,
}

impl Chain {
    pub(super) fn size(&self) -> usize {
        self.rank.size
    }

    pub(super) fn rating(&self) -> SeRating {
        SeRating::from_tenths((f64::from_bits(self.rank.rating) * 10.0 + 0.5) as u16)
    }

    pub(super) fn placement(&self) -> Option<NodeId> {
        (self.aim == Aim::Prove).then_some(self.start)
    }

    /// The constraints that force its true nodes. A cycle is read both ways.
    pub(super) fn grounds(
        &self,
        implications: &Implications,
    ) -> impl Iterator<Item = ConstraintId> {
        let following = self.hops.iter().cycle().skip(1);
        let turns = self.hops.iter().zip(following).filter(|_| self.aim == Aim::Cycle);
        let weak = turns.map(|(hop, next)| implications.shared_constraint(hop.on, next.off));
        self.hops.iter().map(|hop| hop.within).chain(weak)
    }

    pub(super) fn evidence(&self, implications: &Implications) -> Evidence {
        let link = |hop: &Hop| StrongLink {
            from: implications.graph.candidate(hop.off).into(),
            to: implications.graph.candidate(hop.on).into(),
            within: Ground::Constraint(implications.graph.constraint(hop.within)),
        };
        Evidence::Chain {
            links: self.hops.iter().map(link).collect(),
            closed: self.aim == Aim::Cycle,
        }
    }
}

/// A true node, with the way to it.
#[derive(Clone, Copy)]
struct Reached {
    hop: Hop,
    /// The position in the queue of the true node before it.
    parent: usize,
    strong_links: usize,
}

struct BreadthFirst<'a> {
    implications: &'a Implications,
    position: &'a Position,
    wants_all: bool,
    limit: &'a Limit,
    found: Vec<Chain>,
    /// The first entry stands for the start.
    queue: Vec<Reached>,
    /// For each candidate, the last search that derived it true.
    visits: Vec<u32>,
    visit: u32,
    /// For each aim, the fewest strong links with which a chain of this pass cannot win.
    limits: [usize; 3],
}

impl BreadthFirst<'_> {
    fn run(
        &mut self,
        pass: Pass,
        pairs: &[(ConstraintId, [NodeId; 2])],
        mut conflicts: Conflicts,
    ) -> Result<(), Stopped> {
        // Mixed chains abound, so it pays to seek the best among the short ones first. Chains of one
        // rank have one size, and are met in the same order either way.
        let by_size = pass == Pass::Mixed && !self.wants_all;
        let mut hops = None;
        for longest in 1.. {
            let is_growing = conflicts.deepen(|id| self.position.has(id), self.limit)?;
            let is_last = !is_growing || longest + 1 >= self.limits[Aim::Cycle as usize];
            if (by_size || is_last) && conflicts.refuted().next().is_some() {
                let hops = hops.get_or_insert_with(|| Hops::new(pass, self.implications, pairs));
                let (limits, poller) = (self.limits, self.limit.poller());
                if !is_last {
                    let for_size = [longest + 1, longest, longest + 1];
                    self.limits = std::array::from_fn(|aim| limits[aim].min(for_size[aim]));
                }
                for start in self.starts(pairs, &conflicts) {
                    poller.check()?;
                    self.start_from(start, hops, &conflicts);
                }
                self.limits = limits;
                self.set_limits(pass);
            }
            if is_last || longest + 1 >= self.limits[Aim::Cycle as usize] {
                break;
            }
        }
        Ok(())
    }

    /// The candidates at which a chain or cycle could start, in order.
    fn starts(&self, pairs: &[(ConstraintId, [NodeId; 2])], conflicts: &Conflicts) -> Vec<NodeId> {
        let mut is_start = vec![false; self.implications.count()];
        conflicts.refuted().for_each(|id| is_start[id.index()] = true);
        for &(_, ends @ [a, b]) in pairs {
            let has_use = conflicts.have_a_victim(ends, usize::MAX)
                | conflicts.is_refuted(a, usize::MAX)
                | conflicts.is_refuted(b, usize::MAX);
            is_start[a.index()] |= has_use;
            is_start[b.index()] |= has_use;
        }
        filter_without_branches(self.implications.graph.candidate_ids(), |id| is_start[id.index()])
    }

    fn start_from(&mut self, start: NodeId, hops: &mut Hops, conflicts: &Conflicts) {
        let is_open = hops.pass != Pass::Cells;
        let [in_cycle, in_refutation, in_proof] = self.limits.map(|limit| limit.saturating_sub(1));
        let (mut may_cycle, mut may_prove) = (false, false);
        for partner in hops.leaving(start).iter().map(|it| it.on) {
            // What a cycle eliminates conflicts with both ends of each of its strong links.
            may_cycle |= conflicts.have_a_victim([start, partner], in_cycle.saturating_sub(1));
            may_prove |= is_open && conflicts.is_refuted(partner, in_proof.saturating_sub(1));
        }
        if may_cycle {
            self.follow(start, Aim::Cycle, hops, conflicts);
        }
        if is_open && conflicts.is_refuted(start, in_refutation) {
            self.follow(start, Aim::Refute, hops, conflicts);
        }
        if may_prove {
            self.follow(start, Aim::Prove, hops, conflicts);
        }
    }

    /// It leaves out the true nodes that cannot lead to the aim within the limit. Nor can any that
    /// follows from them, so no first derivation that matters is changed.
    fn follow(&mut self, start: NodeId, aim: Aim, hops: &mut Hops, conflicts: &Conflicts) {
        // The chain ends by ruling out one of these.
        let targets: SmallVec<[NodeId; 4]> = match aim {
            Aim::Refute => smallvec![start],
            _ => hops.leaving(start).iter().map(|it| it.on).collect(),
        };
        let pass = hops.pass;
        self.visit += 1;
        let origin = Hop { off: start, on: start, within: ConstraintId::default() };
        self.queue.clear();
        self.queue.push(Reached { hop: origin, parent: 0, strong_links: 0 });
        let mut next = 0;
        while let Some(&Reached { hop: Hop { on, .. }, strong_links, .. }) = self.queue.get(next) {
            let least = strong_links + usize::from(aim != Aim::Refute);
            if least >= self.limits[aim as usize] {
                return;
            }
            if aim == Aim::Refute && self.implications.graph.are_rivals(on, start) {
                return self.offer(start, pass, aim, self.path(next), conflicts);
            }
            let links_left = (self.limits[aim as usize] - least).saturating_sub(2);
            let is_assumed_false = next == 0 && aim == Aim::Prove;
            for &hop in if is_assumed_false { hops.leaving(start) } else { hops.after(on) } {
                if hop.on != start {
                    let leads_to = |&target| conflicts.rules_out(hop.on, target, links_left);
                    let is_useful = targets.iter().fold(false, |any, it| any | leads_to(it));
                    let visit = std::mem::replace(&mut self.visits[hop.on.index()], self.visit);
                    if is_useful & (visit != self.visit) {
                        self.queue.push(Reached {
                            hop,
                            parent: next,
                            strong_links: strong_links + 1,
                        });
                    }
                } else if aim != Aim::Refute && next > 0 && !self.passes(next, hop.off) {
                    let mut path = self.path(next);
                    path.push(hop);
                    self.offer(start, pass, aim, path, conflicts);
                    if aim == Aim::Prove {
                        return;
                    }
                }
            }
            next += 1;
        }
    }

    /// Whether the way to a true node has this false one.
    fn passes(&self, mut at: usize, off: NodeId) -> bool {
        while at > 0 && self.queue[at].hop.off != off {
            at = self.queue[at].parent;
        }
        at > 0
    }

    fn path(&self, mut at: usize) -> SmallVec<[Hop; 8]> {
        let mut hops = SmallVec::new();
        while at > 0 {
            hops.push(self.queue[at].hop);
            at = self.queue[at].parent;
        }
        hops.reverse();
        hops
    }

    fn set_limits(&mut self, pass: Pass) {
        if let Some(best) = self.found.first().filter(|_| !self.wants_all) {
            let limit =
                |aim| (0..).take_while(|&links| Rank::new(pass, aim, links) < best.rank).count();
            self.limits = [Aim::Cycle, Aim::Refute, Aim::Prove].map(limit);
        }
    }

    fn offer(
        &mut self,
        start: NodeId,
        pass: Pass,
        aim: Aim,
        hops: SmallVec<[Hop; 8]>,
        conflicts: &Conflicts,
    ) {
        let implications = self.implications;
        let victims = match aim {
            Aim::Cycle => self.victims_of_cycle(&hops, conflicts),
            Aim::Refute => smallvec![start],
            Aim::Prove => {
                let of_cell = implications
                    .options(implications.graph.constraints_of(start)[0], self.position);
                of_cell.filter(|&it| it != start).collect()
            }
        };
        if !victims.is_empty() && hops.len() < self.limits[aim as usize] {
            if !self.wants_all {
                self.found.clear();
            }
            self.found.push(Chain {
                rank: Rank::new(pass, aim, hops.len()),
                aim,
                start,
                hops,
                victims,
            });
            self.set_limits(pass);
        }
    }

    fn victims_of_cycle(&self, hops: &[Hop], conflicts: &Conflicts) -> SmallVec<[NodeId; 4]> {
        let graph = &self.implications.graph;
        let cell = |id| graph.constraints_of(id)[0];
        let is_victim = |&id: &NodeId| {
            hops.iter().fold(false, |any, hop| any | graph.are_rivals(id, hop.off))
                && hops.iter().any(|hop| graph.are_rivals(id, hop.on))
                && hops.iter().all(|hop| ![cell(hop.off), cell(hop.on)].contains(&cell(id)))
        };
        conflicts.refuted().filter(is_victim).collect()
    }
}
