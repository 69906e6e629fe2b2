//! What follows from one assumption, breadth first, with the reason for each statement.

use std::hint::select_unpredictable;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::deduction::Link;
use crate::techniques::shared::graph::{ConstraintId, NodeId};
use crate::techniques::shared::implications::{Implications, Tally};
use crate::techniques::shared::literal::Literal;

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// A true rival makes it false.
    Rival(Literal),
    /// The constraint's other options are false.
    LastOption(ConstraintId),
}

#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub(super) literal: Literal,
    /// The fewest links that its proof can have.
    depth: u16,
    cause: Cause,
}

/// Follows any number of assumptions on one graph, and keeps what came of each.
pub(super) struct Derivations<'a> {
    implications: &'a Implications,
    /// For each assumption: itself, then each statement after those that it rests on.
    statements: Vec<Statement>,
    spans: Vec<Range<usize>>,
    /// Room for every literal and one more, so that adding a statement takes no branch.
    queue: Vec<Statement>,
    /// For each literal.
    is_derived: Vec<bool>,
    /// For each constraint, its options not yet derived to be false.
    tallies: Vec<Tally>,
    emptied: Vec<ConstraintId>,
    /// The constraints that have one option before anything is assumed.
    singles: Vec<ConstraintId>,
}

impl<'a> Derivations<'a> {
    pub(super) fn new(implications: &'a Implications) -> Self {
        let (graph, any) = (&implications.graph, Literal::from_index(0));
        let unused = Statement { literal: any, depth: 0, cause: Cause::Assumed };
        Self {
            implications,
            statements: Vec::new(),
            spans: Vec::new(),
            queue: vec![unused; Literal::count(graph) + 1],
            is_derived: vec![false; Literal::count(graph)],
            tallies: implications.start.tallies.clone(),
            emptied: Vec::new(),
            singles: graph.constraint_ids().filter(|&it| graph.option_count(it) == 1).collect(),
        }
    }

    /// Assumes the graph's next candidate, and follows it as far as proofs smaller than `bound` go. It
    /// stops at the first contradiction.
    pub(super) fn follow_next(&mut self, bound: usize) -> NodeId {
        let (graph, rivals) = (&*self.implications.graph, self.implications.rivals());
        let (queue, is_derived) = (&mut self.queue[..], &mut self.is_derived[..]);
        let (tallies, assumption) = (&mut self.tallies[..], NodeId::from_index(self.spans.len()));
        tallies.copy_from_slice(&self.implications.start.tallies);
        is_derived.fill(false);
        self.emptied.clear();
        let mut add = |queue: &mut [Statement], end: usize, literal: Literal, depth, cause| {
            queue[end] = Statement { literal, depth, cause };
            end + usize::from(!std::mem::replace(&mut is_derived[literal.index()], true))
        };
        let mut end = add(queue, 0, Literal::of(assumption), 1, Cause::Assumed);
        for &single in &self.singles {
            end = add(
                queue,
                end,
                Literal::of(graph.options(single)[0]),
                1,
                Cause::LastOption(single),
            );
        }
        let mut next = 0;
        while next < end && usize::from(queue[next].depth) + 1 < bound && self.emptied.is_empty() {
            let (Statement { literal, depth, .. }, known) = (queue[next], end);
            next += 1;
            if !literal.holds() {
                for &constraint in graph.constraints_of(literal.node()) {
                    // Where the constraint forces nothing, the literal itself is added again, in vain.
                    let tally = tallies[constraint.index()];
                    let forced =
                        select_unpredictable(tally.count() == 1, Literal::of(tally.sum()), literal);
                    end = add(queue, end, forced, depth + 1, Cause::LastOption(constraint));
                }
                continue;
            }
            for &rival in rivals.of(literal.node(), true) {
                end = add(queue, end, !Literal::of(rival), depth + 1, Cause::Rival(literal));
            }
            for denied in queue[known..end].iter().map(|it| it.literal.node()) {
                for &constraint in graph.constraints_of(denied) {
                    let tally = &mut tallies[constraint.index()];
                    *tally = tally.without(denied);
                    if tally.is_empty() {
                        self.emptied.push(constraint);
                    }
                }
            }
        }
        self.spans.push(self.statements.len()..self.statements.len() + end);
        self.statements.extend_from_slice(&queue[..end]);
        assumption
    }

