//! The board: its geometry, typed coordinates, bit sets, contents and candidates.

mod candidates;
mod coordinates;
mod filled;
mod geometry;
mod intersections;
mod puzzle;
mod sets;
mod shape;
mod spelled;
mod symbols;
mod views;

pub use candidates::{CandidateGrid, TooLarge, Uniqueness};
pub use coordinates::{Candidate, Cell, Digit, House};
pub(crate) use coordinates::{Constraint, HouseOrder, Slot};
pub use filled::{Grid, OutOfRange};
pub(crate) use geometry::Geometry;
pub use puzzle::Puzzle;
pub use sets::{CellSet, DigitSet};
pub(crate) use sets::{SlotSet, ones};
pub use shape::{Shape, ShapeError};
pub(crate) use spelled::Ordinal;
pub use symbols::{Symbols, SymbolsError};
pub(crate) use views::Revision;
