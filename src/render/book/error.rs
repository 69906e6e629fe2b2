//! What a book cannot have.

pub(super) const MAX_PUZZLES: u64 = 10_000;
pub(super) const MAX_SIZE: usize = 25;
pub(super) const MAX_TITLE: usize = 120;
pub(super) const MAX_SECTIONS: usize = 500;
/// In characters, which is some sixty pages.
pub(super) const MAX_TEXT: usize = 200_000;
/// It admits A3 at 600 dots an inch.
pub(super) const MAX_PIXELS: u64 = 100_000_000;

/// Why a design or a puzzle cannot be printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum BookError {
    #[error("expected a length in mm, cm, in or pt, such as 15mm")]
    NoLength,
    #[error("expected a4, letter, a5, a3, or a size such as 6x9in or 148x210mm")]
    NoPaper,
    #[error("each side must be from 50 to 2000 mm")]
    PaperSize,
    #[error("a page takes 1, 2, 4 or 6 puzzles")]
    PerPage,
    #[error("a title has up to {MAX_TITLE} characters")]
    LongTitle,
    #[error("this title is empty")]
    EmptyTitle,
    #[error("these words must have {{}} in the place of the page's number")]
    NoPlaceForPage,
    #[error(
        "a book takes up to {MAX_SECTIONS} chapters and texts, of {MAX_TEXT} characters in all"
    )]
    TooMuchText,
    #[error("the margins leave too little of the page for text")]
    NoRoomForText,
    #[error("{0:?} cannot be printed, as no font of the book has it")]
    Unprintable(char),
    #[error("expected a whole TrueType or OpenType font with outlines (.ttf, .otf or .ttc)")]
    NoFont,
    #[error("the maker of this font forbids embedding it")]
    RestrictedFont,
    #[error("the file has no font at this position")]
    NoSuchFont,
    #[error("a font file of the book is damaged, and cannot be embedded")]
    DamagedFont,
    #[error("a book takes up to {MAX_PUZZLES} puzzles")]
    TooManyPuzzles,
    #[error("a book takes grids up to {MAX_SIZE}×{MAX_SIZE}, and this is {0}×{0}")]
    GridTooLarge(usize),
    #[error("a {0}×{0} would be too small to read; use larger paper, or fewer on a page")]
    CellsTooSmall(usize),
    #[error(
        "this variant and its rules would be too small to read; use larger paper, or fewer on a page"
    )]
    RulesTooLong,
    /// It has the other puzzle's position, from 0, in the order in which the book took them.
    #[error("it is equivalent to an earlier puzzle")]
    Equivalent(usize),
    /// It has that position too.
    #[error("it has the solution of an earlier puzzle")]
    SameSolution(usize),
    #[error("a puzzle in a bound book must have one solution")]
    NoAnswer,
    #[error("the book lacks a chapter for the puzzles")]
    NoChapter,
    #[error("the book has no puzzles")]
    Empty,
    #[error("a chapter has no puzzles")]
    EmptyChapter,
    #[error("a page may have up to {MAX_PIXELS} pixels; use a lower resolution")]
    Resolution,
}
