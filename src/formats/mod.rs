//! Reading and writing puzzles: one file for each format, and the detection that chooses among them.

mod alphabet;
pub(crate) mod assignment;
mod cells;
mod decode;
mod drawing;
mod error;
mod format;
mod hodoku;
mod json;
mod json_records;
mod lines;
mod marks;
mod one_line;
mod opensudoku;
mod prose;
mod reader;
mod record;
mod rows;
mod simple_sudoku;
mod table;
mod write;

pub use error::ReadError;
pub use format::FileFormat;
pub(crate) use json::{describe, read_start};
pub use reader::Reader;
pub use record::Labels;
pub use write::{Loss, Unwritable, Written};
#[cfg(feature = "cli")]
pub(crate) use {
    error::counted, json::unusual_box, json_records::JsonRecords, lines::read_text,
    record::is_detected, table::write_row,
};
