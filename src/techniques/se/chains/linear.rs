//! Cycles and forcing chains, in which each node rests on the one before. A breadth-first search
//! runs from each candidate, and keeps each node's first derivation.

use smallvec::{SmallVec, smallvec};

use super::conflicts::Conflicts;
use super::length_surcharge;
use crate::deduction::{Evidence, Ground, SeRating, StrongLink};
use crate::solve::{Deadline, TimedOut};
use crate::techniques::shared::bit_rows::{has, members, unite};
use crate::techniques::shared::graph::{ConstraintId, NodeId};
use crate::techniques::shared::web::{Position, Web};

/// The best chain or, if all are wanted, all of them, best first.
pub(super) fn find(
    web: &Web,
    position: &Position,
    wants_all: bool,
    deadline: Deadline,
) -> Result<Vec<Chain>, TimedOut> {
    let Some(conflicts) = Conflicts::new(web, position) else { return Ok(Vec::new()) };
    let mut search = Search {
        web,
        position,
        conflicts: &conflicts,
        wants_all,
        found: Vec::new(),
        queue: Vec::new(),
        visits: vec![[0; 2]; web.count()],
        visit: 0,
    };
    for pass in [Pass::Digit, Pass::Cells, Pass::Mixed] {
        for start in web.graph.candidate_ids().filter(|&it| position.has(it)) {
            search.start_from(start, pass);
        }
        deadline.check()?;
    }
    search.found.sort_by_key(|chain| chain.rank);
    Ok(search.found)
}

/// Which links a search follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    /// Those of houses.
    Digit,
    /// All weak links, and the strong links of cells.
    Cells,
    Mixed,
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

