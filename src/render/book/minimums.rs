//! What print-on-demand services ask of a book's pages.

use std::fmt;

use super::paper::INCH;

/// In points. No stroke is ever drawn thinner.
pub(super) const THINNEST_LINE: f32 = 0.75;
pub(super) const SMALLEST_TYPE: f32 = 7.0;
/// What publishers of large print mean by that name.
pub(super) const SMALLEST_LARGE_TYPE: f32 = 16.0;

/// The inside margin of a book of so many pages, which curves into its binding.
pub(super) fn least_gutter(pages: usize) -> f32 {
    INCH * match pages {
        ..=150 => 0.375,
        151..=300 => 0.5,
        301..=500 => 0.625,
        501..=700 => 0.75,
        _ => 0.875,
    }
}

/// A minimum that a book's layout breaks. It displays as a sentence that says which, and what would mend it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum Breach {
    /// The smallest type, first on this page, has a size under the least. Both are in points. So many other pages have type under it too.
    #[non_exhaustive]
    Type { page: usize, size: f32, least: f32, other_pages: usize },
    /// The inside margin has a width under the least for so many pages. Both are in points.
    #[non_exhaustive]
    Gutter { pages: usize, width: f32, least: f32 },
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounding up could show the very figure that is missed.
        let cut = |value: f32, steps: f32| (value * steps + 0.01).floor() / steps;
        match *self {
            Self::Type { page, size, least, other_pages } => {
                let others = match other_pages {
                    0 => String::new(),
                    1 => " (1 more page falls short)".to_owned(),
                    _ => format!(" ({other_pages} more pages fall short)"),
                };
                let who =
                    if least > SMALLEST_TYPE { "large print needs" } else { "printers ask for" };
                write!(
                    f,
                    "page {page} has type of {} pt, and {who} at least {least} pt{others}; \
                     use larger paper or, if a page has several puzzles, fewer",
                    cut(size, 10.0)
                )
            }
            Self::Gutter { pages, width, least } => write!(
                f,
                "the gutter (the inside margin) is {} in, and printers ask for at least {} in \
                 for {pages} page{}",
                cut(width / INCH, 1000.0),
                least / INCH,
                if pages == 1 { "" } else { "s" }
            ),
        }
    }
}
