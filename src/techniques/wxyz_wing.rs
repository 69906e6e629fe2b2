//! WXYZ-Wing: four cells with four digits, of which only one could stand in two of them.

use std::ops::ControlFlow;

use super::on_board::{BoardTechnique, OnBoard};
use super::shared::bits::Bits;
use super::shared::board::Board;
use super::{Definition, Findings, Level};
use crate::deduction::{Evidence, ProofShape};
use crate::grid::{CandidateGrid, Digit, DigitSet};

const SIZE: usize = 4;

pub(super) fn wxyz_wing() -> Definition {
    Definition::new("wxyz-wing", "WXYZ-Wing", Level::Expert, |_| OnBoard(WxyzWing))
        .described(
            "Four cells have four digits between them. The places of three of the digits all see \
             each other, and those of z do not. So one of the four cells is z, and cells that see \
             every z among them lose it.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::BentSubset(SIZE))
        .also_called(&["bent-quad"])
}

struct WxyzWing;

impl BoardTechnique for WxyzWing {
    fn find<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        grid: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let (small, all_digits) = (board.with_count(2, SIZE), DigitSet::first(grid.shape().size()));
        let changed = board.changed_since(findings.last_failure());
        // For each cell with z, those that share another digit with it. It is among them.
        let mut sharing = vec![Bits::NONE; board.cells().len()];
        // Each pattern has two cells that share only z, and do not see each other.
        for z in grid.shape().digits() {
            findings.check_time()?;
            let holders = small & board.with_digit(z);
            for at in holders.iter() {
                sharing[at] = board.with_digits(board.cell(at).digits.without(z))[0];
            }
            let clashing = |at: usize| sharing[at] - board.peers(at);
            for a in holders.iter() {
                let fitting = board.with_count(2, SIZE + 1 - board.cell(a).digits.len());
                for b in ((holders & fitting).above(a) - sharing[a] - board.peers(a)).iter() {
                    let digits = board.cell(a).digits | board.cell(b).digits;
                    let [one_more, two_more] = board.with_digits(all_digits - digits);
                    let too_wide = if digits.len() == SIZE { one_more } else { two_more };
                    let joiners = small - clashing(a) - clashing(b) - too_wide;
                    let has_victim = board.with_digit(z).meets(board.peers(a) & board.peers(b));
                    let is_new = changed.meets(joiners | Bits::of(a) | Bits::of(b));
                    if has_victim & is_new & joiners.has_at_least(2) {
                        complete([a, b], z, joiners, board, findings)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Reports each way to add two of the `joiners` to the ends.
fn complete<const WORDS: usize>(
    [a, b]: [usize; 2],
    z: Digit,
    joiners: Bits<WORDS>,
    board: &Board<WORDS>,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let seen_if_holder =
        |at: usize| board.peers(at) | Bits::ALL.when(!board.with_digit(z).contains(at));
    let victims = board.with_digit(z) & board.peers(a) & board.peers(b);
    for c in joiners.iter().filter(|&c| victims.meets(seen_if_holder(c))) {
        for d in joiners.above(c).iter() {
            let [of_a, of_b, of_c, of_d] = [a, b, c, d].map(|at| board.cell(at).digits);
            let agree = (of_c & of_d).without(z).is_empty() | board.peers(c).contains(d);
            let victims = victims & seen_if_holder(c) & seen_if_holder(d);
            if agree & !victims.is_empty() & ((of_a | of_b | of_c | of_d).len() == SIZE) {
                let mut cells = [a, b, c, d];
                cells.sort_unstable();
                findings.eliminate(board.candidates(z, victims), || Evidence::BentSubset {
                    digit: z,
                    cells: cells.map(|at| board.cell(at)).into(),
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}
