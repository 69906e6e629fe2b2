//! Grids that take a line for each row: bare, ruled, from a spreadsheet, or of pencil marks.

mod gather;
mod row;
mod segment;

pub(super) use gather::Gatherer;
pub(super) use row::{Row, is_rule};
