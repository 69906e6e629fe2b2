//! Pictures of steps and puzzles. The terminal grid and the web page are drawn from one scene description,
//! and so are the PDF and the SVG of a book.

#[cfg(feature = "cli")]
pub(crate) mod book;
pub(crate) mod html;
mod scene;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
