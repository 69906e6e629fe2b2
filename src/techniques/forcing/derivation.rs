//! What follows from one assumption, breadth first, with the reason for each statement.

use smallvec::{SmallVec, smallvec};

use crate::deduction::Link;
use crate::techniques::shared::graph::{ConstraintId, LinkGraph};
use crate::techniques::shared::literal::Literal;

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// A true rival makes it false.
    Rival(Literal, ConstraintId),
    /// The constraint's other options are false.
    LastOption(ConstraintId),
}

#[derive(Clone, Copy)]
struct Record {
    cause: Cause,
    /// The fewest links that its proof can have.
    depth: u16,
}

pub(super) struct Saved(Vec<(Literal, Record)>);

impl Saved {
    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        self.0.iter().map(|&(literal, _)| literal)
    }
}

/// Reusable for any number of assumptions on one graph.
pub(super) struct Derivation<'a> {
    graph: &'a LinkGraph,
    /// The assumption, then each literal after those that it rests on.
    derived: Vec<Literal>,
    /// For each literal.
    records: Vec<Option<Record>>,
    /// For each constraint, its options not yet derived to be false.
    options_left: Vec<u8>,
    option_counts: Vec<u8>,
    emptied: Vec<ConstraintId>,
    /// The constraints that have one option before anything is assumed.
    singles: Vec<ConstraintId>,
    /// The literals of the last proof, as a list and for each literal.
    needed: Vec<Literal>,
    is_needed: Vec<bool>,
}

impl<'a> Derivation<'a> {
    pub(super) fn new(graph: &'a LinkGraph) -> Self {
        let option_counts: Vec<u8> =
            graph.constraint_ids().map(|it| graph.options(it).len() as u8).collect();
        Self {
            graph,
            derived: Vec::new(),
            records: vec![None; Literal::count(graph)],
            options_left: option_counts.clone(),
            option_counts,
            emptied: Vec::new(),
            needed: Vec::new(),
            is_needed: vec![false; Literal::count(graph)],
            singles: graph.constraint_ids().filter(|&it| graph.options(it).len() == 1).collect(),
        }
    }

    /// Forgets the last assumption and follows this one, as far as proofs smaller than `bound` go.
    /// It stops at the first contradiction.
    pub(super) fn assume(&mut self, assumption: Literal, bound: usize) {
        self.derived.drain(..).for_each(|literal| self.records[literal.index()] = None);
        self.options_left.copy_from_slice(&self.option_counts);
        self.emptied.clear();
        self.derive(assumption, Cause::Assumed, 1);
        for index in 0..self.singles.len() {
            let single = self.singles[index];
            self.derive(Literal::of(self.graph.options(single)[0]), Cause::LastOption(single), 1);
        }
        let mut next = 0;
        while let Some(&literal) = self.derived.get(next)
            && let Some(depth) = self.depth(literal).filter(|depth| depth + 1 < bound)
            && self.emptied.is_empty()
        {
            for &constraint in self.graph.constraints_of(literal.node()) {
                self.follow(literal, constraint, depth as u16 + 1);
            }
            next += 1;
        }
    }

    /// What follows from the assumption, to keep.
    pub(super) fn save(&self) -> Saved {
        let mut saved = Vec::with_capacity(self.derived.len());
        saved.extend(self.derived.iter().filter_map(|&it| Some((it, self.records[it.index()]?))));
        Saved(saved)
    }

    /// Goes back to an earlier assumption, for its depths and proofs alone.
    pub(super) fn restore(&mut self, saved: &Saved) {
        self.derived.drain(..).for_each(|literal| self.records[literal.index()] = None);
        saved.0.iter().for_each(|&(literal, record)| self.records[literal.index()] = Some(record));
        self.derived.extend(saved.literals());
    }

    /// The constraints whose options are all false: each is a contradiction.
    pub(super) fn emptied(&self) -> &[ConstraintId] {
        &self.emptied
    }

    /// The fewest links that the literal's proof can have; `None` if it was not derived.
    pub(super) fn depth(&self, literal: Literal) -> Option<usize> {
        self.records[literal.index()].map(|record| record.depth.into())
    }

    /// The number of links in [`proof`](Self::proof), or any number from `bound` up if it is no less.
    pub(super) fn proof_size(
        &mut self,
        goals: impl IntoIterator<Item = Literal>,
        bound: usize,
    ) -> usize {
        self.needed.drain(..).for_each(|literal| self.is_needed[literal.index()] = false);
        goals.into_iter().chain([self.derived[0]]).for_each(|goal| self.need(goal));
        let mut next = 0;
        while let Some(&literal) = self.needed.get(next).filter(|_| self.needed.len() < bound) {
            self.reason(literal).1.into_iter().for_each(|premise| self.need(premise));
            next += 1;
        }
        self.needed.len()
    }

    fn need(&mut self, literal: Literal) {
        if !std::mem::replace(&mut self.is_needed[literal.index()], true) {
            self.needed.push(literal);
        }
    }

    /// The assumption, then the links that the goals need, each after those that it rests on.
    pub(super) fn proof(&mut self, goals: impl IntoIterator<Item = Literal>) -> Vec<Link> {
        self.proof_size(goals, usize::MAX);
        let literals: Vec<Literal> =
            self.derived.iter().copied().filter(|it| self.is_needed[it.index()]).collect();
        let position = |premise| literals.iter().position(|&it| it == premise);
        let link = |&literal: &Literal| {
            let ((candidate, holds), (within, premises)) =
                (literal.meaning(self.graph), self.reason(literal));
            let within = within.map(|id| self.graph.constraint(id));
            Link {
                candidate,
                holds,
                within,
                by: None,
                because: premises.into_iter().filter_map(position).collect(),
            }
        };
        literals.iter().map(link).collect()
    }

    fn reason(&self, literal: Literal) -> (Option<ConstraintId>, SmallVec<[Literal; 8]>) {
        match self.records[literal.index()].map(|record| record.cause) {
            Some(Cause::Rival(rival, within)) => (Some(within), smallvec![rival]),
            Some(Cause::LastOption(within)) => {
                let others = self.options(within).filter(|&it| it != literal);
                (Some(within), others.map(|it| !it).collect())
            }
            Some(Cause::Assumed) | None => (None, SmallVec::new()),
        }
    }

    /// "It is true", for each of the constraint's candidates.
    fn options(&self, id: ConstraintId) -> impl Iterator<Item = Literal> + use<'a> {
        self.graph.options(id).iter().map(|&it| Literal::of(it))
    }

    fn follow(&mut self, literal: Literal, constraint: ConstraintId, depth: u16) {
        if literal.holds() {
            for rival in self.options(constraint).filter(|&it| it != literal) {
                self.derive(!rival, Cause::Rival(literal, constraint), depth);
            }
        } else if self.options_left[constraint.index()] == 1
            && let Some(forced) = self.options(constraint).find(|&it| self.depth(!it).is_none())
        {
            self.derive(forced, Cause::LastOption(constraint), depth);
        }
    }

    fn derive(&mut self, literal: Literal, cause: Cause, depth: u16) {
        let record @ None = &mut self.records[literal.index()] else { return };
        *record = Some(Record { cause, depth });
        self.derived.push(literal);
        if !literal.holds() {
            for &constraint in self.graph.constraints_of(literal.node()) {
                self.options_left[constraint.index()] -= 1;
                if self.options_left[constraint.index()] == 0 {
                    self.emptied.push(constraint);
                }
            }
        }
    }
}
