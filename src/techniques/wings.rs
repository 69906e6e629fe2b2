//! Wings: three or four cells that force a digit into one of two pincers.

use std::ops::ControlFlow;

use super::on_board::{BoardTechnique, OnBoard};
use super::shared::bits::Bits;
use super::shared::board::Board;
use super::turbots::Pair;
use super::{Definition, Findings, Level};
use crate::deduction::{ChainShape, Evidence, LinkKind, ProofShape, SeRating, StrongLink};
use crate::grid::CandidateGrid;

pub(super) fn xy_wing() -> Definition {
    Definition::new("xy-wing", "XY-Wing", Level::Hard, |_| OnBoard(Wing { pivot_size: 2 }))
        .described(
            "A pivot {x,y} sees the pincers {x,z} and {y,z}. Cells that see both pincers lose z.",
        )
        .rated(SeRating::from_tenths(42))
        .for_jigsaws_too()
        .proving_by(ProofShape::Wing(2))
        .also_called(&["y-wing"])
}

pub(super) fn xyz_wing() -> Definition {
    Definition::new("xyz-wing", "XYZ-Wing", Level::Hard, |_| OnBoard(Wing { pivot_size: 3 }))
        .described(
            "A pivot {x,y,z} sees the pincers {x,z} and {y,z}. Cells that see all three lose z.",
        )
        .rated(SeRating::from_tenths(44))
        .for_jigsaws_too()
        .proving_by(ProofShape::Wing(3))
}

pub(super) fn w_wing() -> Definition {
    Definition::new("w-wing", "W-Wing", Level::Hard, |_| OnBoard(WWing))
        .described(
            "Two cells {x,y} that do not see each other each see one end of a conjugate pair on x. \
         Cells that see both lose y.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::Chain(
            ChainShape::of(&[LinkKind::Bivalue, LinkKind::ConjugatePair])
                .open()
                .such_that(is_w_wing),
        ))
}

/// A conjugate pair between two cells.
fn is_w_wing(links: &[StrongLink]) -> bool {
    links.iter().map(|link| link.house().is_some()).eq([false, true, false])
}

struct Wing {
    pivot_size: usize,
}

impl BoardTechnique for Wing {
    fn find<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        _: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let (bivalue, changed) =
            (board.with_count(2, 2), board.changed_since(findings.last_failure()));
        let near_news = changed | board.seeing_any(changed & bivalue);
        for at in (board.with_count(self.pivot_size, self.pivot_size) & near_news).iter() {
            // A pincer has all but one of the pivot's digits.
            let pivot = board.cell(at);
            let [once, twice] =
                Bits::once_and_twice(pivot.digits.iter().map(|digit| board.with_digit(digit)));
            let has_spare = self.pivot_size == 2;
            let pincers = bivalue & board.peers(at) & if has_spare { once - twice } else { twice };
            if !(pincers.has_at_least(2) & changed.meets(pincers | Bits::of(at))) {
                continue;
            }
            for a in pincers.iter() {
                let Some([x, y]) = board.cell(a).digits.pair() else { continue };
                // The other pincer shares one digit, which an XY-Wing's pivot lacks.
                let sharing = |own, other| {
                    let may_share = !(has_spare & pivot.digits.contains(own));
                    (board.with_digit(own) - board.with_digit(other)).when(may_share)
                };
                for b in (pincers.above(a) & (sharing(x, y) | sharing(y, x))).iter() {
                    let digit = if board.cell(b).digits.contains(x) { x } else { y };
                    let by_pivot = if has_spare { Bits::ALL } else { board.peers(at) };
                    let seeing = board.peers(a) & board.peers(b) & by_pivot;
                    findings.eliminate(board.candidates(digit, seeing), || Evidence::Wing {
                        digit,
                        pivot,
                        pincers: [board.cell(a), board.cell(b)],
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

struct WWing;

impl BoardTechnique for WWing {
    fn find<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        grid: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let (bivalue, since) = (board.with_count(2, 2), findings.last_failure());
        let (changed, changed_digits) = (board.changed_since(since), grid.changed_digits(since));
        for first in bivalue.iter() {
            let Some([x, y]) = board.cell(first).digits.pair() else { continue };
            let twins = bivalue & board.with_digit(x) & board.with_digit(y);
            for second in (twins.above(first) - board.peers(first)).iter() {
                let [a, b] = [first, second].map(|at| board.cell(at).cell);
                let is_new = changed.contains(first) | changed.contains(second);
                for (bridged, spare) in [(x, y), (y, x)] {
                    let seeing = board.peers(first) & board.peers(second);
                    let may_be_new = is_new | changed_digits.contains(bridged);
                    if !(may_be_new & seeing.meets(board.with_digit(spare))) {
                        continue;
                    }
                    let mut ends = board.candidates(bridged, board.peers(first));
                    let bridge_from =
                        |end| Pair::starting_at(end, grid).find(|it| grid.sees(b, it.inner));
                    if let Some(bridge) = ends.find_map(bridge_from) {
                        findings.eliminate(board.candidates(spare, seeing), || {
                            Evidence::open_chain([
                                StrongLink::in_cell(a, spare, bridged),
                                bridge.inward(bridged),
                                StrongLink::in_cell(b, bridged, spare),
                            ])
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
