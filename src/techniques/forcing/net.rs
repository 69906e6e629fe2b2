//! Forcing nets, in which a link may rest on everything derived so far.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::MAX_LINKS;
use super::derivation::{Branch, Derivations};
use crate::deduction::{Evidence, ForcingShape, Link, ProofShape, Step};
use crate::grid::CandidateGrid;
use crate::techniques::shared::bit_rows::{BitRows, has, members};
use crate::techniques::shared::graph::{LinkGraph, NodeId};
use crate::techniques::shared::implications::Implications;
use crate::techniques::shared::literal::Literal;
use crate::techniques::shared::smallest::Smallest;
use crate::techniques::{Definition, Findings, Level, Technique, variant};

pub(in crate::techniques) fn forcing_net() -> Definition {
    Definition::new("forcing-net", "Forcing Net", Level::Extreme, |settings| ForcingNet {
        max_links: settings.get(MAX_LINKS.name),
    })
    .described(
        "Assume a candidate and place the naked and hidden singles that follow. A \
         contradiction refutes it. What follows from each candidate of a cell, or from each \
         place of a digit in a house, is true. Each statement keeps its first derivation, \
         breadth first; of those proofs, the one with fewest links comes first. In a variant \
         the rules eliminate too, and if that finds nothing, so do locked candidates and the rule of 45.",
    )
    .with_setting(MAX_LINKS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Forcing(ForcingShape::Net))
    .also_called(&["bowmans-bingo"])
}

struct ForcingNet {
    max_links: Option<usize>,
}

impl Technique for ForcingNet {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        if let Some(position) = findings.survey().variant(grid) {
            return variant::net::search(position, self.max_links, findings);
        }
        let graph = findings.survey().graph(grid);
        let mut nets = Nets::new(findings, self.max_links);
        for candidate in graph.candidate_ids() {
            findings.check_time()?;
            nets.follow_next();
            nets.try_to_refute(candidate);
        }
        for constraint in graph.constraint_ids() {
            findings.check_time()?;
            let of = graph.constraint(constraint);
            nets.prove_by_cases(graph.options(constraint), |branches| Evidence::Cases {
                of,
                branches,
            });
        }
        nets.report(findings)
    }
}

/// What follows from each candidate by singles, and the smallest proofs that are made from that.
pub(in crate::techniques) struct Nets<'a> {
    implications: &'a Implications,
    graph: &'a LinkGraph,
    smallest: Smallest,
    derivations: Derivations<'a>,
    /// For each candidate so far, the literals that follow from it.
    consequences: BitRows,
    /// One for each branch of the widest case split so far.
    branches: Vec<Branch<'a>>,
}

impl<'a> Nets<'a> {
    pub(in crate::techniques) fn new(findings: &Findings<'a>, max_links: Option<usize>) -> Self {
        let implications = findings.survey().implications(findings.grid());
        Self {
            implications,
            graph: &implications.graph,
            smallest: Smallest::new(findings, max_links),
            derivations: Derivations::new(implications),
            consequences: BitRows::new(implications.count(), Literal::count(&implications.graph)),
            branches: vec![Branch::new(implications)],
        }
    }

    /// Assumes the graph's next candidate. All must have had their turn before any case split.
    pub(in crate::techniques) fn follow_next(&mut self) {
        let assumption = self.derivations.follow_next(self.smallest.bound());
        let literals = self.derivations.of(assumption).iter().map(|it| it.literal.index());
        self.consequences.set_row(assumption.index(), literals);
    }

    pub(in crate::techniques) fn report(self, findings: &mut Findings) -> ControlFlow<()> {
        self.smallest.report(findings)
    }

    /// Offers the refutations of the candidate that was followed last.
    fn try_to_refute(&mut self, assumption: NodeId) {
        for constraint in self.derivations.emptied().to_vec() {
            let empties = self.graph.constraint(constraint);
            let evidence = |links| Evidence::Refutation { links, empties };
            self.offer_refutation(assumption, self.graph.options(constraint), evidence);
        }
    }

    /// Offers to eliminate each candidate that rules out all the options, of which one is true.
    pub(in crate::techniques) fn refute_by_emptying(
        &mut self,
        options: &[NodeId],
        evidence: impl Fn(Vec<Link>) -> Evidence,
    ) {
        for candidate in self.graph.candidate_ids() {
            let consequences = self.consequences.row(candidate.index());
            if options.iter().all(|&it| has(consequences, (!Literal::of(it)).index())) {
                self.offer_refutation(candidate, options, &evidence);
            }
        }
    }

    /// The assumption must rule out all the options.
    fn offer_refutation(
        &mut self,
        assumption: NodeId,
        options: &[NodeId],
        evidence: impl Fn(Vec<Link>) -> Evidence,
    ) {
        let (branch, statements) = (&mut self.branches[0], self.derivations.of(assumption));
        let conclusion = (self.graph.candidate(assumption), false);
        let denials = || options.iter().map(|&it| !Literal::of(it));
        branch.load(statements);
        let size = branch.proof_size(denials(), self.smallest.bound());
        if self.smallest.wants(size, conclusion) {
            let evidence = evidence(branch.proof(statements, denials()));
            self.smallest.offer(size, Step::decide(conclusion, evidence));
        }
    }

    /// Offers whatever follows from all the options, of which one is true.
    pub(in crate::techniques) fn prove_by_cases(
        &mut self,
        options: &[NodeId],
        evidence: impl Fn(Vec<Vec<Link>>) -> Evidence,
    ) {
        let Some(first) = options.first() else { return };
        let mut common = SmallVec::<[u64; 16]>::from_slice(self.consequences.row(first.index()));
        for other in options[1..].iter().map(|it| self.consequences.row(it.index())) {
            common.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
        }
        if common.iter().all(|&word| word == 0) {
            return;
        }
        while self.branches.len() < options.len() {
            self.branches.push(Branch::new(self.implications));
        }
        let cases = &mut self.branches[..options.len()];
        let statements = options.iter().map(|&option| self.derivations.of(option));
        cases.iter_mut().zip(statements.clone()).for_each(|(case, own)| case.load(own));
        for literal in members(common.into_iter()).map(Literal::from_index) {
            let conclusion = literal.meaning(self.graph);
            if !self.smallest.wants(cases.iter().map(|case| case.depth(literal)).sum(), conclusion)
            {
                continue;
            }
            let bound = self.smallest.bound();
            let add = |size: usize, case: &mut Branch| {
                size + case.proof_size([literal], bound.saturating_sub(size))
            };
            let size = cases.iter_mut().fold(0, add);
            if self.smallest.wants(size, conclusion) {
                let both = cases.iter_mut().zip(statements.clone());
                let branches = both.map(|(case, own)| case.proof(own, [literal])).collect();
                self.smallest.offer(size, Step::decide(conclusion, evidence(branches)));
            }
        }
    }
}
