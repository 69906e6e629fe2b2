//! The strong and weak links that one kind of chain may use, over the position's link graph.
//!
//! A *node* says that a digit stands in one of some cells of a house: one cell for a candidate,
//! several for a group. A *bond* is a list of nodes of which at most one is false, so any two are
//! strongly linked. Two nodes are *rivals*, or weakly linked, if they are disjoint parts of one
//! constraint. Cells that all see each other share a house, so this misses no weak link of a classic
//! puzzle. A variant's rules add more, between single candidates.

use std::cell::OnceCell;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::almost_locked::{self, AlmostLockedSet};
use super::graph::{ConstraintId, LinkGraph, NodeId};
use super::weak_links::WeakLinks;
use crate::cpu::{filter_without_branches, retain_without_branches};
use crate::deduction::{Ground, Node, StrongLink};
use crate::grid::{Candidate, CandidateGrid, Constraint, Digit, DigitSet, House, Slot, SlotSet};
use crate::limit::Limit;

/// The strong links of a kind of chain, besides almost locked sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) enum Strong {
    /// The conjugate pairs of these digits. Weak links then keep to the digit.
    OneDigit(DigitSet),
    /// Two-candidate cells. Weak links then go from cell to cell.
    Cells,
    /// Both of those, with weak links of every kind.
    Pairs,
    /// Those, and pairs of groups. Sets may then have an annex.
    Groups,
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

pub(in crate::techniques) struct Links {
    graph: Rc<LinkGraph>,
    has_weak_links_in_cells: bool,
    /// For each group, its part in each of its one or two houses.
    groups: Vec<SmallVec<[Part; 2]>>,
    /// For each constraint, the groups in it; empty if there are no groups at all.
    groups_in: Vec<SmallVec<[(NodeId, SlotSet); 7]>>,
    /// Each bond, with its range in `bonded_nodes`.
    bonds: Vec<(Bond, u32, u32)>,
    bonded_nodes: Vec<NodeId>,
    /// The bonds of two nodes come first, and those of sets after them.
    pair_count: usize,
    weak_links: OnceCell<WeakLinks>,
}

impl Links {
    pub(super) fn new(
        grid: &CandidateGrid,
        graph: Rc<LinkGraph>,
        strong: Strong,
        sets: &[AlmostLockedSet],
        limit: &Limit,
    ) -> Self {
        let is_wanted = |id| match (graph.constraint(id).region_and_digit(), strong) {
            (Some((_, digit)), Strong::OneDigit(digits)) => digits.contains(digit),
            (None, Strong::OneDigit(_)) | (Some(_), Strong::Cells) => false,
            _ => true,
        };
        let wanted = filter_without_branches(graph.pairs().iter().copied(), is_wanted);
        let pairs: Vec<_> = wanted.into_iter().map(|id| (id, graph.ends(id))).collect();
        let mut links =
            Self::of_pairs(graph, &pairs, matches!(strong, Strong::Pairs | Strong::Groups));
        if strong == Strong::Groups {
            links.add_grouped_pairs(grid);
        }
        links.pair_count = links.bonds.len();
        links.add_sets(sets, grid, limit);
        if strong == Strong::Groups {
            links.add_sets(&almost_locked::with_annexes(sets, grid), grid, limit);
        }
        links
    }

    /// Just these strong links, which may be those of a working copy of the position.
    pub(in crate::techniques) fn of_pairs(
        graph: Rc<LinkGraph>,
        pairs: &[(ConstraintId, [NodeId; 2])],
        has_weak_links_in_cells: bool,
    ) -> Self {
        let bond = |(at, &(id, _)): (u32, &(_, _))| (Bond::Constraint(id), 2 * at, 2 * at + 2);
        let ends: Vec<[NodeId; 2]> = pairs.iter().map(|&(_, ends)| ends).collect();
        Self {
            graph,
            has_weak_links_in_cells,
            groups: Vec::new(),
            groups_in: Vec::new(),
            bonds: (0..pairs.len() as u32).zip(pairs).map(bond).collect(),
            bonded_nodes: ends.into_flattened(),
            pair_count: pairs.len(),
            weak_links: OnceCell::new(),
        }
    }