    pub(super) fn of(&self, assumption: NodeId) -> &[Statement] {
        &self.statements[self.spans[assumption.index()].clone()]
    }

    /// The constraints whose options the last assumption made all false: each is a contradiction.
    pub(super) fn emptied(&self) -> &[ConstraintId] {
        &self.emptied
    }
}

/// One assumption's statements by literal, for their depths and proofs. It is reusable.
pub(super) struct Branch<'a> {
    implications: &'a Implications,
    /// For each literal. What an earlier assumption left stays, but no statement of this one rests on it.
    by_literal: Vec<(u16, Cause)>,
    assumption: Literal,
    /// The literals of the last proof, as a list and for each literal.
    needed: Vec<Literal>,
    is_needed: Vec<bool>,
}

impl<'a> Branch<'a> {
    pub(super) fn new(implications: &'a Implications) -> Self {
        let count = Literal::count(&implications.graph);
        Self {
            implications,
            by_literal: vec![(0, Cause::Assumed); count],
            assumption: Literal::from_index(0),
            needed: Vec::new(),
            is_needed: vec![false; count],
        }
    }

    pub(super) fn load(&mut self, statements: &[Statement]) {
        let by_literal = &mut self.by_literal[..];
        statements.iter().for_each(|it| by_literal[it.literal.index()] = (it.depth, it.cause));
        self.assumption = statements[0].literal;
    }

    /// The fewest links that the proof of one of its literals can have.
    pub(super) fn depth(&self, literal: Literal) -> usize {
        self.by_literal[literal.index()].0.into()
    }

    /// The number of links in [`proof`](Self::proof), or any number from `bound` up if it is no less.
    pub(super) fn proof_size(
        &mut self,
        goals: impl IntoIterator<Item = Literal>,
        bound: usize,
    ) -> usize {
        self.needed.drain(..).for_each(|literal| self.is_needed[literal.index()] = false);
        goals.into_iter().chain([self.assumption]).for_each(|goal| self.need(goal));
        let mut next = 0;
        while let Some(&literal) = self.needed.get(next).filter(|_| self.needed.len() < bound) {
            self.premises(literal).into_iter().for_each(|premise| self.need(premise));
            next += 1;
        }
        self.needed.len()
    }

    fn need(&mut self, literal: Literal) {
        if !std::mem::replace(&mut self.is_needed[literal.index()], true) {
            self.needed.push(literal);
        }
    }

    /// Of the statements that were loaded: the assumption, then those that the goals need.
    pub(super) fn proof(
        &mut self,
        statements: &[Statement],
        goals: impl IntoIterator<Item = Literal>,
    ) -> Vec<Link> {
        self.proof_size(goals, usize::MAX);
        let needed: Vec<_> =
            statements.iter().filter(|it| self.is_needed[it.literal.index()]).collect();
        let position = |premise| needed.iter().position(|it| it.literal == premise);
        let link = |&&Statement { literal, cause, .. }: &&Statement| {
            let within = match cause {
                Cause::Assumed => None,
                Cause::Rival(rival) => {
                    Some(self.implications.shared_constraint(literal.node(), rival.node()))
                }
                Cause::LastOption(within) => Some(within),
            };
            let (candidate, holds) = literal.meaning(&self.implications.graph);
            Link {
                candidate,
                holds,
                within: within.map(|id| self.implications.graph.constraint(id)),
                by: None,
                because: self.premises(literal).into_iter().filter_map(position).collect(),
            }
        };
        needed.iter().map(link).collect()
    }

    #[inline]
    fn premises(&self, literal: Literal) -> SmallVec<[Literal; 8]> {
        match self.by_literal[literal.index()].1 {
            Cause::Assumed => SmallVec::new(),
            Cause::Rival(rival) => smallvec![rival],
            Cause::LastOption(within) => {
                let options = self.implications.graph.options(within).iter();
                options.filter(|&&it| it != literal.node()).map(|&it| !Literal::of(it)).collect()
            }
        }
    }
}
