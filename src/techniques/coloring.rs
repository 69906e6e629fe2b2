//! Colouring: clusters of one digit's conjugate pairs, in which exactly one colour is true.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::turbots::Pair;
use super::{Definition, Findings, Level, Technique};
use crate::deduction::{Cluster, Evidence, ProofShape};
use crate::grid::{Candidate, CandidateGrid, Cell, CellSet, Digit};

pub(super) fn simple_coloring() -> Definition {
    Definition::new("simple-coloring", "Simple Coloring", Level::Hard, |_| SimpleColoring)
        .described(
            "Give two colours, alternately, to a cluster of one digit's conjugate pairs. A \
             candidate that sees both colours is false (trap). A colour that sees itself is false \
             (wrap).",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::SimpleColoring)
        .also_called(&["coloring", "simple-colors", "singles-chain", "color-trap", "color-wrap"])
}

pub(super) fn multi_coloring() -> Definition {
    Definition::new("multi-coloring", "Multi-Coloring", Level::Expert, |_| MultiColoring)
        .described(
            "Take two clusters of one digit, coloured a/A and b/B. If a sees b, candidates that \
             see both A and B are false. If a sees both b and B, a is false.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::MultiColoring)
        .also_called(&["multi-colors"])
}

struct SimpleColoring;

impl Technique for SimpleColoring {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for digit in findings.suspect_digits().iter() {
            for [first, second] in &clusters(grid, digit) {
                for (color, opposite) in [(first, second), (second, first)] {
                    if let Some(contact) = color.contact(color, grid) {
                        findings.eliminate(candidates(color.cells, digit), || {
                            Evidence::ColorWrap {
                                digit,
                                cluster: evidence(color, opposite),
                                contact,
                            }
                        })?;
                    }
                }
                let trapped = (first.sees & second.sees) - first.cells - second.cells;
                findings.eliminate(candidates(trapped, digit), || Evidence::ColorTrap {
                    digit,
                    cluster: evidence(first, second),
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct MultiColoring;

impl Technique for MultiColoring {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for digit in findings.suspect_digits().iter() {
            let clusters = clusters(grid, digit);
            // Each colour with its opposite. The two of a cluster have the same index halved.
            let colors = clusters.iter().flat_map(|[a, b]| [(a, b), (b, a)]).enumerate();
            for (i, (a, not_a)) in colors.clone() {
                for (_, (b, not_b)) in colors.clone().filter(|(j, _)| i / 2 != j / 2) {
                    let Some(contact) = a.contact(b, grid) else { continue };
                    let clusters = || Box::new([evidence(a, not_a), evidence(b, not_b)]);
                    if let Some(second) = a.contact(not_b, grid) {
                        findings.eliminate(candidates(a.cells, digit), || {
                            Evidence::MultiColorWrap {
                                digit,
                                clusters: clusters(),
                                contacts: [contact, second],
                            }
                        })?;
                    }
                    findings.eliminate(candidates(not_a.sees & not_b.sees, digit), || {
                        Evidence::MultiColorTrap { digit, clusters: clusters(), contact }
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// One colour of a cluster.
#[derive(Default)]
struct Color {
    cells: CellSet,
    /// The digit's places that see one of those cells.
    sees: CellSet,
}

impl Color {
    /// A cell of this colour, and one of the other that it sees.
    fn contact(&self, other: &Self, grid: &CandidateGrid) -> Option<[Cell; 2]> {
        let own = (self.cells & other.sees).iter().next()?;
        Some([own, (other.cells & grid.peers(own)).iter().next()?])
    }
}

fn clusters(grid: &CandidateGrid, digit: Digit) -> Vec<[Color; 2]> {
    let places = grid.cells_with(digit);
    let mut uncolored = CellSet::default();
    for house in grid.houses().filter(|&house| grid.slots(house, digit).has_two()) {
        uncolored |= grid.cells_in(house) & places;
    }
    let (mut clusters, mut pending) = (Vec::new(), SmallVec::<[_; 16]>::new());
    while let Some(seed) = uncolored.iter().next() {
        let mut cluster = <[Color; 2]>::default();
        uncolored.remove(seed);
        pending.push((seed, 0));
        while let Some((cell, color)) = pending.pop() {
            cluster[color].cells.insert(cell);
            cluster[color].sees |= grid.peers(cell) & places;
            let pairs = Pair::starting_at(Candidate::new(cell, digit), grid);
            for partner in pairs.map(|pair| pair.inner) {
                if uncolored.contains(partner) {
                    uncolored.remove(partner);
                    pending.push((partner, 1 - color));
                }
            }
        }
        clusters.push(cluster);
    }
    clusters
}

fn candidates(cells: CellSet, digit: Digit) -> impl Iterator<Item = Candidate> {
    cells.iter().map(move |cell| Candidate::new(cell, digit))
}

fn evidence(first: &Color, second: &Color) -> Cluster {
    Cluster { colors: [first, second].map(|color| color.cells.iter().collect()) }
}
