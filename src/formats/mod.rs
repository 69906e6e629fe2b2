//! Reading and writing puzzles. Input passes through these stages:
//!
//! | Stage | Job |
//! |---|---|
//! | `source`, `window` | Bytes become UTF-8, of which a bounded part is held |
//! | `parser`, `lines` | Send what comes next to its format, and account for all of it |
//! | `json`, `table`, `opensudoku` | Containers, which libraries parse one record at a time |
//! | `assignment`, `hodoku`, `solo`, `link`, `list` | Formats that announce themselves |
//! | `variant` | The notations of puzzles with other rules |
//! | `strict` | One format alone, if the user insists |
//! | `text` | All else. `text/layout.rs` is the one place that decides a layout. |
//! | `run`, `cells`, `alphabet`, `marks` | A character or a token for each cell becomes a puzzle |
//! | `saves` | Joins the parts of a saved game into one position |

mod alphabet;
pub mod assignment;
mod cells;
mod decoding;
mod drawing;
mod error;
mod field;
mod foreign;
mod format;
mod hints;
mod hodoku;
mod json;
mod line;
mod lines;
mod link;
mod list;
mod marks;
mod opensudoku;
mod parser;
mod reader;
mod record;
mod run;
mod saves;
mod sdk;
mod simple_sudoku;
mod solo;
mod source;
mod strict;
mod table;
mod text;
mod variant;
mod window;
mod write;

pub use error::{ReadError, ReadErrorKind, Remedy};
pub use format::FileFormat;
pub use json::TraceReader;
#[cfg(test)]
pub(crate) use json::WrittenObject;
pub(crate) use json::{Start, unusual_box};
pub use reader::Reader;
pub use record::Labels;
pub(crate) use source::read_text;
pub(crate) use table::{write_field, write_number_or_field, write_row};
pub use write::{Loss, Unwritable, Written};
