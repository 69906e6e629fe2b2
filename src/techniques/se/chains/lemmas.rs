//! The eliminations that patterns and inner chains make on a propagation's working copy.

use smallvec::SmallVec;

use super::cases::{CaseSearch, Split};
use super::propagation::{Cause, Rules};
use super::{linear, patterns};
use crate::deduction::Evidence;
use crate::grid::CandidateGrid;
use crate::solve::{Deadline, TimedOut};
use crate::techniques::shared::graph::{ConstraintId, NodeId};
use crate::techniques::shared::literal::Literal;
use crate::techniques::shared::web::{Position, Web};

pub(super) type NodeIds = SmallVec<[NodeId; 4]>;

pub(super) struct Lemma {
    /// Row by row.
    pub(super) victims: NodeIds,
    /// The candidates whose loss since the assumption made it possible. There is at least one.
    pub(super) parents: NodeIds,
    /// The nodes of an inner chain. A pattern has none.
    pub(super) size: usize,
    /// A hash of those nodes. An inner chain that is used twice counts once.
    pub(super) fingerprint: u64,
    pub(super) proof: Option<Box<LemmaProof>>,
}

pub(super) struct LemmaProof {
    pub(super) evidence: Evidence,
    /// The constraints whose lost options it relies on.
    pub(super) grounds: Vec<ConstraintId>,
    /// What its own lemmas need besides its parents. The rating leaves those out; a proof cannot.
    pub(super) further_premises: NodeIds,
}

/// A propagation that has run dry.
pub(super) struct Nesting<'a> {
    pub(super) web: &'a Web,
    pub(super) grid: &'a CandidateGrid,
    /// The position before its assumption, and now.
    pub(super) start: &'a Position,
    pub(super) working: &'a Position,
    pub(super) explains: bool,
    pub(super) deadline: Deadline,
}

impl Nesting<'_> {
    /// All the lemmas of the simplest kind that has any, best first.
    pub(super) fn lemmas(&self, depth: usize) -> Result<Vec<Lemma>, TimedOut> {
        let mut lemmas = patterns::find(self);
        if depth < 2 || !lemmas.is_empty() {
            return Ok(lemmas);
        }
        let position = self.working.reopened();
        lemmas = self.linear_chains(&position)?;
        let nested = Rules::dynamic(depth.saturating_sub(4));
        for (least_depth, rules) in [(3, Rules::MULTIPLE), (4, Rules::dynamic(0)), (5, nested)] {
            if depth >= least_depth && lemmas.is_empty() {
                lemmas = self.forcing_chains(&position, rules)?;
            }
        }
        Ok(lemmas)
    }

    /// The options that these constraints have lost since the assumption.
    pub(super) fn lost(&self, constraints: impl IntoIterator<Item = ConstraintId>) -> NodeIds {
        let mut lost = NodeIds::new();
        for constraint in constraints {
            if self.working.tally(constraint) != self.start.tally(constraint) {
                for id in self.web.options(constraint, self.start) {
                    if !self.working.has(id) && !lost.contains(&id) {
                        lost.push(id);
                    }
                }
            }
        }
        lost
    }

    fn linear_chains(&self, position: &Position) -> Result<Vec<Lemma>, TimedOut> {
        let mut taken = Taken::new(self.web);
        for chain in linear::find(self.web, position, true, self.deadline)? {
            if taken.lacks(&chain.victims) {
                let assumption = Literal::new(chain.start, chain.placement().is_none());
                let nodes =
                    chain.hops.iter().flat_map(|it| [!Literal::of(it.off), Literal::of(it.on)]);
                let proof = self.explains.then(|| LemmaProof {
                    evidence: chain.evidence(self.web),
                    grounds: chain.grounds(self.web).collect(),
                    further_premises: NodeIds::new(),
                });
                taken.add(Lemma {
                    parents: self.lost(chain.grounds(self.web)),
                    size: chain.size(),
                    fingerprint: nodes.fold(mix(0, assumption), mix),
                    proof: proof.map(Box::new),
                    victims: chain.victims,
                });
            }
        }
        Ok(taken.lemmas)
    }

    fn forcing_chains(&self, position: &Position, rules: Rules) -> Result<Vec<Lemma>, TimedOut> {
        let (web, mut taken) = (self.web, Taken::new(self.web));
        let mut search = CaseSearch::new(web, self.grid, position, rules, self.deadline);
        for case in search.find(self.grid.shape().digits().collect(), true)? {
            let id = case.conclusion.node();
            let of_cell = web.options(web.graph.constraints_of(id)[0], position);
            let victims: NodeIds =
                of_cell.filter(|&it| (it == id) != case.conclusion.holds()).collect();
            if !taken.lacks(&victims) {
                continue;
            }
            let (mut grounds, mut fingerprint) = (SmallVec::<[_; 16]>::new(), 0);
            if let Split::Options(constraint) = case.split {
                grounds.push(constraint);
            }
            search.walk(&case, |node| {
                fingerprint = mix(fingerprint, node.literal);
                if let Cause::LastOption(constraint) = node.cause {
                    grounds.push(constraint);
                }
            });
            let (parents, mut proof) = (self.lost(grounds), None);
            if self.explains {
                let (evidence, grounds) = search.explain(&case)?;
                let mut further_premises = self.lost(grounds.iter().copied());
                further_premises.retain(|it| !parents.contains(it));
                proof = Some(Box::new(LemmaProof { evidence, grounds, further_premises }));
            }
            taken.add(Lemma { victims, parents, size: case.size, fingerprint, proof });
        }
        Ok(taken.lemmas)
    }
}

/// The inner chains that are of use. Only the best for each set of eliminations counts, and it is
/// dropped if it owes nothing to the assumption.
struct Taken {
    lemmas: Vec<Lemma>,
    is_eliminated: Vec<bool>,
    dropped: Vec<NodeIds>,
}

impl Taken {
    fn new(web: &Web) -> Self {
        Self { lemmas: Vec::new(), is_eliminated: vec![false; web.count()], dropped: Vec::new() }
    }

    fn lacks(&self, victims: &NodeIds) -> bool {
        victims.iter().any(|it| !self.is_eliminated[it.index()]) && !self.dropped.contains(victims)
    }

    fn add(&mut self, lemma: Lemma) {
        if lemma.parents.is_empty() {
            return self.dropped.push(lemma.victims);
        }
        lemma.victims.iter().for_each(|it| self.is_eliminated[it.index()] = true);
        self.lemmas.push(lemma);
    }
}

/// Two chains that collide could change a rating by a little, but never a proof.
fn mix(hash: u64, literal: Literal) -> u64 {
    (hash.rotate_left(23) ^ (literal.index() as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