    /// Bonds a digit's places in a house, where two crossings of a box and a line hold them all.
    fn add_grouped_pairs(&mut self, grid: &CandidateGrid) {
        for id in self.graph.constraint_ids() {
            let Constraint::House { house, digit } = self.graph.constraint(id) else { continue };
            if self.graph.options(id).len() < 3 {
                continue;
            }
            let places = grid.slots(house, digit);
            let crossings = grid.crossings(house).iter().map(|&(_, slots)| slots & places);
            let mut parts = SmallVec::<[SlotSet; 6]>::new();
            for part in crossings.filter(|&part| part != places && !part.is_empty()) {
                if parts.contains(&part) {
                    continue;
                }
                for &other in parts.iter().filter(|&&other| other | part == places) {
                    let ends = [other, part].map(|slots| self.node(house, digit, slots, grid));
                    self.add_bond(Bond::Constraint(id), &ends);
                }
                parts.push(part);
            }
        }
    }

    /// Bonds the digits of each set.
    fn add_sets(&mut self, sets: &[AlmostLockedSet], grid: &CandidateGrid, limit: &Limit) {
        let poller = limit.poller();
        for &set in sets.iter().take_while(|_| poller.check().is_ok()) {
            let node = |digit| {
                let (house, slots) = set.places(digit, grid);
                self.node(house, digit, slots, grid)
            };
            let nodes: SmallVec<[NodeId; 9]> = set.digits.iter().map(node).collect();
            self.add_bond(Bond::Set(set), &nodes);
        }
    }

    #[inline]
    fn add_bond(&mut self, bond: Bond, nodes: &[NodeId]) {
        let start = self.bonded_nodes.len() as u32;
        self.bonded_nodes.extend_from_slice(nodes);
        self.bonds.push((bond, start, self.bonded_nodes.len() as u32));
    }

    /// The node for some of a digit's places in a house. Equal nodes have one id.
    fn node(&mut self, house: House, digit: Digit, slots: SlotSet, grid: &CandidateGrid) -> NodeId {
        let own = self.part(house, digit, slots, grid);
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
        if let Some(other) = grid.crossing_with(house, slots) {
            let cells = slots.iter().map(|slot| grid.cell_at(house, slot));
            parts.push(self.part(
                other,
                digit,
                cells.map(|it| grid.slot_in(other, it)).collect(),
                grid,
            ));
        }
        let id = NodeId::from_index(self.node_count());
        parts.iter().for_each(|part| self.groups_in[part.of.index()].push((id, part.options)));
        self.groups.push(parts);
        id
    }

    fn part(&self, house: House, digit: Digit, slots: SlotSet, grid: &CandidateGrid) -> Part {
        let places = grid.slots(house, digit);
        let options = slots.iter().map(|slot| places.rank(slot));
        Part { of: self.graph.of_house(house, digit, grid), options: options.collect() }
    }

    pub(in crate::techniques) fn graph(&self) -> &LinkGraph {
        &self.graph
    }

    pub(super) fn weak_links(&self) -> &WeakLinks {
        self.weak_links.get_or_init(|| {
            WeakLinks::new(
                &self.graph,
                self.groups.len(),
                &self.bonded_nodes,
                &self.listed_rivals(),
            )
        })
    }

    /// The weak links of the groups and of a variant's rules.
    fn listed_rivals(&self) -> Vec<[NodeId; 2]> {
        let mut all = Vec::with_capacity(16 * self.groups.len());
        for (id, groups) in self.graph.constraint_ids().zip(&self.groups_in) {
            let options = self.graph.options(id);
            for (at, &(group, own)) in groups.iter().enumerate() {
                let outside = (SlotSet::first(options.len()) - own).iter();
                outside.for_each(|option| all.push(([group, options[option.index()]], true)));
                all.extend(groups[..at].iter().map(|it| ([group, it.0], (it.1 & own).is_empty())));
            }
        }
        for id in self.graph.candidate_ids().filter(|_| self.graph.has_rules()) {
            all.extend(self.rule_rivals(id).map(|it| ([id, it], id.index() < it.index())));
        }
        retain_without_branches(&mut all, |(_, is_wanted)| is_wanted);
        all.into_iter().map(|(ends, _)| ends).collect()
    }

