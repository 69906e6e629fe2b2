//! Typed names for the parts of a grid. They count from 0 in code and from 1 in text and JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::spelled;
use crate::rules::regions::{ExtraRegion, Region};

/// A square of the grid. Cells order row by row, display as `r3c6`, and serialise as
/// `{"row": 3, "col": 6}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "spelled::Cell", into = "spelled::Cell")]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "spelled::Cell"))]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a row and column, both counted from 0.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// Its row, counted from 0.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// Its column, counted from 0.
    pub const fn column(self) -> u8 {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", ordinal(self.row), ordinal(self.column))
    }
}

/// One of the n values that a cell can hold. [`Symbols`](super::Symbols) says how it is written.
/// It serialises as its number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "spelled::Ordinal", into = "spelled::Ordinal")]
pub struct Digit(u8);

impl Digit {
    /// The digit at this place in the list of symbols: index 0 is the classic `1`.
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// The digit with this number, counted from 1; `None` for 0, the usual mark of an empty cell.
    pub fn from_number(number: u8) -> Option<Self> {
        number.checked_sub(1).map(Self)
    }

    /// Its number, counted from 1.
    pub const fn number(self) -> u16 {
        ordinal(self.0)
    }

    /// Its place in the list of symbols, counted from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A digit in a cell: something that a step places or eliminates. It serialises as its cell, with
/// the digit's number as `symbol`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Candidate {
    /// Where.
    #[serde(flatten)]
    pub cell: Cell,
    /// What.
    #[serde(rename = "symbol")]
    pub digit: Digit,
}

impl Candidate {
    /// `digit` in `cell`.
    pub const fn new(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit }
    }
}

/// A row, column or box, counted from 0. Boxes run row by row. It serialises as
/// `{"kind": "row", "number": 1}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "spelled::House", into = "spelled::House")]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "spelled::House"))]
pub enum House {
    /// A box, from the top left. In a jigsaw it is a region, in the order of their first cells.
    Box(u8),
    /// A row, from the top.
    Row(u8),
    /// A column, from the left.
    Column(u8),
}

impl House {
    pub(crate) const fn kind_name(self) -> &'static str {
        match self {
            Self::Row(_) => "row",
            Self::Column(_) => "column",
            Self::Box(_) => "box",
        }
    }

    /// Its number among the houses of its kind, counted from 1.
    pub(crate) const fn number(self) -> u16 {
        let (Self::Row(index) | Self::Column(index) | Self::Box(index)) = self;
        ordinal(index)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind_name(), self.number())
    }
}

/// An order of the houses. The boxes come before the lines in both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HouseOrder {
    RowsFirst,
    ColumnsFirst,
}

impl HouseOrder {
    /// The kinds of house in this order, with 0 for the boxes, 1 for the rows and 2 for the columns.
    #[inline]
    pub(super) const fn kinds(self) -> &'static [usize; 3] {
        match self {
            Self::RowsFirst => &[0, 1, 2],
            Self::ColumnsFirst => &[0, 2, 1],
        }
    }
}

/// A set of candidates of which exactly one is true. The rules of Sudoku are 4n² of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Constraint {
    /// A cell holds one of its candidates.
    Cell {
        /// The cell.
        cell: Cell,
    },
    /// A digit stands in one of its places in a house.
    House {
        /// The house.
        house: House,
        /// The digit.
        digit: Digit,
    },
    /// The same in a region of a variant's rule that holds every digit.
    Region { region: ExtraRegion, digit: Digit },
}

impl Constraint {
    pub(crate) fn in_region(region: Region, digit: Digit) -> Self {
        match region {
            Region::House(house) => Self::House { house, digit },
            Region::Extra(region) => Self::Region { region, digit },
        }
    }

    /// `None` for a cell.
    pub(crate) fn region_and_digit(self) -> Option<(Region, Digit)> {
        match self {
            Self::Cell { .. } => None,
            Self::House { house, digit } => Some((Region::House(house), digit)),
            Self::Region { region, digit } => Some((Region::Extra(region), digit)),
        }
    }
}

/// A cell's position within a house: its column in a row, its row in a column, row by row in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub(crate) u8);

impl Slot {
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

const fn ordinal(index: u8) -> u16 {
    index as u16 + 1
}
