//! The short patterns of one digit: two strong links whose inner ends see each other.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Definition, Findings, Level, Technique};
use crate::deduction::{ChainShape, Evidence, LinkKind, Node, ProofShape, StrongLink};
use crate::grid::{Candidate, CandidateGrid, Cell, CellSet, Digit, House};

const TURBOT: ChainShape = ChainShape::of(&[LinkKind::ConjugatePair]).open().at_most(2);

pub(super) fn skyscraper() -> Definition {
    Definition::new("skyscraper", "Skyscraper", Level::Hard, |_| Turbot { fits: is_skyscraper })
        .described(
            "Two rows each have two places for a digit, and one place of each lies in the same \
             column. Cells that see both other places lose the digit. Rows and columns may swap.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::Chain(TURBOT.such_that(|links| has_pairs(links, is_skyscraper))))
}

pub(super) fn two_string_kite() -> Definition {
    Definition::new("two-string-kite", "2-String Kite", Level::Hard, |_| Turbot { fits: is_kite })
        .described(
            "A row and a column each have two places for a digit, and one place of each lies in \
             the same box. Cells that see both other places lose the digit.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::Chain(
            TURBOT.such_that(|links| has_pairs(links, |[a, b]| is_kite([a, b]) || is_kite([b, a]))),
        ))
        .also_called(&["kite", "2-string-kite"])
}

pub(super) fn turbot_fish() -> Definition {
    Definition::new("turbot-fish", "Turbot Fish", Level::Hard, |_| Turbot { fits: |_| true })
        .described(
            "Two conjugate pairs of a digit, in any houses, have ends that see each other. Cells \
             that see both other ends lose the digit.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::Chain(TURBOT))
        .also_called(&["turbot", "crane"])
}

pub(super) fn empty_rectangle() -> Definition {
    Definition::new("empty-rectangle", "Empty Rectangle", Level::Hard, |_| EmptyRectangle)
        .described(
            "A digit's places in a box lie on one row and one column, and a conjugate pair in a \
             column outside the box has one end on that row. The cell where the other end's row \
             meets the box's column loses the digit. Rows and columns may swap.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::Chain(
            ChainShape::of(&[LinkKind::ConjugatePair, LinkKind::Grouped])
                .open()
                .such_that(is_empty_rectangle),
        ))
        .also_called(&["hinge"])
}

fn is_skyscraper([a, b]: [Pair; 2]) -> bool {
    match (a.house, b.house) {
        (House::Row(_), House::Row(_)) => a.inner.column() == b.inner.column(),
        (House::Column(_), House::Column(_)) => a.inner.row() == b.inner.row(),
        _ => false,
    }
}

fn is_kite([a, b]: [Pair; 2]) -> bool {
    matches!((a.house, b.house), (House::Row(_), House::Column(_)))
        && a.inner.row() != b.inner.row()
        && a.inner.column() != b.inner.column()
}

/// Whether the links, which must be those of a turbot, are pairs that fit.
fn has_pairs(links: &[StrongLink], fits: fn([Pair; 2]) -> bool) -> bool {
    let pair = |link: &StrongLink, outer: &Node, inner: &Node| {
        Some(Pair { house: link.house()?, outer: outer.cells[0], inner: inner.cells[0] })
    };
    let [first, second] = links else { return false };
    let pairs = pair(first, &first.from, &first.to).zip(pair(second, &second.to, &second.from));
    pairs.is_some_and(|pairs| fits(pairs.into()))
}

/// A conjugate pair on a line, and then a link in a box.
fn is_empty_rectangle(links: &[StrongLink]) -> bool {
    let [pair, in_box] = links else { return false };
    matches!(pair.house(), Some(House::Row(_) | House::Column(_)))
        && pair.from.cells.len() + pair.to.cells.len() == 2
        && matches!(in_box.house(), Some(House::Box(_)))
}

