//! What follows from one assumption, in Sudoku Explainer's order: a pending true node always goes
//! before a false one, and the first contradiction ends it.

use std::ops::Range;

use super::lemma::{FindLemmas, Lemma, Nesting};
use crate::grid::{CandidateGrid, ones};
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
    /// Each has room for every candidate and one more, so that adding a node takes no branch.
    true_nodes: Queue,
    false_nodes: Queue,
}

#[derive(Clone)]
struct Queue {
    room: Vec<Node>,
    /// So many have been added, and so many of those followed.
    end: usize,
    next: usize,
}

impl Queue {
    fn nodes(&self) -> &[Node] {
        &self.room[..self.end]
    }

    fn push(&mut self, node: Node) {
        self.room[self.end] = node;
        self.end += 1;
    }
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
        let room = vec![Node::assumed(Literal::from_index(0)); implications.count() + 1];
        let queue = Queue { room, end: 0, next: 0 };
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
            true_nodes: queue.clone(),
            false_nodes: queue,
        }
    }

    /// It may leave out the nodes whose branches have `bound` nodes or more.
    pub(super) fn assume(&mut self, literal: Literal, bound: usize) -> Result<Trail, Stopped> {
        self.working.states.copy_from_slice(&self.start.states);
        if self.rules.is_dynamic {
            self.working.tallies.copy_from_slice(&self.start.tallies);
        }
        for queue in [&mut self.true_nodes, &mut self.false_nodes] {
            (queue.end, queue.next) = (0, 0);
        }
        self.record(Node::assumed(literal));
        // Without lemmas, depths never fall along the queue.
        let bound = if self.rules.depth == 0 { bound } else { usize::MAX };
        let mut clash = self.propagate(bound);
        while clash.is_none() && self.rules.depth > 0 && self.add_lemmas()? {
            clash = self.propagate(bound);
        }
        let first = self.nodes.len();
        self.nodes.extend_from_slice(self.true_nodes.nodes());
        self.nodes.extend_from_slice(self.false_nodes.nodes());
        Ok(Trail { nodes: first..self.nodes.len(), clash })
    }

    pub(super) fn check_time(&self) -> Result<(), Stopped> {
        self.limit.check()
    }

    fn record(&mut self, node: Node) {
        let (state, queue) = match node.literal.holds() {
            true => (State::True, &mut self.true_nodes),
            false => (State::False, &mut self.false_nodes),
        };
        self.working.states[node.literal.node().index()] = state;
        queue.push(node);
    }

    /// Follows the nodes that wait, and returns the first clash. All that it touches is local, as this is
    /// where a hard puzzle's time goes.
    fn propagate(&mut self, bound: usize) -> Option<Node> {
        let (graph, rivals, rules) = (&*self.implications.graph, self.rivals, self.rules);
        let (states, tallies) = (&mut self.working.states[..], &mut self.working.tallies[..]);
        let (true_nodes, false_nodes) =
            (&mut self.true_nodes.room[..], &mut self.false_nodes.room[..]);
        let (mut next_true, mut true_end) = (self.true_nodes.next, self.true_nodes.end);
        let (mut next_false, mut false_end) = (self.false_nodes.next, self.false_nodes.end);
        let clash = 'all: loop {
            while next_true < true_end {
                let (id, depth) =
                    (true_nodes[next_true].literal.node(), true_nodes[next_true].depth + 1);
                next_true += 1;
                for &rival in rivals.of(id, rules.uses_cells) {
                    let node =
                        Node { literal: !Literal::of(rival), depth, cause: Cause::Rival(id) };
                    let state = std::mem::replace(&mut states[rival.index()], State::False);
                    if state == State::True {
                        break 'all Some(node);
                    }
                    false_nodes[false_end] = node;
                    false_end += usize::from(state == State::Open);
                }
            }
            if next_false == false_end || usize::from(false_nodes[next_false].depth) + 1 >= bound {
                break None;
            }
            let (id, depth) =
                (false_nodes[next_false].literal.node(), false_nodes[next_false].depth + 1);
            next_false += 1;
            let (constraints, mut pairs) = (graph.constraints_of(id), 0);
            for (kind, constraint) in constraints.iter().enumerate() {
                let tally = &mut tallies[constraint.index()];
                pairs |= u64::from(tally.count() == 2) << kind;
                if rules.is_dynamic {
                    *tally = tally.without(id);
                }
            }
            for constraint in
                ones(pairs & !u64::from(!rules.uses_cells)).map(|kind| constraints[kind % 4])
            {
                let tally = tallies[constraint.index()];
                let Some(last) =
                    (if rules.is_dynamic { tally.single() } else { tally.partner(id) })
                else {
                    continue;
                };
                let node = Node {
                    literal: Literal::of(last),
                    depth,
                    cause: Cause::LastOption(constraint),
                };
                let state = &mut states[last.index()];
                if *state == State::False {
                    break 'all Some(node);
                }
                true_nodes[true_end] = node;
                true_end += usize::from(std::mem::replace(state, State::True) == State::Open);
            }
        };
        (self.true_nodes.next, self.true_nodes.end) = (next_true, true_end);
        (self.false_nodes.next, self.false_nodes.end) = (next_false, false_end);
        clash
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
        let known = self.false_nodes.end;
        for lemma in (self.find_lemmas)(&nesting, self.rules.depth)? {
            let cause = Cause::Lemma(self.lemmas.len() as u32);
            for &victim in &lemma.victims {
                if self.working.states[victim.index()] == State::Open {
                    self.record(Node { literal: !Literal::of(victim), depth: 2, cause });
                }
            }
            self.lemmas.push(lemma);
        }
        Ok(self.false_nodes.end > known)
    }
}
