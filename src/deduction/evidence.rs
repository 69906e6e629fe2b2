//! Why a step holds. Each variant has what a reader needs to redo the reasoning on the same grid.
//!
//! These types are also the JSON format. A field that holds digits must be named `symbol` or
//! `symbols` there: that is how the JSON writer knows to spell it.

use serde::Serialize;
use smallvec::SmallVec;

use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet, House};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum Evidence {
    /// The house has one empty cell.
    LastCell { house: House },
    /// The constraint has one option.
    Single(Constraint),
    /// The cells have as many digits between them.
    NakedSubset {
        house: House,
        cells: SmallVec<[Cell; 4]>,
        #[serde(rename = "symbols")]
        digits: DigitSet,
    },
    /// The digits have as many places between them.
    HiddenSubset {
        house: House,
        cells: SmallVec<[Cell; 4]>,
        #[serde(rename = "symbols")]
        digits: DigitSet,
    },
    /// Every place of the digit in the base houses lies in as many cover houses.
    Fish {
        #[serde(rename = "symbol")]
        digit: Digit,
        base: SmallVec<[House; 4]>,
        cover: SmallVec<[House; 4]>,
    },
    /// Whatever the pivot holds, one of the three cells holds the digit.
    Wing {
        #[serde(rename = "symbol")]
        digit: Digit,
        pivot: PencilledCell,
        pincers: [PencilledCell; 2],
    },
    /// Each cell sees the next, and leaves on the digit that the next enters on.
    XyChain { links: Vec<XyLink> },
    /// Each cell has the same two candidates and sees the next.
    RemotePair {
        #[serde(rename = "symbols")]
        digits: DigitSet,
        cells: Vec<Cell>,
    },
    /// One colour is true, and the eliminated candidates see both.
    ColorTrap {
        #[serde(rename = "symbol")]
        digit: Digit,
        cluster: Cluster,
    },
    /// Two cells of the first colour see each other.
    ColorWrap {
        #[serde(rename = "symbol")]
        digit: Digit,
        cluster: Cluster,
        contact: [Cell; 2],
    },
    /// The clusters' first colours see each other, so one of their second colours is true.
    MultiColorTrap {
        #[serde(rename = "symbol")]
        digit: Digit,
        clusters: Box<[Cluster; 2]>,
        contact: [Cell; 2],
    },
    /// The first cluster's first colour sees both colours of the second.
    MultiColorWrap {
        #[serde(rename = "symbol")]
        digit: Digit,
        clusters: Box<[Cluster; 2]>,
        contacts: [[Cell; 2]; 2],
    },
    /// The corners, row by row, cannot all hold the two digits.
    Rectangle {
        #[serde(rename = "symbols")]
        digits: DigitSet,
        corners: [Cell; 4],
        /// Whether some corners are already filled.
        avoidable: bool,
        #[serde(flatten)]
        rule: RectangleRule,
    },
    /// Without this candidate, each constraint would have exactly two options.
    Bug { extra: Candidate },
    /// A branch for each option of the constraint; each ends in the conclusion.
    Cases { of: Constraint, branches: Vec<Vec<Link>> },
    /// The links, which start from the eliminated candidate, rule out every option of a constraint.
    Refutation { links: Vec<Link>, empties: Constraint },
    /// What a technique from another crate says.
    Pattern(Pattern),
}

/// A cell with its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct PencilledCell {
    #[serde(flatten)]
    pub(crate) cell: Cell,
    #[serde(rename = "symbols")]
    pub(crate) digits: DigitSet,
}

/// A two-candidate cell: if it is not its first digit, it is its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct XyLink {
    #[serde(flatten)]
    pub(crate) cell: Cell,
    #[serde(rename = "symbols")]
    pub(crate) digits: [Digit; 2],
}

/// Cells joined by one digit's conjugate pairs. All of one colour hold it, and none of the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Cluster {
    pub(crate) colors: [Vec<Cell>; 2],
}

/// How a rectangle escapes its deadly pattern. "Extras" are candidates besides its two digits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "rule", rename_all = "kebab-case")]
pub(crate) enum RectangleRule {
    /// Only this corner can hold another digit.
    LoneCorner { corner: Cell },
    /// The only extra is one digit, in these corners.
    SharedExtra {
        holders: SmallVec<[Cell; 3]>,
        #[serde(rename = "symbol")]
        extra: Digit,
    },
    /// The holders' extras, taken as one cell, make a naked subset with other cells of the house.
    Subset { holders: [Cell; 2], house: House, others: Vec<PencilledCell>, extras: Extras },
    /// The digit's only places in the house are the two corners with extras.
    ConjugatePair {
        holders: [Cell; 2],
        house: House,
        #[serde(rename = "symbol")]
        digit: Digit,
    },
    /// The corners with extras are diagonal, and the digit has no other place on the four lines.
    Diagonal {
        holders: [Cell; 2],
        #[serde(rename = "symbol")]
        digit: Digit,
    },
    /// The digit has no other place on the lines of the corner opposite a two-candidate one.
    Hidden {
        corner: Cell,
        #[serde(rename = "symbol")]
        digit: Digit,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Extras {
    #[serde(rename = "symbols")]
    pub(crate) digits: DigitSet,
}

/// A statement in a forcing proof. The first of a list is assumed; the others follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Link {
    #[serde(flatten)]
    pub(crate) candidate: Candidate,
    /// Whether the candidate is true.
    pub(crate) holds: bool,
    /// The constraint in which it is the last option (if true) or the rival of a true one (if false).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) within: Option<Constraint>,
    /// The earlier links that it rests on, by position in the list, from 0.
    pub(crate) because: SmallVec<[usize; 2]>,
}

/// The evidence for a step of your own [`Technique`](crate::Technique).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pattern {
    pub(super) description: String,
    cells: Vec<Cell>,
    houses: Vec<House>,
}

impl Pattern {
    /// The description stands in the step's text between the technique's name and the conclusion,
    /// so it should read on from the name: "in r1c1 and r1c2".
    pub fn new(description: impl Into<String>) -> Self {
        Self { description: description.into(), cells: Vec::new(), houses: Vec::new() }
    }

    /// Sets the cells that make the pattern.
    #[must_use]
    pub fn cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// Sets the houses that make the pattern.
    #[must_use]
    pub fn houses(self, houses: impl IntoIterator<Item = House>) -> Self {
        Self { houses: houses.into_iter().collect(), ..self }
    }
}
