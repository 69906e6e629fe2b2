//! Puzzles as pages for print. The layout makes marks on pages, and the PDF and SVG writers copy them.

mod font;
mod frame;
mod layout;
mod page;
pub(crate) mod pdf;
pub(crate) mod svg;

pub(crate) use font::{is_visible, printable};
pub(crate) use layout::{Book, Design, Entry};
pub(crate) use page::{Length, Paper};
