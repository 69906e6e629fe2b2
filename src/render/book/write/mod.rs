//! Pages as files. Each writer copies their marks, and decides nothing.

mod embedding;
mod outlines;
mod pdf;
mod png;
mod svg;

pub(super) use pdf::pdf;
pub(super) use png::Raster;
pub(super) use svg::svg;

/// From 0 for black to 255 for white.
fn grey_of(ink: super::page::Ink) -> u8 {
    (255.0 * (1.0 - ink)).round() as u8
}
