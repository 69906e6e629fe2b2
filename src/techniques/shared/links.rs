//! The strong and weak links that one kind of chain may use, over the position's link graph.
//!
//! A *node* says that a digit stands in one of some cells of a house: one cell for a candidate,
//! several for a group. A *bond* is a list of nodes of which at most one is false, so any two are
//! strongly linked. Two nodes are *rivals*, or weakly linked, if they are disjoint parts of one
//! constraint. Cells that all see each other always share a house, so this misses no weak link.

use smallvec::{SmallVec, smallvec};

use super::almost_locked::AlmostLockedSet;
use super::graph::{ConstraintId, LinkGraph, NodeId};
use crate::deduction::{Ground, Node, StrongLink};
use crate::grid::{Candidate, CandidateGrid, Constraint, Digit, House, Slot, SlotSet};

/// Which constraints give weak links.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) enum Rivalry {
    /// The houses alone, so that a weak link keeps its digit.
    Houses,
    HousesAndCells,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) struct BondId(u32);

#[derive(Clone, Copy)]
enum Bond {
    Constraint(ConstraintId),
    Set(AlmostLockedSet),
}

/// One strong link, crossed in one direction: `off` is false, so `on` is true.
#[derive(Clone, Copy)]
pub(in crate::techniques) struct Hop {
    pub(in crate::techniques) bond: BondId,
    pub(in crate::techniques) off: NodeId,
    pub(in crate::techniques) on: NodeId,
}

/// Some of a constraint's options. Here a slot is a position in its list of options.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Part {
    of: ConstraintId,
    options: SlotSet,
}

pub(in crate::techniques) struct Links<'a> {
    grid: &'a CandidateGrid,
    graph: &'a LinkGraph,
    rivalry: Rivalry,
    /// For each group, its part in each of its one or two houses.
    groups: Vec<SmallVec<[Part; 2]>>,
    /// For each constraint, the groups in it; empty if there are no groups at all.
    groups_in: Vec<SmallVec<[(NodeId, SlotSet); 7]>>,
    /// Each bond, with its range in `seats`.
    bonds: Vec<(Bond, u32, u32)>,
    seats: Vec<NodeId>,
}

impl<'a> Links<'a> {
    /// The weak links between candidates, and no strong link yet.
    pub(in crate::techniques) fn new(
        grid: &'a CandidateGrid,
        graph: &'a LinkGraph,
        rivalry: Rivalry,
    ) -> Self {
        let (groups, groups_in) = Default::default();
        let (bonds, seats) = (Vec::with_capacity(128), Vec::with_capacity(256));
        Self { grid, graph, rivalry, groups, groups_in, bonds, seats }
    }

    /// Bonds the two options of each `wanted` constraint that has two.
    pub(in crate::techniques) fn add_pairs(&mut self, wanted: impl Fn(Constraint) -> bool) {
        for id in self.graph.constraint_ids() {
            if let &[a, b] = self.graph.options(id)
                && wanted(self.graph.constraint(id))
            {
                self.add_bond(Bond::Constraint(id), &[a, b]);
            }
        }
    }

    /// Bonds a digit's places in a house, where two crossings of a box and a line hold them all.
    pub(in crate::techniques) fn add_grouped_pairs(&mut self) {
        for id in self.graph.constraint_ids() {
            let Constraint::House { house, digit } = self.graph.constraint(id) else { continue };
            if self.graph.options(id).len() < 3 {
                continue;
            }
            let places = self.grid.slots(house, digit);
            let crossings = self.grid.crossings(house).iter().map(|&(_, slots)| slots & places);
            let mut parts = SmallVec::<[SlotSet; 6]>::new();
            for part in crossings.filter(|&part| part != places && !part.is_empty()) {
                if parts.contains(&part) {
                    continue;
                }
                for &other in parts.iter().filter(|&&other| other | part == places) {
                    let ends = [other, part].map(|slots| self.node(house, digit, slots));
                    self.add_bond(Bond::Constraint(id), &ends);
                }
                parts.push(part);
            }
        }
    }

    /// Bonds the digits of each set.
    pub(in crate::techniques) fn add_sets(&mut self, sets: &[AlmostLockedSet]) {
        for &set in sets {
            let node = |digit| {
                let (house, slots) = set.places(digit, self.grid);
                self.node(house, digit, slots)
            };
            let nodes: SmallVec<[NodeId; 9]> = set.digits.iter().map(node).collect();
            self.add_bond(Bond::Set(set), &nodes);
        }
    }

    fn add_bond(&mut self, bond: Bond, nodes: &[NodeId]) {
        let start = self.seats.len() as u32;
        self.seats.extend_from_slice(nodes);
        self.bonds.push((bond, start, self.seats.len() as u32));
    }

    /// The node for some of a digit's places in a house. Equal nodes have one id.
    fn node(&mut self, house: House, digit: Digit, slots: SlotSet) -> NodeId {
        let own = self.part(house, digit, slots);
        if let Some(option) = own.options.single() {
            return self.graph.options(own.of)[option.index()];
        }
        if self.groups_in.is_empty() {
            self.groups_in.resize_with(self.graph.constraint_ids().len(), SmallVec::new);
        }
        let known = self.groups_in[own.of.index()].iter().find(|it| it.1 == own.options);
        if let Some(&(id, _)) = known {
            return id;
        }
        let mut parts: SmallVec<[Part; 2]> = smallvec![own];
        if let Some(other) = self.grid.crossing_with(house, slots) {
            let cells = slots.iter().map(|slot| self.grid.cell_at(house, slot));
            parts.push(self.part(
                other,
                digit,
                cells.map(|it| self.grid.slot_in(other, it)).collect(),
            ));
        }
        let id = NodeId::from_index(self.node_count());
        parts.iter().for_each(|part| self.groups_in[part.of.index()].push((id, part.options)));
        self.groups.push(parts);
        id
    }

