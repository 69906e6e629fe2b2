//! Death Blossom: each candidate of a stem cell locks an almost locked set.

use std::ops::ControlFlow;

use super::chains::MAX_SET_CELLS;
use super::shared::graph::{ConstraintId, NodeId};
use super::shared::links::{Hop, Links, Strong};
use super::shared::reach::{Goals, MAX_GOALS, Reach};
use super::shared::smallest::Smallest;
use super::shared::weak_links::Sources;
use super::{Definition, Findings, Level, Technique};
use crate::deduction::{Evidence, ProofShape, Step};
use crate::grid::{CandidateGrid, Cell, Constraint};

pub(super) fn death_blossom() -> Definition {
    Definition::new("death-blossom", "Death Blossom", Level::Extreme, |it| DeathBlossom {
        max_set_cells: it.value(&MAX_SET_CELLS),
    })
    .described(
        "Each candidate of a stem cell sees all the places of its digit in an almost locked \
         set, its petal. Every petal has z, which the stem lacks. Cells that see every z of \
         the petals lose z.",
    )
    .with_setting(MAX_SET_CELLS)
    .for_jigsaws_too()
    .proving_by(ProofShape::Blossom)
}

struct DeathBlossom {
    max_set_cells: usize,
}

impl Technique for DeathBlossom {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let mut smallest = Smallest::new(findings, None);
        let links = findings.survey().links(grid, Strong::Cells, Some(self.max_set_cells));
        let graph = links.graph();
        for run in 0..graph.run_count() {
            findings.check_time()?;
            let mut reach = Reach::new(&links, Sources::All, run);
            reach.deepen();
            let mut common = vec![Goals::NONE; graph.constraint_ids().len()];
            reach.common_goals(&mut common);
            let splits = graph.constraint_ids().zip(common);
            for (id, goals) in splits.filter(|&(id, _)| graph.options(id).len() > 1) {
                let Constraint::Cell { cell: stem } = graph.constraint(id) else { continue };
                for goal in goals.iter() {
                    if !grid
                        .candidates(stem)
                        .contains(graph.candidate(NodeId::from_index(run * MAX_GOALS + goal)).digit)
                        && let Some(petals) = petals(id, goal, &links, &reach)
                    {
                        let cells = petals.iter().map(|it| links.set_size(it.bond).unwrap_or(1));
                        smallest.offer(cells.sum(), step(stem, &petals, &links, grid));
                    }
                }
            }
        }
        smallest.report(findings)
    }
}

/// The smallest petal for each of the stem's candidates.
fn petals(stem: ConstraintId, goal: usize, links: &Links, reach: &Reach) -> Option<Vec<Hop>> {
    links.graph().options(stem).iter().map(|&it| reach.hops(it, goal, 0).first().copied()).collect()
}

fn step(stem: Cell, petals: &[Hop], links: &Links, grid: &CandidateGrid) -> Step {
    let petals: Vec<_> = petals.iter().map(|&hop| links.spell(hop, grid)).collect();
    let holders: Vec<Cell> = petals.iter().flat_map(|it| it.to.cells.iter().copied()).collect();
    Step::eliminate(
        grid.seeing_all(petals[0].to.digit, holders),
        Evidence::Blossom { stem, petals },
    )
}