    pub(super) fn has_weak_links_in_cells(&self) -> bool {
        self.has_weak_links_in_cells
    }

    /// The bonds' nodes, one bond after another.
    pub(super) fn bonded_nodes(&self) -> &[NodeId] {
        &self.bonded_nodes
    }

    /// Cuts a list with an entry for each of [those](Self::bonded_nodes) into its bonds.
    #[inline(always)]
    pub(super) fn pairs_and_sets<'a, T>(
        &self,
        entries: &'a [T],
    ) -> (&'a [[T; 2]], impl Iterator<Item = &'a [T]>) {
        let of_set = |&(_, start, end): &(Bond, u32, u32)| &entries[start as usize..end as usize];
        (
            entries[..2 * self.pair_count].as_chunks().0,
            self.bonds[self.pair_count..].iter().map(of_set),
        )
    }

    pub(super) fn bond_ids(&self) -> impl Iterator<Item = BondId> + use<> {
        (0..self.bonds.len() as u32).map(BondId)
    }

    pub(in crate::techniques) fn node_count(&self) -> usize {
        self.graph.candidate_ids().len() + self.groups.len()
    }

    /// Each bond with its nodes, in the order in which they were added.
    pub(in crate::techniques) fn bonds(&self) -> impl Iterator<Item = (BondId, &[NodeId])> {
        self.bond_ids().map(|id| (id, self.nodes_of(id)))
    }

    pub(in crate::techniques) fn nodes_of(&self, bond: BondId) -> &[NodeId] {
        let (_, start, end) = self.bonds[bond.0 as usize];
        &self.bonded_nodes[start as usize..end as usize]
    }

    /// The number of cells of the bond's set, if it is one.
    pub(in crate::techniques) fn set_size(&self, bond: BondId) -> Option<usize> {
        match self.bonds[bond.0 as usize].0 {
            Bond::Constraint(_) => None,
            Bond::Set(set) => Some(set.size()),
        }
    }

    /// A candidate's rivals by a variant's rules. Where weak links keep to a digit, so do these.
    fn rule_rivals(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let digit = |id| self.graph.candidate(id).digit;
        let all = self.graph.rule_rivals(node).iter().copied();
        all.filter(move |&rival| self.has_weak_links_in_cells || digit(rival) == digit(node))
    }

    /// One that shares two houses with the node comes twice.
    #[inline]
    pub(super) fn each_rival(&self, node: NodeId, mut visit: impl FnMut(NodeId)) {
        let mut visit_outside = |Part { of, options: own }| {
            let options = self.graph.options(of);
            let others = SlotSet::first(options.len()) - own;
            others.iter().for_each(|option| visit(options[option.index()]));
            let groups = self.groups_in.get(of.index()).into_iter().flatten();
            groups.filter(|it| (it.1 & own).is_empty()).for_each(|it| visit(it.0));
        };
        if let Some(parts) = self.parts_of_group(node) {
            return parts.iter().copied().for_each(visit_outside);
        }
        for &of in &self.graph.constraints_of(node)[usize::from(!self.has_weak_links_in_cells)..] {
            let before = self.graph.options(of).iter().filter(|it| it.index() < node.index());
            visit_outside(Part { of, options: SlotSet::of(Slot(before.count() as u8)) });
        }
        self.rule_rivals(node).for_each(visit);
    }

    pub(in crate::techniques) fn rivals(&self, node: NodeId) -> Vec<NodeId> {
        let mut rivals = Vec::with_capacity(32);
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
    pub(in crate::techniques) fn spell(&self, hop: Hop, grid: &CandidateGrid) -> StrongLink {
        let within = match self.bonds[hop.bond.0 as usize].0 {
            Bond::Constraint(id) => Ground::Constraint(self.graph.constraint(id)),
            Bond::Set(set) => {
                let mut cells: SmallVec<_> = set.cells(grid).collect();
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
