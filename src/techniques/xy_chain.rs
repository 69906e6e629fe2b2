//! XY-Chains: a run of two-candidate cells, each of which forces the next.

use std::ops::ControlFlow;

use super::smallest::Smallest;
use super::{Definition, Findings, Level, Setting, Technique};
use crate::deduction::{Evidence, Step, XyLink};
use crate::grid::{CandidateGrid, CellSet};

pub(super) fn xy_chain() -> Definition {
    let max_cells = 2..=CandidateGrid::MAX_SIZE * CandidateGrid::MAX_SIZE;
    Definition::new("xy-chain", "XY-Chain", Level::Expert, |it| XyChain {
        max_cells: it.get("max_cells"),
    })
    .described(
        "Two or more two-candidate cells, each seeing the next, are entered on one digit and \
             left on the other. If both ends have z spare, cells that see both ends lose z. The \
             shortest chain comes first.",
    )
    .with_setting(Setting::new("max_cells", max_cells, "The most cells in a chain."))
}

struct XyChain {
    max_cells: Option<usize>,
}

/// A link of the search tree, with the chain that leads to it.
struct Reached {
    link: XyLink,
    previous: Option<usize>,
    length: usize,
}

impl Technique for XyChain {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let mut smallest = Smallest::new(findings, self.max_cells);
        let bivalue = grid.bivalue_cells();
        let by_digit: Vec<_> =
            grid.shape().digits().map(|it| grid.cells_with(it) & bivalue).collect();
        for (cell, digits) in grid.open_cells() {
            let Some([a, b]) = digits.pair() else { continue };
            for digits in [[a, b], [b, a]] {
                search_from(XyLink { cell, digits }, by_digit.clone(), grid, &mut smallest);
            }
        }
        smallest.report(findings)
    }
}

/// Breadth first. `unentered` has, for each digit, the cells not yet entered on it.
///
/// No chain passes a cell twice. That loses no shortest chain: a walk that returns to a cell holds
/// a shorter chain that takes a candidate from that cell.
fn search_from(
    start: XyLink,
    mut unentered: Vec<CellSet>,
    grid: &CandidateGrid,
    smallest: &mut Smallest,
) {
    let spare = start.digits[0];
    if grid.seeing_all(spare, [start.cell]).next().is_none() {
        return;
    }
    let mut tree = vec![Reached { link: start, previous: None, length: 1 }];
    let mut head = 0;
    while let Some(&Reached { link, length, .. }) = tree.get(head)
        && length + 1 < smallest.bound()
    {
        let entry = link.digits[1];
        for cell in (unentered[entry.index()] & grid.peers(link.cell)).iter() {
            let Some(exit) = grid.candidates(cell).without(entry).single() else { continue };
            if path_back(&tree, head).any(|earlier| earlier.cell == cell) {
                continue;
            }
            unentered[entry.index()].remove(cell);
            let link = XyLink { cell, digits: [entry, exit] };
            tree.push(Reached { link, previous: Some(head), length: length + 1 });
            if exit == spare {
                let mut victims = grid.seeing_all(spare, [start.cell, cell]).peekable();
                if victims.peek().is_some() {
                    let mut links: Vec<_> = path_back(&tree, tree.len() - 1).collect();
                    links.reverse();
                    smallest
                        .offer(links.len(), Step::eliminate(victims, Evidence::XyChain { links }));
                }
            }
        }
        head += 1;
    }
}

fn path_back(tree: &[Reached], end: usize) -> impl Iterator<Item = XyLink> {
    std::iter::successors(Some(end), |&index| tree[index].previous).map(|index| tree[index].link)
}
