//! Forcing chains, in which each link rests on the one before.
//!
//! Such links read both ways. So "every option of this constraint leads to X" is the same proof as
//! "not X rules out every option", and one search from each literal finds them all.

use std::ops::ControlFlow;

use super::derivation::{Derivation, Linking};
use super::graph::LinkGraph;
use super::{MAX_LINKS, step};
use crate::deduction::{Evidence, Link};
use crate::grid::CandidateGrid;
use crate::techniques::smallest::Smallest;
use crate::techniques::{Definition, Findings, Level, Technique};

pub(in crate::techniques) fn forcing_chain() -> Definition {
    Definition::new("forcing-chain", "Forcing Chain", Level::Extreme, |settings| ForcingChain {
        max_links: settings.get(MAX_LINKS.name),
    })
    .described(
        "Assume in turn each candidate of a cell, or each place of a digit in a house, and keep \
         what follows from all of them. Each link rests on the one before it alone. Read backwards, \
         this is every refutation of a candidate by such chains. The proof with fewest links comes \
         first.",
    )
    .with_setting(MAX_LINKS)
}

struct ForcingChain {
    max_links: Option<usize>,
}

impl Technique for ForcingChain {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let mut smallest = Smallest::new(findings, self.max_links);
        let graph = LinkGraph::new(grid);
        let mut derivation = Derivation::new(&graph, Linking::Chain);
        // Placements go first, to win ties.
        for assumption in graph.affirmations().map(|it| !it).chain(graph.affirmations()) {
            derivation.assume(assumption, smallest.bound());
            let conclusion = graph.meaning(!assumption);
            for &constraint in derivation.emptied() {
                let options = graph.options(constraint).iter();
                let size = options.clone().filter_map(|&it| derivation.depth(!it)).sum();
                if smallest.wants(size, conclusion) {
                    let branches = options.map(|&it| reversed(&derivation.proof([!it]))).collect();
                    let evidence = Evidence::Cases { of: graph.constraint(constraint), branches };
                    smallest.offer(size, step(conclusion, evidence));
                }
            }
        }
        smallest.report(findings)
    }
}

/// The contrapositive: from the last link denied, to the first link denied.
fn reversed(chain: &[Link]) -> Vec<Link> {
    let mut within = None;
    let deny = |(position, link): (usize, &Link)| Link {
        candidate: link.candidate,
        holds: !link.holds,
        within: std::mem::replace(&mut within, link.within),
        because: position.checked_sub(1).into_iter().collect(),
    };
    chain.iter().rev().enumerate().map(deny).collect()
}
