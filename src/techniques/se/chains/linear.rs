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
    let graph = &implications.graph;
    let all_pairs =
        filter_without_branches(graph.constraint_ids(), |id| position.tally(id).count() == 2);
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
        search.set_limits(pass);
        if search.limits[Aim::Cycle as usize] <= 2 || pass == Pass::Digit && digits.is_empty() {
            continue;
        }
        let is_followed = |within| match graph.constraint(within).region_and_digit() {
            Some((_, digit)) => {
                (pass == Pass::Mixed) | (pass == Pass::Digit) & digits.contains(digit)
            }
            None => pass != Pass::Digit,
        };
        let pairs = filter_without_branches(all_pairs.iter().copied(), is_followed);
        let ends = pairs.iter().map(|&pair| implications.ends(pair, position)).collect();
        search.run(
            pass,
            &Links::of_pairs(Rc::clone(graph), pairs, ends, pass != Pass::Digit).into(),
        )?;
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
    fn run(&mut self, pass: Pass, links: &Rc<Links>) -> Result<(), Stopped> {
        // Mixed chains abound, so it pays to seek the best among the short ones first. Chains of one
        // rank have one size, and are met in the same order either way.
        let by_size = pass == Pass::Mixed && !self.wants_all;
        let (mut conflicts, mut hops) = (Conflicts::new(links), None);
        for longest in 1.. {
            let is_growing = conflicts.deepen(longest, |id| self.position.has(id), self.limit)?;
            let is_last = !is_growing || longest + 1 >= self.limits[Aim::Cycle as usize];
            if (by_size || is_last) && conflicts.refuted().next().is_some() {
                let hops = hops.get_or_insert_with(|| Hops::new(pass, self.implications, links));
                let (limits, poller) = (self.limits, self.limit.poller());
                if !is_last {
                    let for_size = [longest + 1, longest, longest + 1];
                    self.limits = std::array::from_fn(|aim| limits[aim].min(for_size[aim]));
                }
                for (start, aim) in self.starts(links, hops, &conflicts) {
                    poller.check()?;
                    self.follow(start, aim, hops, &conflicts);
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

    /// The searches that could find something within the limits, in order.
    fn starts(&self, links: &Links, hops: &Hops, conflicts: &Conflicts) -> Vec<(NodeId, Aim)> {
        let [in_cycle, in_refutation, in_proof] = self.limits.map(|limit| limit.saturating_sub(1));
        let mut starts = Vec::new();
        for id in conflicts.refuted().filter(|_| hops.pass != Pass::Cells) {
            if conflicts.is_refuted(id, in_refutation) {
                starts.push((id, Aim::Refute));
            }
            if conflicts.is_refuted(id, in_proof.saturating_sub(1)) {
                starts.extend(hops.leaving(id).iter().map(|hop| (hop.on, Aim::Prove)));
            }
        }
        for (victim, end) in self.cycle_ends(hops, conflicts, in_cycle) {
            // Each true node of a cycle rules out all its false ones, and its victims.
            let rules_out =
                |start, other| conflicts.rules_out(start, other, in_cycle.saturating_sub(1));
            let on_cycle = links.pairs().flat_map(|(_, ends)| ends);
            let on_cycle =
                on_cycle.filter(|&start| rules_out(start, end) && rules_out(start, victim));
            starts.extend(on_cycle.map(|start| (start, Aim::Cycle)));
        }
        starts.sort_unstable_by_key(|&(start, aim)| (start.index(), aim as u8));
        starts.dedup();
        starts
    }

    /// The victims that a cycle of so many strong links could have, each with a false node that it
    /// sees there. It sees a true one too, and those two must imply each other's opposites.
    fn cycle_ends(&self, hops: &Hops, conflicts: &Conflicts, most: usize) -> Vec<(NodeId, NodeId)> {
        let (graph, mut found) = (&self.implications.graph, Vec::new());
        for victim in conflicts.refuted().filter(|&id| conflicts.is_refuted(id, most)) {
            let mut seen = SmallVec::<[NodeId; 16]>::new();
            for &house in &graph.constraints_of(victim)[1..] {
                let ends = graph.options(house).iter().filter(|&&it| !hops.leaving(it).is_empty());
                ends.filter(|&&it| it != victim).for_each(|&end| seen.push(end));
            }
            // The fewest strong links by which one node's being false makes another true.
            let forward = |off, on| {
                let ways = hops.leaving(off).iter().flat_map(|first| {
                    let lasts = hops.leaving(on).iter();
                    let onward =
                        lasts.filter_map(|last| Some(2 + conflicts.distance(first.on, last.on)?));
                    onward.chain((first.on == on).then_some(1))
                });
                ways.min()
            };
            let closes = |off, on| {
                off != on
                    && conflicts.rules_out(on, off, most.saturating_sub(1))
                    && forward(off, on)
                        .zip(conflicts.distance(on, off))
                        .is_some_and(|(a, b)| a + b <= most)
            };
            let ends = seen.iter().filter(|&&off| seen.iter().any(|&on| closes(off, on)));
            found.extend(ends.map(|&off| (victim, off)));
        }
        found
    }

    /// It leaves out the true nodes that cannot lead to the aim within the limit. Nor can any that
    /// follows from them, so no first derivation that matters is changed.
    fn follow(&mut self, start: NodeId, aim: Aim, hops: &mut Hops, conflicts: &Conflicts) {
        if aim == Aim::Refute
            && !conflicts.is_refuted(start, self.limits[aim as usize].saturating_sub(1))
        {
            return;
        }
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
                    let visit = std::mem::replace(&mut self.visits[hop.on.index()], self.visit);
                    if visit != self.visit && targets.iter().any(leads_to) {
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