    fn part(&self, house: House, digit: Digit, slots: SlotSet) -> Part {
        let places = self.grid.slots(house, digit);
        let options = slots.iter().map(|slot| places.rank(slot));
        Part { of: self.graph.of_house(house, digit, self.grid), options: options.collect() }
    }

    pub(in crate::techniques) fn graph(&self) -> &'a LinkGraph {
        self.graph
    }

    pub(super) fn node_count(&self) -> usize {
        self.graph.candidate_ids().len() + self.groups.len()
    }

    /// Each bond with its nodes, in the order in which they were added.
    pub(super) fn bonds(&self) -> impl Iterator<Item = (BondId, &[NodeId])> {
        (0..self.bonds.len() as u32).map(BondId).map(|id| (id, self.nodes_of(id)))
    }

    pub(in crate::techniques) fn nodes_of(&self, bond: BondId) -> &[NodeId] {
        let (_, start, end) = self.bonds[bond.0 as usize];
        &self.seats[start as usize..end as usize]
    }

    /// The number of cells of the bond's set, if it is one.
    pub(in crate::techniques) fn set_size(&self, bond: BondId) -> Option<usize> {
        match self.bonds[bond.0 as usize].0 {
            Bond::Constraint(_) => None,
            Bond::Set(set) => Some(set.size()),
        }
    }

    /// The constraints in which a candidate has weak links.
    pub(super) fn constraints_of(&self, candidate: NodeId) -> &[ConstraintId] {
        &self.graph.constraints_of(candidate)[usize::from(self.rivalry == Rivalry::Houses)..]
    }

    /// Calls `visit` with each rival of a node. One that shares two houses with it comes twice.
    #[inline]
    pub(super) fn each_rival(&self, node: NodeId, mut visit: impl FnMut(NodeId)) {
        if let Some(parts) = self.parts_of_group(node) {
            self.each_rival_of_group(node, &mut visit);
            return parts.iter().for_each(|&part| self.each_rival_group(part, &mut visit));
        }
        for &of in self.constraints_of(node) {
            let options = self.graph.options(of);
            options.iter().filter(|&&it| it != node).for_each(|&rival| visit(rival));
            if self.groups_in.get(of.index()).is_some_and(|groups| !groups.is_empty()) {
                let own = options.iter().take_while(|&&it| it != node).count();
                self.each_rival_group(
                    Part { of, options: SlotSet::of(Slot(own as u8)) },
                    &mut visit,
                );
            }
        }
    }

    /// Calls `visit` with the candidates among a group's rivals.
    pub(super) fn each_rival_of_group(&self, group: NodeId, mut visit: impl FnMut(NodeId)) {
        for part in self.parts_of_group(group).unwrap_or_default() {
            let options = self.graph.options(part.of);
            let others = SlotSet::first(options.len()) - part.options;
            others.iter().for_each(|option| visit(options[option.index()]));
        }
    }

    fn each_rival_group(&self, part: Part, visit: &mut impl FnMut(NodeId)) {
        for &(group, options) in &self.groups_in[part.of.index()] {
            if (options & part.options).is_empty() {
                visit(group);
            }
        }
    }

    pub(in crate::techniques) fn rivals(&self, node: NodeId) -> SmallVec<[NodeId; 24]> {
        let mut rivals = SmallVec::new();
        self.each_rival(node, |rival| rivals.push(rival));
        rivals
    }

    /// The candidates that are false if either node is true. Some may come twice.
    pub(in crate::techniques) fn common_rivals(&self, a: NodeId, b: NodeId) -> Vec<Candidate> {
        let of_b = self.rivals(b);
        let common = self.rivals(a).into_iter().filter(|it| of_b.contains(it));
        common.filter_map(|it| self.candidate(it)).collect()
    }

    /// `None` for a group.
    pub(in crate::techniques) fn candidate(&self, node: NodeId) -> Option<Candidate> {
        self.parts_of_group(node).is_none().then(|| self.graph.candidate(node))
    }

    fn parts_of_group(&self, node: NodeId) -> Option<&[Part]> {
        Some(&self.groups[node.index().checked_sub(self.graph.candidate_ids().len())?])
    }

    /// The hop as evidence.
    pub(in crate::techniques) fn spell(&self, hop: Hop) -> StrongLink {
        let within = match self.bonds[hop.bond.0 as usize].0 {
            Bond::Constraint(id) => Ground::Constraint(self.graph.constraint(id)),
            Bond::Set(set) => {
                let mut cells: SmallVec<_> = set.cells(self.grid).collect();
                cells.sort_unstable();
                Ground::Set { cells, digits: set.digits }
            }
        };
        StrongLink { from: self.spell_node(hop.off), to: self.spell_node(hop.on), within }
    }

    fn spell_node(&self, node: NodeId) -> Node {
        let Some(&[part, ..]) = self.parts_of_group(node) else {
            return self.graph.candidate(node).into();
        };
        let option = |it: Slot| self.graph.candidate(self.graph.options(part.of)[it.index()]);
        let cells = part.options.iter().map(|it| option(it).cell).collect();
        Node { digit: option(Slot(0)).digit, cells }
    }
}
