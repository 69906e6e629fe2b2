//! Remote pairs: a run of cells with the same two candidates.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::on_board::{BoardTechnique, OnBoard};
use super::shared::bits::Bits;
use super::shared::board::Board;
use super::shared::smallest::Smallest;
use super::{Definition, Findings, Level};
use crate::deduction::{Evidence, ProofShape, Step};
use crate::grid::CandidateGrid;

pub(super) fn remote_pair() -> Definition {
    Definition::new("remote-pair", "Remote Pair", Level::Hard, |_| OnBoard(RemotePair))
        .described(
            "Four or more cells {x,y}, each seeing the next, alternate between x and y. A cell \
             that sees two of them an odd distance apart loses x and y. The shortest chain comes \
             first.",
        )
        .for_jigsaws_too()
        .proving_by(ProofShape::RemotePair)
}

const MIN_CELLS: usize = 4;

struct RemotePair;

impl BoardTechnique for RemotePair {
    fn find<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        _: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let (mut smallest, bivalue) = (None, board.with_count(2, 2));
        for start in bivalue.iter() {
            let digits = board.cell(start).digits;
            let Some(pair @ [x, y]) = digits.pair() else { continue };
            let twins = bivalue & board.with_digit(x) & board.with_digit(y);
            let holders = board.with_digit(x) | board.with_digit(y);
            if !twins.has_at_least(MIN_CELLS) || !may_eliminate(start, twins, holders, board) {
                continue;
            }
            for chain in chains_from(start, twins, board) {
                let seen_from = |first: usize| {
                    let cells = chain[first..].iter().step_by(2);
                    cells.fold(Bits::NONE, |all, &at| all | board.peers(at))
                };
                let seeing = seen_from(0) & seen_from(1);
                let victims = pair.into_iter().flat_map(|digit| board.candidates(digit, seeing));
                let cells = chain.iter().map(|&at| board.cell(at).cell).collect();
                let step = Step::eliminate(victims, Evidence::RemotePair { digits, cells });
                smallest
                    .get_or_insert_with(|| Smallest::new(findings, None))
                    .offer(chain.len(), step);
            }
        }
        smallest.map_or(ControlFlow::Continue(()), |it| it.report(findings))
    }
}

/// Whether enough twins are joined to the start, and one of the `holders` sees twins at both an even
/// and an odd distance from it.
fn may_eliminate<const WORDS: usize>(
    start: usize,
    twins: Bits<WORDS>,
    holders: Bits<WORDS>,
    board: &Board<WORDS>,
) -> bool {
    let mut even = Bits::of(start);
    loop {
        let seeing_even = board.seeing_any(even);
        let odd = seeing_even & twins;
        let seeing_odd = board.seeing_any(odd);
        if (seeing_odd & twins) - even == Bits::NONE {
            return (even | odd).has_at_least(MIN_CELLS) && holders.meets(seeing_even & seeing_odd);
        }
        even |= seeing_odd & twins;
    }
}

/// Every chain of four cells, and a shortest chain to each cell further away. Any two cells that
/// some chain sets an odd distance apart are so in one of these.
fn chains_from<const WORDS: usize>(
    start: usize,
    twins: Bits<WORDS>,
    board: &Board<WORDS>,
) -> Vec<Vec<usize>> {
    let mut unreached = twins;
    let mut queue = VecDeque::from([vec![start]]);
    let mut chains = Vec::new();
    while let Some(chain) = queue.pop_front() {
        let allowed = if chain.len() < MIN_CELLS { twins } else { unreached };
        let onward = allowed & board.peers(chain[chain.len() - 1]);
        for next in onward.iter().filter(|next| !chain.contains(next)) {
            unreached.remove(next);
            queue.push_back([&chain[..], &[next]].concat());
        }
        if chain.len() >= MIN_CELLS {
            chains.push(chain);
        }
    }
    chains
}
