//! The strong and weak links that one kind of chain may use, over the position's link graph.
//!
//! A *node* says that a digit stands in one of some cells of a house: one cell for a candidate,
//! several for a group. A *bond* is a list of nodes of which at most one is false, so any two are
//! strongly linked. `rivals.rs` has the weak links.

mod rivals;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::almost_locked::{self, AlmostLockedSet};
use super::graph::{ConstraintId, LinkGraph, NodeId};
use super::weak_links::WeakLinks;
use crate::cpu::{filter_without_branches, with_wide_vectors};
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

/// One strong link, crossed in one direction: `off` is false, so `on` is true.
#[derive(Clone, Copy)]
pub(in crate::techniques) struct Hop {
    pub(in crate::techniques) bond: BondId,
    pub(in crate::techniques) off: NodeId,
    pub(in crate::techniques) on: NodeId,
}

/// A group, as some of the options of a constraint.
#[derive(Clone, Copy)]
struct Part {
    group: NodeId,
    of: ConstraintId,
    /// By their slots in the house, and by their positions in its list of options.
    slots: SlotSet,
    options: SlotSet,
    /// The position of that constraint's part before this one.
    earlier: Option<u32>,
}

pub(in crate::techniques) struct Links {
    graph: Rc<LinkGraph>,
    has_weak_links_in_cells: bool,
    /// For each group, the range of its parts, one for each of its one or two houses.
    groups: Vec<Range<usize>>,
    parts: Vec<Part>,
    /// For each constraint, the position in `parts` of its last; empty if there are no groups at all.
    last_parts: Vec<Option<u32>>,
    /// The bonds of two nodes, which come first, by their constraints.
    pairs: Vec<ConstraintId>,
    /// The others, each with its range in `bonded_nodes`.
    sets: Vec<(AlmostLockedSet, Range<usize>)>,
    bonded_nodes: Vec<NodeId>,
    /// For each choice of sources.
    weak_links: [OnceCell<Rc<WeakLinks>>; 2],
}

impl Links {
    pub(super) fn new(
        grid: &CandidateGrid,
        graph: Rc<LinkGraph>,
        strong: Strong,
        sets: &[AlmostLockedSet],
        limit: &Limit,
    ) -> Self {
        let (all, digit) =
            (graph.pairs(), |id| graph.constraint(id).region_and_digit().map(|it| it.1));
        let (in_cells, in_houses) = all.split_at(all.partition_point(|&id| graph.is_cell(id)));
        let pairs = match strong {
            Strong::OneDigit(digits) => {
                let is_wanted = |id| digit(id).is_some_and(|digit| digits.contains(digit));
                filter_without_branches(in_houses.iter().copied(), is_wanted)
            }
            Strong::Cells => in_cells.to_vec(),
            Strong::Pairs | Strong::Groups => all.to_vec(),
        };
        let ends = pairs.iter().map(|&id| graph.ends(id)).collect();
        let mut links =
            Self::of_pairs(graph, pairs, ends, matches!(strong, Strong::Pairs | Strong::Groups));
        if strong == Strong::Groups || !sets.is_empty() {
            links.last_parts = vec![None; links.graph.constraint_ids().len()];
            with_wide_vectors(
                #[inline(always)]
                || links.add_groups(strong, sets, grid, limit),
            );
        }
        links
    }

    #[inline(always)]
    fn add_groups(
        &mut self,
        strong: Strong,
        sets: &[AlmostLockedSet],
        grid: &CandidateGrid,
        limit: &Limit,
    ) {
        self.parts.reserve(self.last_parts.len() + 2 * sets.len());
        self.groups.reserve(self.last_parts.len() + 2 * sets.len());
        let mut with_annexes = Vec::new();
        if strong == Strong::Groups {
            self.add_grouped_pairs(grid);
            with_annexes = almost_locked::with_annexes(sets, grid);
        }
        self.sets.reserve(sets.len() + with_annexes.len());
        self.bonded_nodes.reserve(5 * self.sets.capacity());
        let poller = limit.poller();
        for &set in sets.iter().chain(&with_annexes).take_while(|_| poller.check().is_ok()) {
            self.add_set(set, grid);
        }
    }

    /// Just these strong links, which may be those of a working copy of the position.
    pub(in crate::techniques) fn of_pairs(
        graph: Rc<LinkGraph>,
        pairs: Vec<ConstraintId>,
        ends: Vec<[NodeId; 2]>,
        has_weak_links_in_cells: bool,
    ) -> Self {
        Self {
            graph,
            has_weak_links_in_cells,
            groups: Vec::new(),
            parts: Vec::new(),
            last_parts: Vec::new(),
            pairs,
            sets: Vec::new(),
            bonded_nodes: ends.into_flattened(),
            weak_links: Default::default(),
        }
    }

    /// Bonds a digit's places in a house, where two crossings of a box and a line hold them all.
    #[inline(always)]
    fn add_grouped_pairs(&mut self, grid: &CandidateGrid) {
        for id in self.graph.constraint_ids() {
            let Constraint::House { house, digit } = self.graph.constraint(id) else { continue };
            if self.graph.option_count(id) < 3 {
                continue;
            }
            // A house crosses no more houses than it has cells, in each direction.
            let mut parts = [SlotSet::default(); 2 * CandidateGrid::MAX_SIZE];
            let (places, mut count) = (grid.slots(house, digit), 0);
            for part in grid.crossings(house).iter().map(|&(_, slots)| slots & places) {
                let earlier = &parts[..count];
                if part == places || part.is_empty() || earlier.contains(&part) {
                    continue;
                }
                for &other in earlier.iter().filter(|&&other| other | part == places) {
                    for slots in [other, part] {
                        let node = self.node(house, digit, slots, grid);
                        self.bonded_nodes.push(node);
                    }
                    self.pairs.push(id);
                }
                parts[count] = part;
                count += 1;
            }
        }
    }

