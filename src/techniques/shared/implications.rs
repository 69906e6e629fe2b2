//! The implication graph: a link graph with each candidate's rivals, and working copies of its position.

use std::cell::OnceCell;
use std::rc::Rc;

use super::graph::{ConstraintId, LinkGraph, NodeId};

pub(in crate::techniques) struct Implications {
    pub(in crate::techniques) graph: Rc<LinkGraph>,
    /// The position itself.
    pub(in crate::techniques) start: Position,
    rivals: OnceCell<Rivals>,
}

/// Each candidate's rivals, once each: those of its cell, then of its box, row and column.
pub(in crate::techniques) struct Rivals {
    all: Vec<NodeId>,
    /// For each candidate, where its rivals start, where those in other cells do, and their end.
    spans: Vec<[u32; 3]>,
}

impl Rivals {
    fn new(graph: &LinkGraph) -> Self {
        let counts = graph.constraint_ids().map(|it| graph.option_count(it).pow(2));
        let (mut all, mut end) = (vec![NodeId::from_index(0); counts.sum::<usize>() + 1], 0);
        let span_of = |id| {
            let (own, mut span) = (graph.constraints_of(id), [end as u32; 3]);
            for (kind, &constraint) in own.iter().enumerate() {
                for &option in graph.options(constraint) {
                    all[end] = option;
                    end += usize::from(is_new_rival(id, kind, option, graph));
                }
                span[1 + kind.min(1)] = end as u32;
            }
            span
        };
        let spans = graph.candidate_ids().map(span_of).collect();
        Self { all, spans }
    }

    /// Some of them may be gone from a working copy.
    pub(in crate::techniques) fn of(&self, id: NodeId, in_cell_too: bool) -> &[NodeId] {
        let span = self.spans[id.index()];
        &self.all[span[usize::from(!in_cell_too)] as usize..span[2] as usize]
    }
}

/// Whether an option of one of a candidate's four constraints is a rival that none before it has.
#[inline(always)]
pub(in crate::techniques) fn is_new_rival(
    id: NodeId,
    kind: usize,
    option: NodeId,
    graph: &LinkGraph,
) -> bool {
    const BOX: usize = 1;
    match kind {
        0 | BOX => option != id,
        _ => graph.constraints_of(option)[BOX] != graph.constraints_of(id)[BOX],
    }
}

impl Implications {
    pub(in crate::techniques) fn new(graph: Rc<LinkGraph>) -> Self {
        let mut tallies = vec![Tally(0); graph.constraint_ids().len()];
        for id in graph.candidate_ids() {
            graph.constraints_of(id).iter().for_each(|it| tallies[it.index()].0 += Tally::of(id));
        }
        let start = Position { tallies, states: vec![State::Open; graph.candidate_ids().len()] };
        Self { graph, start, rivals: OnceCell::new() }
    }

    pub(in crate::techniques) fn count(&self) -> usize {
        self.start.states.len()
    }

    pub(in crate::techniques) fn rivals(&self) -> &Rivals {
        self.rivals.get_or_init(|| Rivals::new(&self.graph))
    }

    /// The two options that a working copy has of a constraint.
    pub(in crate::techniques) fn ends(
        &self,
        pair: ConstraintId,
        position: &Position,
    ) -> [NodeId; 2] {
        let first = self.options(pair, position).next();
        let ends = first.and_then(|first| Some([first, position.tally(pair).partner(first)?]));
        ends.expect("a pair has two options")
    }

    /// The first constraint of two rivals.
    pub(in crate::techniques) fn shared_constraint(&self, a: NodeId, b: NodeId) -> ConstraintId {
        let both = self.graph.constraints_of(a).iter().zip(self.graph.constraints_of(b));
        let mut shared = both.filter(|(of_a, of_b)| of_a == of_b);
        *shared.next().expect("rivals share a constraint").0
    }

    /// The options of a constraint that a working copy still has.
    pub(in crate::techniques) fn options(
        &self,
        constraint: ConstraintId,
        position: &Position,
    ) -> impl Iterator<Item = NodeId> + Clone {
        self.graph.options(constraint).iter().copied().filter(|&it| position.has(it))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(in crate::techniques) enum State {
    Open,
    /// Ruled out, or gone from the working copy.
    False,
    True,
}

/// The number of a constraint's options, above the sum of their ids. So where two are left, each
/// gives the other at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) struct Tally(u32);

impl Tally {
    const SUM_BITS: u32 = 24;

    fn of(option: NodeId) -> u32 {
        1 << Self::SUM_BITS | option.index() as u32
    }

    pub(in crate::techniques) fn count(self) -> usize {
        (self.0 >> Self::SUM_BITS) as usize
    }

    pub(in crate::techniques) fn without(self, option: NodeId) -> Self {
        Self(self.0 - Self::of(option))
    }

    pub(in crate::techniques) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The option, if there is just one.
    pub(in crate::techniques) fn single(self) -> Option<NodeId> {
        (self.count() == 1).then(|| self.sum())
    }

    /// The same, but nonsense if there are more.
    pub(in crate::techniques) fn sum(self) -> NodeId {
        NodeId::from_index(self.0 as usize % (1 << Self::SUM_BITS))
    }

    /// The other option, if there are just two.
    pub(in crate::techniques) fn partner(self, option: NodeId) -> Option<NodeId> {
        (self.count() == 2).then(|| self.without(option).sum())
    }
}

#[derive(Clone)]
pub(in crate::techniques) struct Position {
    /// For each constraint.
    pub(in crate::techniques) tallies: Vec<Tally>,
    /// For each candidate.
    pub(in crate::techniques) states: Vec<State>,
}

impl Position {
    pub(in crate::techniques) fn has(&self, id: NodeId) -> bool {
        self.states[id.index()] != State::False
    }

    pub(in crate::techniques) fn tally(&self, constraint: ConstraintId) -> Tally {
        self.tallies[constraint.index()]
    }

    /// Its candidates, with nothing known about them: where an inner search starts.
    pub(in crate::techniques) fn reopened(&self) -> Self {
        let reopen = |&state| if state == State::True { State::Open } else { state };
        Self { tallies: self.tallies.clone(), states: self.states.iter().map(reopen).collect() }
    }
}
