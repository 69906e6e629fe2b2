//! Puzzles as pages for print. The layout makes marks on pages, and the PDF and SVG writers copy them.

mod font;
mod layout;
mod page;
pub(crate) mod pdf;
pub(crate) mod svg;

pub(crate) use font::printable;
pub(crate) use layout::{Book, Design, Entry};
pub(crate) use page::{Length, Paper};
