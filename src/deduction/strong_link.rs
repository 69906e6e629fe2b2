//! The links of an alternating chain, as evidence.

use smallvec::SmallVec;

use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet, Grid, House};

/// The statement that a digit stands in one of some cells. With one cell, it is a candidate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub(crate) digit: Digit,
    pub(crate) cells: SmallVec<[Cell; 4]>,
}

impl Node {
    /// The cells should be listed row by row.
    pub fn of(digit: Digit, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { digit, cells: cells.into_iter().collect() }
    }

    /// Its digit.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// Its cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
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

/// Two nodes of which at least one is true, read in one direction: if the first is false, the
/// second is true. [`Findings::links`](crate::Findings::links) has all those of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrongLink {
    pub(crate) from: Node,
    pub(crate) to: Node,
    pub(crate) within: Ground,
}

/// What makes a link strong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// The two nodes hold all of its options.
    Constraint(Constraint),
    /// An almost locked set: k cells with k + 1 digits, none of which can stand in two of them.
    Set { cells: SmallVec<[Cell; 8]>, digits: DigitSet },
}

/// The almost locked sets of some links, each once, in the order of their letters from `a`. Beside a
/// larger set, a cell with two candidates is one too.
pub(crate) fn sets_of(links: &[StrongLink]) -> Vec<&[Cell]> {
    let mut sets = Vec::new();
    if links.iter().any(|link| matches!(link.within, Ground::Set { .. })) {
        for cells in links.iter().filter_map(|link| link.within.cells()) {
            if !sets.contains(&cells) {
                sets.push(cells);
            }
        }
    }
    sets
}

impl Ground {
    /// Those of a set, or the one of a cell.
    pub(crate) fn cells(&self) -> Option<&[Cell]> {
        match self {
            Self::Set { cells, .. } => Some(cells),
            Self::Constraint(Constraint::Cell { cell }) => Some(std::slice::from_ref(cell)),
            Self::Constraint(_) => None,
        }
    }
}

/// The kinds of strong link, from the simplest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// The two candidates of a cell.
    Bivalue,
    /// The two places of a digit in a house.
    ConjugatePair,
    /// A digit's places in a house, where a node has several of them.
    Grouped,
    /// Two digits of an almost locked set that one house holds.
    Set,
    /// The same, for a set that no one house holds.
    BentSet,
}

impl StrongLink {
    /// The link between the only two candidates of a cell.
    pub fn in_cell(cell: Cell, from: Digit, to: Digit) -> Self {
        let within = Ground::Constraint(Constraint::Cell { cell });
        Self { from: Node::of(from, [cell]), to: Node::of(to, [cell]), within }
    }

    /// The link between two nodes of one digit that hold all its places in a house.
    pub fn in_house(house: House, from: Node, to: Node) -> Self {
        let within = Ground::Constraint(Constraint::House { house, digit: from.digit });
        Self { from, to, within }
    }

    /// The node that is supposed false.
    pub fn from(&self) -> &Node {
        &self.from
    }

    /// The node that is then true.
    pub fn to(&self) -> &Node {
        &self.to
    }

    /// Its house, unless it lies in a cell, a set or a variant's extra region.
    pub(crate) fn house(&self) -> Option<House> {
        match self.within {
            Ground::Constraint(Constraint::House { house, .. }) => Some(house),
            _ => None,
        }
    }

    /// What makes it strong, in this grid.
    pub(crate) fn kind_in(&self, grid: &Grid) -> LinkKind {
        let houses_of = |cell| grid.houses_of(cell);
        match &self.within {
            Ground::Constraint(Constraint::Cell { .. }) => LinkKind::Bivalue,
            Ground::Constraint(_) if self.from.cells.len() + self.to.cells.len() == 2 => {
                LinkKind::ConjugatePair
            }
            Ground::Constraint(_) => LinkKind::Grouped,
            Ground::Set { cells, .. } => {
                let holds_all = |house| cells.iter().all(|&cell| houses_of(cell).contains(&house));
                let has_house =
                    cells.first().is_some_and(|&first| houses_of(first).into_iter().any(holds_all));
                if has_house { LinkKind::Set } else { LinkKind::BentSet }
            }
        }
    }
}
