//! Forcing chains, in which each link rests on the one before.
//!
//! Such links read both ways. So "every option of this constraint leads to X" is the same proof as
//! "not X rules out every option", and the first form covers both.

use std::ops::ControlFlow;

use super::MAX_LINKS;
use crate::deduction::{Evidence, ForcingShape, Link, ProofShape, Step};
use crate::grid::CandidateGrid;
use crate::techniques::shared::case_splits::{
    CaseSplits, Conclusions, MostLinks, Proof, branch_size,
};
use crate::techniques::shared::graph::{LinkGraph, NodeId};
use crate::techniques::shared::links::Strong;
use crate::techniques::shared::reach::Reach;
use crate::techniques::shared::smallest::Smallest;
use crate::techniques::{Definition, Findings, Level, Technique};

pub(in crate::techniques) fn forcing_chain() -> Definition {
    Definition::new("forcing-chain", "Forcing Chain", Level::Extreme, |settings| ForcingChain {
        max_links: settings.get(MAX_LINKS.name),
    })
    .described(
        "Assume in turn each candidate of a cell, or each place of a digit in a house, and \
         keep what follows from all of them. Each link rests on the one before it alone. Read \
         backwards, this is every refutation of a candidate by such chains. The proof with \
         fewest links comes first.",
    )
    .with_setting(MAX_LINKS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Forcing(ForcingShape::Linear))
    .also_called(&[
        "cell-forcing-chain",
        "region-forcing-chain",
        "unit-forcing-chain",
        "kraken-fish",
    ])
}

struct ForcingChain {
    max_links: Option<usize>,
}

impl Technique for ForcingChain {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let mut smallest =
            Smallest::new(findings, self.max_links.map(|it| rank(it, Gain::Elimination)));
        let links = findings.survey().links(grid, Strong::Pairs, None);
        for splits in Conclusions::new(&links).searches() {
            findings.check_time()?;
            search(splits, links.graph(), &mut smallest);
        }
        smallest.report(findings)
    }
}

/// What a conclusion brings. Of two proofs with as many links, the one that brings more wins.
#[derive(Clone, Copy)]
enum Gain {
    Placement,
    Single,
    Elimination,
}

fn rank(links: usize, gain: Gain) -> usize {
    3 * links + gain as usize
}

/// The most links of a proof that ranks below the bound.
fn most_links(bound: usize) -> MostLinks {
    let most = |gain| bound.saturating_sub(1 + gain as usize) / 3;
    MostLinks { denial: most(Gain::Single), placement: most(Gain::Placement) }
}

fn search(mut splits: CaseSplits, graph: &LinkGraph, smallest: &mut Smallest) {
    let (mut proofs, mut bound) = (Vec::new(), smallest.bound());
    loop {
        splits.each_deepest(most_links(bound), |proof| {
            let gain = match proof.conclusion {
                (_, true) => Gain::Placement,
                (target, _) if graph.is_decisive(target) => Gain::Single,
                _ => Gain::Elimination,
            };
            let size = rank(proof.links, gain);
            if size < bound {
                proofs.push((size, proof));
                bound = smallest.bound_after(size).min(bound);
            }
            most_links(bound)
        });
        // Two branches are one chain, which is met as soon as its middle is the case split. So
        // the proofs still to come have two deep branches, or one and two others. Those of a
        // placement are the smaller, and its two others have one link and three at least.
        let depth = splits.reach.depth();
        let least = branch_size(depth + 1, true) + branch_size(depth, true).min(1 + 3);
        if rank(least, Gain::Placement) >= bound || !splits.reach.deepen() {
            break;
        }
    }
    // Smallest first, so that no proof is spelt out only to be beaten.
    proofs.sort_by_key(|&(size, _)| size);
    for (size, proof @ Proof { split, conclusion: (target, holds), .. }) in proofs {
        let conclusion = (graph.candidate(target), holds);
        if smallest.wants(size, conclusion) {
            let options = graph.options(split).iter();
            let branches = options.map(|&it| branch(it, proof, &splits.reach, graph)).collect();
            let evidence = Evidence::Cases { of: graph.constraint(split), branches };
            smallest.offer(size, Step::decide(conclusion, evidence));
        }
    }
}

/// A shortest chain from a true candidate to the proof's conclusion.
fn branch(assumption: NodeId, proof: Proof, reach: &Reach, graph: &LinkGraph) -> Vec<Link> {
    let distance = reach.distance(assumption, proof.goal).unwrap_or(0);
    let mut statements = Vec::with_capacity(branch_size(distance, false));
    statements.push((assumption, true));
    for links_left in (0..distance).rev() {
        let hop = reach.hops(statements[statements.len() - 1].0, proof.goal, links_left)[0];
        statements.extend([(hop.off, false), (hop.on, true)]);
    }
    statements.extend(Some(proof.conclusion).filter(|&(_, holds)| !holds));
    let link = |(position, &(node, holds)): (usize, &(NodeId, bool))| {
        let before = position.checked_sub(1);
        let within = before.and_then(|before| {
            let (previous, is_fit) =
                (statements[before].0, |id| !holds || graph.option_count(id) == 2);
            let both = graph.constraints_of(node).iter().zip(graph.constraints_of(previous));
            let holds_both =
                |&id: &_| [node, previous].iter().all(|it| graph.options(id).contains(it));
            let shared = both.filter_map(|(&own, &other)| (own == other).then_some(own));
            shared.chain(graph.region_ids().filter(holds_both)).find(|&id| is_fit(id))
        });
        let (candidate, because) = (graph.candidate(node), before.into_iter().collect());
        Link { candidate, holds, within: within.map(|id| graph.constraint(id)), by: None, because }
    };
    statements.iter().enumerate().map(link).collect()
}
