//! Forcing chains, in which each link rests on the one before.
//!
//! Such links read both ways. So "every option of this constraint leads to X" is the same proof as
//! "not X rules out every option", and the first form covers both.

use std::ops::ControlFlow;

use super::MAX_LINKS;
use crate::deduction::{Evidence, ForcingShape, Link, ProofShape, Step};
use crate::grid::CandidateGrid;
use crate::techniques::shared::case_splits::{branch_size, goals};
use crate::techniques::shared::graph::NodeId;
use crate::techniques::shared::links::{Links, Strong};
use crate::techniques::shared::reach::{Goals, MAX_GOALS, Reach};
use crate::techniques::shared::smallest::Smallest;
use crate::techniques::shared::weak_links::Sources;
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
        let goals = goals(links.graph());
        for goals in goals.chunks(MAX_GOALS) {
            findings.check_time()?;
            CaseSplits { links: &links, reach: Reach::new(&links, Sources::All, goals), goals }
                .run(&mut smallest);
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

struct CaseSplits<'a> {
    links: &'a Links,
    reach: Reach<'a>,
    goals: &'a [(NodeId, bool)],
}

impl CaseSplits<'_> {
    fn run(mut self, smallest: &mut Smallest) {
        let mut known = vec![Goals::default(); self.links.graph().constraint_ids().len()];
        loop {
            let common = self.reach.common_goals();
            self.offer_deepest(
                common.iter().zip(&known).map(|(&now, &before)| now - before),
                smallest,
            );
            known = common;
            // Two branches are one chain, which is met as soon as its middle is the case split. So
            // the proofs still to come have two deep branches, or one and two others. Those of a
            // placement are the smaller, and its two others have one link and three at least.
            let depth = self.reach.depth();
            let least = branch_size(depth + 1, true) + branch_size(depth, true).min(1 + 3);
            if rank(least, Gain::Placement) >= smallest.bound() || !self.reach.deepen() {
                return;
            }
        }
    }

    /// Offers the proofs whose longest branch is as deep as the search has gone: for each constraint,
    /// those of the goals that it has just reached.
    fn offer_deepest(&self, news: impl Iterator<Item = Goals>, smallest: &mut Smallest) {
        let (graph, mut proofs, mut bound) = (self.links.graph(), Vec::new(), smallest.bound());
        for (constraint, goals) in graph.constraint_ids().zip(news).filter(|it| !it.1.is_empty()) {
            let options = graph.options(constraint);
            for goal in goals.iter().filter(|_| !options.is_empty()) {
                let (target, holds) = self.goals[goal];
                let least = branch_size(self.reach.depth(), holds)
                    + (options.len() - 1) * branch_size(0, holds);
                let gain = match (holds, graph.is_decisive(target)) {
                    (true, _) => Gain::Placement,
                    (_, true) => Gain::Single,
                    _ => Gain::Elimination,
                };
                if rank(least, gain) >= bound {
                    continue;
                }
                let distances = options.iter().filter_map(|&it| self.reach.distance(it, goal));
                let size = rank(distances.map(|it| branch_size(it, holds)).sum(), gain);
                proofs.push((size, constraint, goal));
                bound = smallest.bound_after(size).min(bound);
            }
        }
        // Smallest first, so that no proof is spelt out only to be beaten.
        proofs.sort_by_cached_key(|&(size, ..)| size);
        for (size, constraint, goal) in proofs {
            let conclusion = (graph.candidate(self.goals[goal].0), self.goals[goal].1);
            if smallest.wants(size, conclusion) {
                let branches =
                    graph.options(constraint).iter().map(|&it| self.branch(it, goal)).collect();
                smallest.offer(
                    size,
                    Step::decide(
                        conclusion,
                        Evidence::Cases { of: graph.constraint(constraint), branches },
                    ),
                );
            }
        }
    }

    /// A shortest chain from a true candidate to the goal.
    fn branch(&self, assumption: NodeId, goal: usize) -> Vec<Link> {
        let graph = self.links.graph();
        let mut statements = vec![(assumption, true)];
        for links_left in (0..self.reach.distance(assumption, goal).unwrap_or(0)).rev() {
            let hop = self.reach.hops(statements[statements.len() - 1].0, goal, links_left)[0];
            statements.extend([(hop.off, false), (hop.on, true)]);
        }
        statements.extend(Some(self.goals[goal]).filter(|&(_, holds)| !holds));
        let link = |(position, &(node, holds)): (usize, &(NodeId, bool))| {
            let before = position.checked_sub(1);
            let within = before.and_then(|before| {
                graph.constraints_of(node).iter().copied().chain(graph.region_ids()).find(|&id| {
                    let options = graph.options(id);
                    options.contains(&node)
                        && options.contains(&statements[before].0)
                        && (!holds || options.len() == 2)
                })
            });
            let (candidate, because) = (graph.candidate(node), before.into_iter().collect());
            Link {
                candidate,
                holds,
                within: within.map(|id| graph.constraint(id)),
                by: None,
                because,
            }
        };
        statements.iter().enumerate().map(link).collect()
    }
}
