//! What follows from one assumption, in Sudoku Explainer's order: a pending true node always goes
//! before a false one, and the first contradiction ends it.

use std::ops::Range;

use super::lemma::{FindLemmas, Lemma, Nesting};
use crate::grid::CandidateGrid;
use crate::limit::{Limit, Stopped};
use crate::techniques::shared::graph::{ConstraintId, NodeId};
use crate::techniques::shared::implications::{Implications, Position, Rivals, State};
use crate::techniques::shared::literal::Literal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rules {
    /// Whether links within a cell are followed, besides those of houses.
    pub(super) uses_cells: bool,
    /// Whether false nodes leave the working copy, and so make new strong links.
    pub(super) is_dynamic: bool,
    /// What is tried when it runs dry: nothing at 0, patterns at 1, and chains above that.
    pub(super) depth: usize,
}

impl Rules {
    pub(super) const NISHIO: Self = Self { uses_cells: false, is_dynamic: true, depth: 0 };
    pub(super) const MULTIPLE: Self = Self { uses_cells: true, is_dynamic: false, depth: 0 };

    pub(super) const fn dynamic(depth: usize) -> Self {
        Self { uses_cells: true, is_dynamic: true, depth }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// It is false, as this rival is true.
    Rival(NodeId),
    /// It is true, as the constraint's other options are false.
    LastOption(ConstraintId),
    /// It is false, by the lemma at this position.
    Lemma(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) literal: Literal,
    /// The fewest nodes that its branch can have.
    pub(super) depth: u16,
    pub(super) cause: Cause,
}

impl Node {
    pub(super) fn assumed(literal: Literal) -> Self {
        Self { literal, depth: 1, cause: Cause::Assumed }
    }
}

/// What one assumption led to.
#[derive(Clone)]
pub(super) struct Trail {
    /// Its true nodes in the order of derivation, and then its false ones.
    pub(super) nodes: Range<usize>,
    /// The node whose opposite was already there.
    pub(super) clash: Option<Node>,
}

/// Follows any number of assumptions from one position, and keeps all their nodes.
pub(super) struct Propagator<'a> {
    pub(super) implications: &'a Implications,
    pub(super) start: &'a Position,
    pub(super) rules: Rules,
    pub(super) nodes: Vec<Node>,
    pub(super) lemmas: Vec<Lemma>,
    /// Whether lemmas come with their evidence, which few of them ever need.
    pub(super) explains: bool,
    rivals: &'a Rivals,
    grid: &'a CandidateGrid,
    find_lemmas: FindLemmas,
    limit: &'a Limit,
    working: Position,
    /// Room for every candidate and one more, so that adding a node takes no branch.
    false_nodes: Vec<Node>,
    false_count: usize,
}

impl<'a> Propagator<'a> {
    pub(super) fn new(
        implications: &'a Implications,
        grid: &'a CandidateGrid,
        start: &'a Position,
        rules: Rules,
        find_lemmas: FindLemmas,
        limit: &'a Limit,
    ) -> Self {
        Self {
            implications,
            start,
            rules,
            nodes: Vec::with_capacity(16 * implications.count()),
            lemmas: Vec::new(),
            explains: false,
            rivals: implications.rivals(),
            grid,
            find_lemmas,
            limit,
            working: start.clone(),
            false_nodes: vec![Node::assumed(Literal::from_index(0)); implications.count() + 1],
            false_count: 0,
        }
    }

    /// It may leave out the nodes whose branches have `bound` nodes or more.
    pub(super) fn assume(&mut self, literal: Literal, bound: usize) -> Result<Trail, Stopped> {
        self.working.states.copy_from_slice(&self.start.states);
        if self.rules.is_dynamic {
            self.working.tallies.copy_from_slice(&self.start.tallies);
        }
        let (first, mut next_false) = (self.nodes.len(), 0);
        let mut next_true = first;
        self.false_count = 0;
        self.record(Node::assumed(literal));
        let clash = loop {
            let clash = if let Some(&node) = self.nodes.get(next_true) {
                next_true += 1;
                self.rule_out_rivals(node)
            } else if let Some(&node) = self.false_nodes[..self.false_count].get(next_false) {
                // Without lemmas, depths never fall along the queue.
                if usize::from(node.depth) + 1 >= bound && self.rules.depth == 0 {
                    break None;
                }
                next_false += 1;
                self.force_last_options(node)
            } else if self.rules.depth > 0 && self.add_lemmas()? {
                continue;
            } else {
                break None;
            };
            if clash.is_some() {
                break clash;
            }
        };
        self.nodes.extend_from_slice(&self.false_nodes[..self.false_count]);
        Ok(Trail { nodes: first..self.nodes.len(), clash })
    }

    pub(super) fn check_time(&self) -> Result<(), Stopped> {
        self.limit.check()
    }

    fn record(&mut self, node: Node) {
        let state = &mut self.working.states[node.literal.node().index()];
        if node.literal.holds() {
            *state = State::True;
            self.nodes.push(node);
        } else {
            *state = State::False;
            self.false_nodes[self.false_count] = node;
            self.false_count += 1;
        }
    }

    fn rule_out_rivals(&mut self, parent: Node) -> Option<Node> {
        let (id, depth, mut count) = (parent.literal.node(), parent.depth + 1, self.false_count);
        let (states, mut clash) = (&mut self.working.states[..], None);
        for &rival in self.rivals.of(id, self.rules.uses_cells) {
            let node = Node { literal: !Literal::of(rival), depth, cause: Cause::Rival(id) };
            let state = std::mem::replace(&mut states[rival.index()], State::False);
            if state == State::True {
                clash = Some(node);
                break;
            }
            self.false_nodes[count] = node;
            count += usize::from(state == State::Open);
        }
        self.false_count = count;
        clash
    }

    fn force_last_options(&mut self, parent: Node) -> Option<Node> {
        let id = parent.literal.node();
        let constraints = self.implications.graph.constraints_of(id);
        let tallies = constraints.map(|it| self.working.tally(it));
        if self.rules.is_dynamic {
            for (constraint, tally) in constraints.iter().zip(tallies) {
                self.working.tallies[constraint.index()] = tally.without(id);
            }
        }
        let pairs = (0..4).fold(0, |mask, at| mask | u64::from(tallies[at].count() == 2) << at);
        for at in crate::grid::ones(pairs & !u64::from(!self.rules.uses_cells)) {
            let last = tallies[at].partner(id)?;
            let cause = Cause::LastOption(constraints[at]);
            let node = Node { literal: Literal::of(last), depth: parent.depth + 1, cause };
            match self.working.states[last.index()] {
                State::Open => self.record(node),
                State::False => return Some(node),
                State::True => {}
            }
        }
        None
    }

    /// Says whether there were any.
    fn add_lemmas(&mut self) -> Result<bool, Stopped> {
        let nesting = Nesting {
            implications: self.implications,
            grid: self.grid,
            start: self.start,
            working: &self.working,
            explains: self.explains,
            limit: self.limit,
        };
        let known = self.false_count;
        for lemma in (self.find_lemmas)(&nesting, self.rules.depth)? {
            let cause = Cause::Lemma(self.lemmas.len() as u32);
            for &victim in &lemma.victims {
                if self.working.states[victim.index()] == State::Open {
                    self.record(Node { literal: !Literal::of(victim), depth: 2, cause });
                }
            }
            self.lemmas.push(lemma);
        }
        Ok(self.false_count > known)
    }
}