    /// Bonds the digits of a set.
    #[inline(always)]
    fn add_set(&mut self, set: AlmostLockedSet, grid: &CandidateGrid) {
        let start = self.bonded_nodes.len();
        for digit in set.digits.iter() {
            let (house, slots) = set.places(digit, grid);
            let node = self.node(house, digit, slots, grid);
            self.bonded_nodes.push(node);
        }
        self.sets.push((set, start..self.bonded_nodes.len()));
    }

    /// The node for some of a digit's places in a house. Equal nodes have one id.
    #[inline(always)]
    fn node(&mut self, house: House, digit: Digit, slots: SlotSet, grid: &CandidateGrid) -> NodeId {
        let of = self.graph.of_house(house, digit, grid);
        if let Some(slot) = slots.single() {
            return self.graph.options(of)[grid.slots(house, digit).rank(slot).index()];
        } else if let Some(known) = self.parts_in(of).find(|part| part.slots == slots) {
            return known.group;
        }
        let (group, start) = (NodeId::from_index(self.node_count()), self.parts.len());
        self.add_part(group, (house, digit), slots, grid);
        if let Some(other) = grid.crossing_with(house, slots) {
            let cells = slots.iter().map(|slot| grid.cell_at(house, slot));
            self.add_part(
                group,
                (other, digit),
                cells.map(|it| grid.slot_in(other, it)).collect(),
                grid,
            );
        }
        self.groups.push(start..self.parts.len());
        group
    }

    #[inline(always)]
    fn add_part(
        &mut self,
        group: NodeId,
        (house, digit): (House, Digit),
        slots: SlotSet,
        grid: &CandidateGrid,
    ) {
        let (of, places) = (self.graph.of_house(house, digit, grid), grid.slots(house, digit));
        let mut options = SlotSet::default();
        for slot in slots.iter() {
            options.insert(places.rank(slot));
        }
        let earlier = self.last_parts[of.index()].replace(self.parts.len() as u32);
        self.parts.push(Part { group, of, slots, options, earlier });
    }

    /// The groups in a constraint, last first.
    #[inline(always)]
    fn parts_in(&self, constraint: ConstraintId) -> impl Iterator<Item = &Part> {
        self.parts_from(self.last_parts[constraint.index()])
    }

    #[inline(always)]
    fn parts_from(&self, mut next: Option<u32>) -> impl Iterator<Item = &Part> {
        std::iter::from_fn(move || {
            Some(&self.parts[next? as usize]).inspect(|part| next = part.earlier)
        })
    }

    pub(in crate::techniques) fn graph(&self) -> &LinkGraph {
        &self.graph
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
        let sets = self.sets.iter().map(|(_, range)| &entries[range.clone()]);
        (entries[..2 * self.pairs.len()].as_chunks().0, sets)
    }

    /// The bond that has this position in [`bonded_nodes`](Self::bonded_nodes).
    pub(super) fn bond_at(&self, position: usize) -> BondId {
        let is_before = |(_, range): &(_, Range<usize>)| range.end <= position;
        BondId(((position / 2).min(self.pairs.len()) + self.sets.partition_point(is_before)) as u32)
    }

    /// The positions there of a bond's nodes.
    pub(super) fn positions(&self, BondId(bond): BondId) -> Range<usize> {
        let of_pair = 2 * bond as usize..2 * bond as usize + 2;
        self.set(BondId(bond)).map_or(of_pair, |(_, range)| range.clone())
    }

    fn set(&self, bond: BondId) -> Option<&(AlmostLockedSet, Range<usize>)> {
        Some(&self.sets[(bond.0 as usize).checked_sub(self.pairs.len())?])
    }

    pub(in crate::techniques) fn node_count(&self) -> usize {
        self.graph.candidate_ids().len() + self.groups.len()
    }

    /// The bonds of two nodes, with their constraints.
    pub(in crate::techniques) fn pairs(&self) -> impl Iterator<Item = (ConstraintId, [NodeId; 2])> {
        self.pairs.iter().copied().zip(self.bonded_nodes.as_chunks().0.iter().copied())
    }

    /// Each bond with its nodes, in the order in which they were added.
    pub(in crate::techniques) fn bonds(&self) -> impl Iterator<Item = (BondId, &[NodeId])> {
        let count = (self.pairs.len() + self.sets.len()) as u32;
        (0..count).map(BondId).map(|id| (id, self.nodes_of(id)))
    }

    pub(in crate::techniques) fn nodes_of(&self, bond: BondId) -> &[NodeId] {
        &self.bonded_nodes[self.positions(bond)]
    }

    /// The number of cells of the bond's set, if it is one.
    pub(in crate::techniques) fn set_size(&self, bond: BondId) -> Option<usize> {
        self.set(bond).map(|(set, _)| set.size())
    }

    /// `None` for a group.
    pub(in crate::techniques) fn candidate(&self, node: NodeId) -> Option<Candidate> {
        self.parts_of_group(node).is_none().then(|| self.graph.candidate(node))
    }

    fn parts_of_group(&self, node: NodeId) -> Option<&[Part]> {
        let group = node.index().checked_sub(self.graph.candidate_ids().len())?;
        Some(&self.parts[self.groups[group].clone()])
    }

    /// The hop as evidence.
    pub(in crate::techniques) fn spell(&self, hop: Hop, grid: &CandidateGrid) -> StrongLink {
        let within = match self.set(hop.bond) {
            None => Ground::Constraint(self.graph.constraint(self.pairs[hop.bond.0 as usize])),
            Some(&(set, _)) => {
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
