//! Grids that take a line for each row: bare, ruled, from a spreadsheet, or of pencil marks.

mod gather;
mod row;
mod segment;
mod split;

pub(super) use gather::Gatherer;
pub(super) use row::Row;
pub(super) use split::is_rule;