/// A conjugate pair, with the end that leads into the pattern and the one that leads out.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) house: House,
    pub(super) outer: Cell,
    pub(super) inner: Cell,
}

impl Pair {
    /// The pairs whose outer end is this candidate.
    pub(super) fn starting_at(end: Candidate, grid: &CandidateGrid) -> impl Iterator<Item = Self> {
        grid.houses_of(end.cell).into_iter().filter_map(move |house| {
            let other =
                grid.slots(house, end.digit).without(grid.slot_in(house, end.cell)).single()?;
            Some(Self { house, outer: end.cell, inner: grid.cell_at(house, other) })
        })
    }

    /// The digit's pairs, in either direction, whose outer end sees a candidate that might be false.
    fn all(digit: Digit, findings: &Findings) -> SmallVec<[Self; 16]> {
        let (grid, mut pairs) = (findings.grid(), SmallVec::new());
        let suspects = findings.survey().overlays(grid).suspects(digit);
        let near = suspects.iter().fold(CellSet::default(), |all, cell| all | grid.peers(cell));
        for cell in (near & grid.cells_with(digit)).iter() {
            Self::starting_at(Candidate::new(cell, digit), grid).for_each(|pair| pairs.push(pair));
        }
        pairs
    }

    pub(super) fn inward(self, digit: Digit) -> StrongLink {
        let [from, to] = [self.outer, self.inner].map(|cell| Node::of(digit, [cell]));
        StrongLink::in_house(self.house, from, to)
    }

    fn outward(self, digit: Digit) -> StrongLink {
        Self { outer: self.inner, inner: self.outer, ..self }.inward(digit)
    }
}

struct Turbot {
    fits: fn([Pair; 2]) -> bool,
}

impl Technique for Turbot {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for digit in findings.suspect_digits().iter() {
            let pairs = Pair::all(digit, findings);
            for &a in &pairs {
                for &b in pairs.iter().filter(|b| grid.sees(a.inner, b.inner)) {
                    let is_apart = a.outer != b.outer && a.outer != b.inner && a.inner != b.outer;
                    if is_apart && (self.fits)([a, b]) {
                        findings.eliminate(grid.seeing_all(digit, [a.outer, b.outer]), || {
                            Evidence::open_chain([a.inward(digit), b.outward(digit)])
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

struct EmptyRectangle;

impl Technique for EmptyRectangle {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for digit in findings.suspect_digits().iter() {
            for pair in Pair::all(digit, findings) {
                // The line that leaves the pair's inner end, and the lines that cross that one.
                let (arm, cross): (House, fn(Cell) -> House) = match pair.house {
                    House::Row(_) => {
                        (House::Column(pair.inner.column()), |it| House::Row(it.row()))
                    }
                    House::Column(_) => {
                        (House::Row(pair.inner.row()), |it| House::Column(it.column()))
                    }
                    House::Box(_) => continue,
                };
                for &(own_box, _) in grid.crossings(arm) {
                    let is_on = |house, cell| grid.houses_of(cell).contains(&house);
                    let on_arm = grid.places(own_box, digit).filter(|&it| is_on(arm, it));
                    let rest = grid.places(own_box, digit).filter(|&it| !is_on(arm, it));
                    let Some(line) = rest.clone().next().map(cross) else { continue };
                    if is_on(own_box, pair.inner)
                        || on_arm.clone().all(|it| cross(it) == line)
                        || rest.clone().any(|it| cross(it) != line)
                    {
                        continue;
                    }
                    let victims = grid.seeing_all(digit, rest.clone().chain([pair.outer]));
                    let beside =
                        victims.filter(|it| is_on(line, it.cell) && !is_on(own_box, it.cell));
                    findings.eliminate(beside, || {
                        let (from, to) = (Node::of(digit, on_arm), Node::of(digit, rest.clone()));
                        Evidence::open_chain([
                            pair.inward(digit),
                            StrongLink::in_house(own_box, from, to),
                        ])
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
