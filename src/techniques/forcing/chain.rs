//! Forcing chains, in which each link rests on the one before.
//!
//! Such links read both ways. So "every option of this constraint leads to X" is the same proof as
//! "not X rules out every option", and the first form covers both.

use std::ops::ControlFlow;

use super::{MAX_LINKS, step};
use crate::deduction::{Evidence, Link};
use crate::grid::CandidateGrid;
use crate::techniques::shared::graph::NodeId;
use crate::techniques::shared::links::{Links, Rivalry};
use crate::techniques::shared::reach::{MAX_GOALS, Reach, Sources};
use crate::techniques::shared::smallest::Smallest;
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
        let mut smallest = Smallest::new(findings, self.max_links.map(|it| rank(it, false)));
        let graph = findings.survey().graph(grid);
        let mut links = Links::new(grid, graph, Rivalry::HousesAndCells);
        links.add_pairs(|_| true);
        let candidates: Vec<NodeId> = graph.candidate_ids().collect();
        let mut reach = Reach::new(&links, Sources::All);
        // Eliminations are far more common, so they go first and bound the search for placements.
        for holds in [false, true] {
            for targets in candidates.chunks(MAX_GOALS) {
                findings.check_time()?;
                reach.aim(targets, holds);
                Search { links: &links, reach: &mut reach, targets, holds }.run(&mut smallest);
            }
        }
        smallest.report(findings)
    }
}

/// Of two proofs with as many links, a placement wins.
fn rank(links: usize, holds: bool) -> usize {
    2 * links + usize::from(!holds)
}

/// The search for proofs that the `targets` are true if `holds`, or else false.
struct Search<'a, 'r> {
    links: &'a Links<'a>,
    reach: &'r mut Reach<'a>,
    targets: &'a [NodeId],
    holds: bool,
}

impl Search<'_, '_> {
    fn run(self, smallest: &mut Smallest) {
        loop {
            self.offer_deepest(smallest);
            // Two branches are one chain, which is met as soon as its middle is the case split.
            // So the proofs still to come have two deep branches, or one and two others.
            let depth = self.reach.depth();
            let others = self.branch_size(depth).min(2 * self.branch_size(0) + self.third_branch());
            let least = self.branch_size(depth + 1) + others;
            if rank(least, self.holds) >= smallest.bound() || !self.reach.deepen() {
                return;
            }
        }
    }

    /// Only one branch can assume a placement itself, so another needs a strong link.
    fn third_branch(&self) -> usize {
        if self.holds { 2 } else { 0 }
    }

    fn branch_size(&self, strong_links: usize) -> usize {
        2 * strong_links + if self.holds { 1 } else { 2 }
    }

    /// Offers the proofs whose longest branch is as deep as the search has gone.
    fn offer_deepest(&self, smallest: &mut Smallest) {
        let (graph, depth) = (self.links.graph(), self.reach.depth());
        for constraint in graph.constraint_ids() {
            let options = graph.options(constraint);
            let mut goals = self.reach.common_goals(options, depth);
            if goals.is_empty() {
                continue;
            } else if depth > 0 {
                goals = goals - self.reach.common_goals(options, depth - 1);
            }
            for goal in goals.iter() {
                let conclusion = (graph.candidate(self.targets[goal]), self.holds);
                let distances = options.iter().filter_map(|&it| self.reach.distance(it, goal));
                let size = rank(distances.map(|it| self.branch_size(it)).sum(), self.holds);
                if smallest.wants(size, conclusion) {
                    let branches = options.iter().map(|&it| self.branch(it, goal)).collect();
                    let evidence = Evidence::Cases { of: graph.constraint(constraint), branches };
                    smallest.offer(size, step(conclusion, evidence));
                }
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
        if !self.holds {
            statements.push((self.targets[goal], false));
        }
        let link = |(position, &(node, holds)): (usize, &(NodeId, bool))| {
            let before = position.checked_sub(1);
            let within = before.and_then(|before| {
                graph.constraints_of(node).iter().find(|&&id| {
                    let options = graph.options(id);
                    options.contains(&statements[before].0) && (!holds || options.len() == 2)
                })
            });
            let (candidate, because) = (graph.candidate(node), before.into_iter().collect());
            Link { candidate, holds, within: within.map(|&id| graph.constraint(id)), because }
        };
        statements.iter().enumerate().map(link).collect()
    }
}
