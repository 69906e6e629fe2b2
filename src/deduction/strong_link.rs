//! The links of an alternating chain, as evidence.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet, House};

/// The statement that the digit stands in one of the cells. With one cell, it is a candidate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Node {
    #[serde(rename = "symbol")]
    pub(crate) digit: Digit,
    pub(crate) cells: SmallVec<[Cell; 4]>,
}

impl Node {
    pub(crate) fn of(digit: Digit, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { digit, cells: cells.into_iter().collect() }
    }

    pub(crate) fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.cells.iter().map(|&cell| Candidate::new(cell, self.digit))
    }
}

impl From<Candidate> for Node {
    fn from(candidate: Candidate) -> Self {
        Self::of(candidate.digit, [candidate.cell])
    }
}

/// If `from` is false, `to` is true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StrongLink {
    pub(crate) from: Node,
    pub(crate) to: Node,
    pub(crate) within: Ground,
}

/// What makes a link strong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Ground {
    /// The two nodes hold all of its options.
    Constraint(Constraint),
    /// An almost locked set: k cells with k + 1 digits, none of which can stand in two of them.
    Set {
        cells: SmallVec<[Cell; 8]>,
        #[serde(rename = "symbols")]
        digits: DigitSet,
    },
}

impl StrongLink {
    pub(crate) fn in_cell(cell: Cell, from: Digit, to: Digit) -> Self {
        let within = Ground::Constraint(Constraint::Cell { cell });
        Self { from: Node::of(from, [cell]), to: Node::of(to, [cell]), within }
    }

    pub(crate) fn in_house(house: House, from: Node, to: Node) -> Self {
        let within = Ground::Constraint(Constraint::House { house, digit: from.digit });
        Self { from, to, within }
    }
}
