//! 3D Medusa: colouring across digits, along conjugate pairs and two-candidate cells.

use std::ops::ControlFlow;

use super::shared::graph::{CandidateSet, LinkGraph, NodeId};
use super::{Definition, Findings, Level, Technique};
use crate::cpu::{filter_without_branches, with_wide_vectors};
use crate::deduction::{Evidence, MedusaRule, ProofShape};
use crate::grid::{CandidateGrid, Constraint};

pub(super) fn medusa() -> Definition {
    Definition::new("3d-medusa", "3D Medusa", Level::Expert, |_| Medusa)
        .described(
            "Give two colours, alternately, to three or more candidates joined by conjugate pairs \
             and two-candidate cells. A colour is false if two of its candidates rule each other \
             out, or if it rules out all of an uncoloured cell. A candidate that both colours \
             rule out is false.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::Medusa)
        .also_called(&["medusa"])
}

struct Medusa;

impl Technique for Medusa {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let graph = findings.survey().graph(grid);
        let (count, filter) = (graph.candidate_ids().len(), Filter::new(graph));
        let mut partners: Vec<[NodeId; 4]> = graph.candidate_ids().map(|id| [id; 4]).collect();
        for &pair in graph.pairs() {
            let [a, b] = graph.ends(pair);
            let own = graph.constraints_of(a);
            let kind: usize = (0..4).map(|kind| kind * usize::from(own[kind] == pair)).sum();
            (partners[a.index()][kind], partners[b.index()][kind]) = (b, a);
        }
        let mut is_colored = vec![false; count];
        let mut queue = vec![(NodeId::from_index(0), 0); count + 1];
        for seed in
            filter_without_branches(graph.candidate_ids(), |id| partners[id.index()] != [id; 4])
        {
            if is_colored[seed.index()] {
                continue;
            }
            let members = grow(seed, &partners, &mut is_colored, &mut queue);
            if members.len() > 2 && filter.as_ref().is_none_or(|it| it.passes(members, graph)) {
                Cluster::new(members, graph).report(findings)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// A candidate with its colour, 0 or 1.
type Member = (NodeId, usize);

/// The seed's cluster, breadth first. In place of a partner that it lacks, a candidate has itself.
fn grow<'a>(
    seed: NodeId,
    partners: &[[NodeId; 4]],
    is_colored: &mut [bool],
    queue: &'a mut [Member],
) -> &'a [Member] {
    (queue[0], is_colored[seed.index()]) = ((seed, 0), true);
    let (mut next, mut end) = (0, 1);
    while next < end {
        let (member, color) = queue[next];
        for partner in partners[member.index()] {
            queue[end] = (partner, 1 - color);
            end += usize::from(!std::mem::replace(&mut is_colored[partner.index()], true));
        }
        next += 1;
    }
    &queue[..end]
}

/// Tells quickly whether a cluster eliminates anything, which few do.
struct Filter<'a> {
    /// For each constraint.
    options: &'a [CandidateSet],
    /// The first and the last candidate of each cell.
    firsts: CandidateSet,
    lasts: CandidateSet,
}

impl<'a> Filter<'a> {
    /// `None` if the candidates are too many.
    fn new(graph: &'a LinkGraph) -> Option<Self> {
        let options = Some(graph.option_sets(0)).filter(|_| graph.run_count() == 1)?;
        let (mut firsts, mut lasts) = (CandidateSet::NONE, CandidateSet::NONE);
        let is_cell = |&id: &_| graph.is_cell(id);
        let mut next = 0;
        for count in graph.constraint_ids().take_while(is_cell).map(|id| graph.option_count(id)) {
            firsts.insert(next);
            next += count;
            lasts.insert(next - 1);
        }
        Some(Self { options, firsts, lasts })
    }

    fn passes(&self, members: &[Member], graph: &LinkGraph) -> bool {
        with_wide_vectors(
            #[inline(always)]
            || self.has_fault_or_trap(members, graph),
        )
    }

    #[inline(always)]
    fn has_fault_or_trap(&self, members: &[Member], graph: &LinkGraph) -> bool {
        let (mut colored, mut ruled_out) = ([CandidateSet::NONE; 2], [CandidateSet::NONE; 2]);
        let mut clashes = false;
        for &(member, color) in members {
            let sets = graph.constraints_of(member).iter().map(|it| self.options[it.index()]);
            let seen = sets.fold(CandidateSet::NONE, |all, set| all | set);
            clashes |= seen.meets(colored[color % 2]);
            colored[color % 2] |= CandidateSet::of(member.index());
            ruled_out[color % 2] |= seen;
        }
        let uncolored = ruled_out.map(|it| it - colored[0] - colored[1]);
        let empties_cell = |color: usize| uncolored[color].has_a_whole_run(self.firsts, self.lasts);
        clashes | uncolored[0].meets(uncolored[1]) | empties_cell(0) | empties_cell(1)
    }
}

/// What a cluster has left on a candidate.
#[derive(Clone, Copy, Default)]
struct Mark {
    color: Option<u8>,
    /// For each colour.
    is_ruled_out: [bool; 2],
}

struct Cluster<'a> {
    graph: &'a LinkGraph,
    members: &'a [Member],
    marks: Vec<Mark>,
}

