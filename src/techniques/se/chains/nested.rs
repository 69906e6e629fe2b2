//! The eliminations that patterns and inner chains make on a propagation's working copy.

use smallvec::SmallVec;

use super::cases::{CaseSearch, Split};
use super::lemma::{Lemma, LemmaProof, Nesting, NodeIds};
use super::propagation::{Cause, Rules};
use super::{linear, patterns};
use crate::limit::Stopped;
use crate::techniques::shared::implications::{Implications, Position};
use crate::techniques::shared::literal::Literal;

/// All the lemmas of the simplest kind that has any, best first.
pub(super) fn find_lemmas(nesting: &Nesting, depth: usize) -> Result<Vec<Lemma>, Stopped> {
    let mut lemmas = patterns::find(nesting);
    if depth < 2 || !lemmas.is_empty() {
        return Ok(lemmas);
    }
    let position = nesting.working.reopened();
    lemmas = nesting.linear_chains(&position)?;
    let nested = Rules::dynamic(depth.saturating_sub(4));
    for (least_depth, rules) in [(3, Rules::MULTIPLE), (4, Rules::dynamic(0)), (5, nested)] {
        if depth >= least_depth && lemmas.is_empty() {
            lemmas = nesting.forcing_chains(&position, rules)?;
        }
    }
    Ok(lemmas)
}

impl Nesting<'_> {
    fn linear_chains(&self, position: &Position) -> Result<Vec<Lemma>, Stopped> {
        let mut taken = Taken::new(self.implications);
        let digits = self.grid.shape().digits().collect();
        for chain in linear::find(self.implications, position, digits, true, self.limit)? {
            if taken.lacks(&chain.victims) {
                let assumption = Literal::new(chain.start, chain.placement().is_none());
                let nodes =
                    chain.hops.iter().flat_map(|it| [!Literal::of(it.off), Literal::of(it.on)]);
                let proof = self.explains.then(|| LemmaProof {
                    evidence: chain.evidence(self.implications),
                    grounds: chain.grounds(self.implications).collect(),
                    further_premises: NodeIds::new(),
                });
                taken.add(Lemma {
                    parents: self.lost(chain.grounds(self.implications)),
                    size: chain.size(),
                    fingerprint: nodes.fold(mix(0, assumption), mix),
                    proof: proof.map(Box::new),
                    victims: chain.victims,
                });
            }
        }
        Ok(taken.lemmas)
    }

    fn forcing_chains(&self, position: &Position, rules: Rules) -> Result<Vec<Lemma>, Stopped> {
        let (implications, mut taken) = (self.implications, Taken::new(self.implications));
        let mut search =
            CaseSearch::new(implications, self.grid, position, rules, find_lemmas, self.limit);
        for case in search.find(self.grid.shape().digits().collect(), true)? {
            let id = case.conclusion.node();
            let of_cell = implications.options(implications.graph.constraints_of(id)[0], position);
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
    fn new(implications: &Implications) -> Self {
        Self {
            lemmas: Vec::new(),
            is_eliminated: vec![false; implications.count()],
            dropped: Vec::new(),
        }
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
