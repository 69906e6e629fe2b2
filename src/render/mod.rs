//! Pictures of steps and puzzles. The terminal grid, the web page and the SVG of a step are drawn from
//! one scene, and the PDF, SVG and PNG of a book from one list of marks. All but the terminal paint a
//! variant from its one diagram, and know no rule.

#[cfg(feature = "book")]
pub mod book;
mod figures;
pub mod page;
mod picture;
mod terminal;
mod wrap;

pub use terminal::Ink;
