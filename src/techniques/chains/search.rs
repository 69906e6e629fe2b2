//! Finds the shortest chain against each candidate: if it were true, the chain would make it false.

use std::ops::ControlFlow;

use super::Chain;
use crate::deduction::{Evidence, Step};
use crate::grid::CandidateGrid;
use crate::techniques::Findings;
use crate::techniques::shared::graph::NodeId;
use crate::techniques::shared::links::{Hop, Links, Strong};
use crate::techniques::shared::reach::{MAX_GOALS, Reach};
use crate::techniques::shared::smallest::Smallest;

/// Chains rank by their strong links, then by whether they leave a single, then by their sets' cells.
const LINK_SIZE: usize = 1 << 14;
const NO_SINGLE: usize = 1 << 13;

/// How many nodes the walks against one candidate may leave again. A walk turns back only where it
/// would repeat itself or end too soon, so this bounds the hunt for a chain that may not exist.
const PATIENCE: u16 = 500;

pub(super) fn run(
    chain: &Chain,
    strong: Strong,
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let links = &*findings.survey().links(grid, strong, chain.max_set_cells);
    let mut smallest = Smallest::new(findings, None);
    let revisit = match (chain.max_set_cells, chain.closes_loops) {
        (None, _) => Revisit::Nothing,
        (Some(_), true) => Revisit::FirstSet,
        (Some(_), false) => Revisit::Nodes,
    };
    for run in 0..links.graph().run_count() {
        let reach = findings.survey().reach(grid, strong, chain.max_set_cells, run);
        let mut reach = reach.borrow_mut();
        let mut patience = [PATIENCE; MAX_GOALS];
        for length in
            *chain.lengths.start()..=chain.lengths.end() + usize::from(revisit == Revisit::FirstSet)
        {
            findings.check_time()?;
            if length * LINK_SIZE >= smallest.bound() {
                break;
            }
            let (inevitable, mut wants_longer) = reach.inevitable(length);
            for goal in inevitable.iter() {
                let target = NodeId::from_index(run * MAX_GOALS + goal);
                let conclusion = (links.graph().candidate(target), false);
                let size = length * LINK_SIZE
                    + if links.graph().is_decisive(target) { 0 } else { NO_SINGLE };
                if !smallest.wants(size, conclusion) {
                    continue;
                }
                let must_return = length > *chain.lengths.end();
                let (hops, patience) = (Vec::with_capacity(length), &mut patience[goal]);
                let mut walk = Walk {
                    links,
                    reach: &reach,
                    goal,
                    target,
                    revisit,
                    must_return,
                    hops,
                    patience,
                };
                if walk.extend(target, length) {
                    let cells: usize =
                        walk.hops.iter().filter_map(|it| links.set_size(it.bond)).sum();
                    if smallest.wants(size + cells, conclusion) {
                        smallest.offer(size + cells, step(walk.hops, chain, links, grid));
                    }
                } else {
                    wants_longer |= *patience > 0;
                }
            }
            if !wants_longer {
                break;
            }
        }
    }
    smallest.report(findings)
}

/// What a kind of chain may pass twice.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Revisit {
    Nothing,
    /// A loop that clears a set's other digit enters the set twice, and that counts as one link.
    FirstSet,
    /// Different sets may have the same places for a digit, so a chain of sets may repeat a node.
    Nodes,
}

/// A depth-first walk from a true candidate to its own denial, through no node or bond twice.
struct Walk<'a> {
    links: &'a Links,
    reach: &'a Reach,
    goal: usize,
    target: NodeId,
    revisit: Revisit,
    /// Whether the walk is one hop too long, unless its last hop crosses the same set as its first.
    must_return: bool,
    hops: Vec<Hop>,
    patience: &'a mut u16,
}

impl Walk<'_> {
    fn extend(&mut self, from: NodeId, links_left: usize) -> bool {
        if links_left == 0 {
            return true;
        }
        if *self.patience == 0 {
            return false;
        }
        for hop in self.reach.hops(from, self.goal, links_left - 1) {
            if self.allows(hop, links_left == 1) {
                self.hops.push(hop);
                if self.extend(hop.on, links_left - 1) {
                    return true;
                }
                self.hops.pop();
            }
        }
        *self.patience = self.patience.saturating_sub(1);
        false
    }

    /// The last hop may end where the first began.
    fn allows(&self, hop: Hop, is_last: bool) -> bool {
        let is_used = |node| {
            node == self.target
                || self.revisit != Revisit::Nodes
                    && self.hops.iter().any(|it| it.off == node || it.on == node)
        };
        let first = self.hops.first().filter(|_| is_last);
        let returns = self.revisit == Revisit::FirstSet
            && self.hops.len() > 1
            && first
                .is_some_and(|it| it.bond == hop.bond && self.links.set_size(it.bond).is_some());
        // Sets may overlap, so the ends of a long chain of them may even be the same set.
        let ends_alike = self.revisit == Revisit::Nodes
            && self.hops.len() > 2
            && first.is_some_and(|it| it.bond == hop.bond);
        let is_new_bond =
            !(is_last && self.must_return) && self.hops.iter().all(|it| it.bond != hop.bond);
        (returns || ends_alike || is_new_bond)
            && !is_used(hop.off)
            && (first.is_some_and(|it| it.off == hop.on) || !returns && !is_used(hop.on))
    }
}

fn step(mut hops: Vec<Hop>, chain: &Chain, links: &Links, grid: &CandidateGrid) -> Step {
    if let [first, .., last] = &mut hops[..]
        && first.bond == last.bond
        && chain.closes_loops
    {
        first.off = last.off;
        hops.pop();
    }
    let (start, end) = (hops[0].off, hops[hops.len() - 1].on);
    let closed = chain.closes_loops && links.rivals(end).contains(&start);
    let evidence =
        Evidence::Chain { links: hops.iter().map(|&it| links.spell(it, grid)).collect(), closed };
    let mut victims = links.common_rivals(start, end);
    if closed {
        for pair in hops.windows(2) {
            victims.extend(links.common_rivals(pair[0].on, pair[1].off));
        }
        for hop in &hops {
            let kept = links.nodes_of(hop.bond).iter().filter(|&&it| it != hop.off && it != hop.on);
            victims.extend(kept.flat_map(|&node| links.common_rivals(node, node)));
        }
    }
    match links.candidate(start) {
        Some(placement) if start == end && chain.closes_loops && chain.strong != Strong::Cells => {
            Step::place(placement, evidence)
        }
        _ => Step::eliminate(victims, evidence),
    }
}