impl<'a> Cluster<'a> {
    fn new(members: &'a [Member], graph: &'a LinkGraph) -> Self {
        let mut marks = vec![Mark::default(); graph.candidate_ids().len()];
        members.iter().for_each(|&(member, color)| marks[member.index()].color = Some(color as u8));
        Self { graph, members, marks }
    }

    fn report(mut self, findings: &mut Findings) -> ControlFlow<()> {
        let graph = self.graph;
        let (mut faults, mut trapped) = ([None, None], Vec::new());
        for &(member, color) in self.members {
            let constraints = graph.constraints_of(member).iter();
            for &rival in constraints.flat_map(|&it| graph.options(it)).filter(|&&it| it != member)
            {
                // One candidate is often the rival of several of a colour, and needs one look.
                if std::mem::replace(&mut self.marks[rival.index()].is_ruled_out[color], true) {
                    continue;
                }
                match self.color(rival) {
                    Some(same) if same == color => {
                        let contact = [member, rival].map(|it| graph.candidate(it));
                        faults[color].get_or_insert(MedusaRule::Clash { contact });
                    }
                    Some(_) => {}
                    None => {
                        let own_cell = graph.constraints_of(rival)[0];
                        if self.is_ruled_out(rival, 1 - color) {
                            trapped.push(graph.candidate(rival));
                        }
                        let is_gone =
                            |&it| self.color(it).is_none() && self.is_ruled_out(it, color);
                        if graph.options(own_cell).iter().all(is_gone)
                            && let Constraint::Cell { cell } = graph.constraint(own_cell)
                        {
                            faults[color].get_or_insert(MedusaRule::EmptyCell { cell });
                        }
                    }
                }
            }
        }
        let of_color = |color| {
            let members = self.members.iter().filter(move |it| it.1 == color);
            members.map(|it| graph.candidate(it.0))
        };
        let evidence = |first: usize, rule| {
            let mut colors = [first, 1 - first].map(|color| of_color(color).collect::<Vec<_>>());
            colors.iter_mut().for_each(|it| it.sort_unstable());
            Evidence::Medusa { colors, rule }
        };
        for (color, fault) in faults.into_iter().enumerate() {
            if let Some(rule) = fault {
                findings.eliminate(of_color(color), || evidence(color, rule))?;
            }
        }
        findings.eliminate(trapped.into_iter(), || evidence(0, MedusaRule::Trap))
    }

    fn color(&self, node: NodeId) -> Option<usize> {
        self.marks[node.index()].color.map(usize::from)
    }

    fn is_ruled_out(&self, node: NodeId, color: usize) -> bool {
        self.marks[node.index()].is_ruled_out[color]
    }
}
