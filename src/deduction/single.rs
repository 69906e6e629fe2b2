//! A single in a few bytes. A rating takes dozens, and makes steps of them only for a reader.

use super::{Evidence, Step};
use crate::grid::{Candidate, Constraint, House};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Single {
    pub(crate) placement: Candidate,
    pub(crate) kind: SingleKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SingleKind {
    LastCell(House),
    Naked,
    Hidden(House),
}

impl Single {
    /// What it adds to its technique's rating on the Sudoku Explainer scale, in tenths.
    pub(crate) fn surcharge(self) -> u16 {
        if matches!(self.kind, SingleKind::Hidden(House::Row(_) | House::Column(_))) {
            3
        } else {
            0
        }
    }
}

impl From<Single> for Step {
    fn from(single: Single) -> Self {
        let Candidate { cell, digit } = single.placement;
        let evidence = match single.kind {
            SingleKind::LastCell(house) => Evidence::LastCell { house },
            SingleKind::Naked => Evidence::Single(Constraint::Cell { cell }),
            SingleKind::Hidden(house) => Evidence::Single(Constraint::House { house, digit }),
        };
        Self::place(single.placement, evidence).harder_by(single.surcharge())
    }
}