/// A strong link, read from its false end.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub(super) off: NodeId,
    pub(super) on: NodeId,
    within: ConstraintId,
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
    pub(super) fn grounds(&self, web: &Web) -> impl Iterator<Item = ConstraintId> {
        let following = self.hops.iter().cycle().skip(1);
        let turns = self.hops.iter().zip(following).filter(|_| self.aim == Aim::Cycle);
        let weak = turns.map(|(hop, next)| web.shared_constraint(hop.on, next.off));
        self.hops.iter().map(|hop| hop.within).chain(weak)
    }

    pub(super) fn evidence(&self, web: &Web) -> Evidence {
        let link = |hop: &Hop| StrongLink {
            from: web.graph.candidate(hop.off).into(),
            to: web.graph.candidate(hop.on).into(),
            within: Ground::Constraint(web.graph.constraint(hop.within)),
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

struct Search<'a> {
    web: &'a Web,
    position: &'a Position,
    conflicts: &'a Conflicts,
    wants_all: bool,
    found: Vec<Chain>,
    /// The first entry stands for the start.
    queue: Vec<Reached>,
    /// For each candidate, the last search that derived it false, and true.
    visits: Vec<[u32; 2]>,
    visit: u32,
}

impl<'a> Search<'a> {
    fn start_from(&mut self, start: NodeId, pass: Pass) {
        let (conflicts, refuted) = (self.conflicts, &self.conflicts.refuted);
        let partners: SmallVec<[NodeId; 4]> = self.hops(start, pass).map(|it| it.on).collect();
        // A true node leads to the start being true only if it rules out one of these.
        let leads_back = |id: NodeId| partners.iter().any(|&it| has(conflicts.of(it), id.index()));
        // What a cycle eliminates conflicts with both ends of each of its strong links.
        let has_victim = |&partner: &NodeId| {
            conflicts.of(start).iter().zip(conflicts.of(partner)).any(|(a, b)| a & b != 0)
        };
        if partners.iter().any(has_victim) {
            self.follow(start, pass, Aim::Cycle, leads_back);
        }
        if pass != Pass::Cells && has(refuted, start.index()) {
            self.follow(start, pass, Aim::Refute, |id| has(conflicts.of(id), start.index()));
        }
        if pass != Pass::Cells && partners.iter().any(|it| has(refuted, it.index())) {
            self.follow(start, pass, Aim::Prove, leads_back);
        }
    }

    /// The strong links from a false node.
    fn hops(&self, off: NodeId, pass: Pass) -> impl Iterator<Item = Hop> + use<'a> {
        let (constraints, position) = (self.web.graph.constraints_of(off), self.position);
        let followed = match pass {
            Pass::Digit => &constraints[1..],
            Pass::Cells => &constraints[..1],
            Pass::Mixed => &constraints[..],
        };
        let hop =
            move |&within| Some(Hop { off, on: position.tally(within).partner(off)?, within });
        followed.iter().filter_map(hop)
    }

    /// True nodes that are not `useful` lead to no node that is, so leaving them out changes no
    /// first derivation that matters.
    fn follow(&mut self, start: NodeId, pass: Pass, aim: Aim, useful: impl Fn(NodeId) -> bool) {
        self.visit += 1;
        self.visits[start.index()][usize::from(aim != Aim::Prove)] = self.visit;
        let origin = Hop { off: start, on: start, within: ConstraintId::default() };
        self.queue.clear();
        self.queue.push(Reached { hop: origin, parent: 0, strong_links: 0 });
        let (mut next, mut layer) = (0, None);
        while let Some(&Reached { hop: Hop { on, .. }, strong_links, .. }) = self.queue.get(next) {
            let least = strong_links + usize::from(aim != Aim::Refute);
            if layer.replace(least) != Some(least) && !self.wants(Rank::new(pass, aim, least)) {
                return;
            }
            let is_assumed_false = next == 0 && aim == Aim::Prove;
            let rivals = match is_assumed_false {
                true => std::slice::from_ref(&start),
                false => self.web.rivals(on, pass != Pass::Digit),
            };
            if aim == Aim::Refute && rivals.contains(&start) {
                return self.offer(start, pass, aim, self.path(next));
            }
            for &off in rivals.iter().filter(|&&it| self.position.has(it)) {
                let is_new = std::mem::replace(&mut self.visits[off.index()][0], self.visit)
                    != self.visit
                    || is_assumed_false;
                if !is_new && aim != Aim::Cycle {
                    continue;
                }
                let mut has_closed = false;
                for hop in self.hops(off, pass) {
                    if hop.on == start && aim != Aim::Refute {
                        if next > 0 && !std::mem::replace(&mut has_closed, true) {
                            let mut path = self.path(next);
                            if aim == Aim::Prove || path.iter().all(|it| it.off != off) {
                                path.push(hop);
                                self.offer(start, pass, aim, path);
                            }
                            if aim == Aim::Prove {
                                return;
                            }
                        }
                    } else if self.visits[hop.on.index()][1] != self.visit && useful(hop.on) {
                        self.visits[hop.on.index()][1] = self.visit;
                        self.queue.push(Reached {
                            hop,
                            parent: next,
                            strong_links: strong_links + 1,
                        });
                    }
                }
            }
            next += 1;
        }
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

    fn wants(&self, rank: Rank) -> bool {
        self.wants_all || self.found.first().is_none_or(|best| rank < best.rank)
    }

    fn offer(&mut self, start: NodeId, pass: Pass, aim: Aim, hops: SmallVec<[Hop; 8]>) {
        let (web, rank) = (self.web, Rank::new(pass, aim, hops.len()));
        let victims = match aim {
            Aim::Cycle => self.victims_of_cycle(&hops),
            Aim::Refute => smallvec![start],
            Aim::Prove => {
                let of_cell = web.options(web.graph.constraints_of(start)[0], self.position);
                of_cell.filter(|&it| it != start).collect()
            }
        };
        if !victims.is_empty() && self.wants(rank) {
            if !self.wants_all {
                self.found.clear();
            }
            self.found.push(Chain { rank, aim, start, hops, victims });
        }
    }

    fn victims_of_cycle(&self, hops: &[Hop]) -> SmallVec<[NodeId; 4]> {
        let (graph, rows) = (&self.web.graph, &self.web.rival_rows);
        let mut seeing: [SmallVec<[u64; 8]>; 2] = [(); 2].map(|_| smallvec![0; rows.width()]);
        for hop in hops {
            unite(&mut seeing[0], rows.row(hop.off.index()));
            unite(&mut seeing[1], rows.row(hop.on.index()));
        }
        let cell = |id| graph.constraints_of(id)[0];
        let is_off_cycle = |&id: &NodeId| {
            hops.iter().all(|hop| ![cell(hop.off), cell(hop.on)].contains(&cell(id)))
        };
        let both = seeing[0].iter().zip(&seeing[1]).zip(&self.conflicts.refuted);
        let both = members(both.map(|((a, b), refuted)| a & b & refuted));
        both.map(NodeId::from_index).filter(is_off_cycle).collect()
    }
}
