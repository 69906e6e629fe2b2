//! A page as PNG, in shades of grey. The file states its resolution, so it prints at its true size.

use std::io::Write;
use std::ops::Range;

use png::{BitDepth, ColorType, Compression, Encoder, EncodingError, PixelDimensions, Unit};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, StrokeDash, Transform,
};

use super::grey_of;
use super::outlines::Outlines;
use crate::render::book::error::MAX_PIXELS;
use crate::render::book::page::{Ink, Mark, Page, Point};
use crate::render::book::paper::{INCH, MILLIMETRE};
use crate::render::book::shaping::Fonts;
use crate::render::book::{BookError, Paper};

/// A page is painted so many pixels at a time, at four bytes each, so that its size does not decide the memory.
const BAND_PIXELS: u32 = 1 << 22;
const CHUNK_BYTES: usize = 1 << 16;

/// The pixels of a page.
#[derive(Clone, Copy)]
pub(in crate::render::book) struct Raster {
    width: u32,
    height: u32,
    /// So many of them make a point.
    scale: f32,
}

impl Raster {
    pub(in crate::render::book) fn new(paper: Paper, dpi: u16) -> Result<Self, BookError> {
        let scale = f32::from(dpi) / INCH;
        let [width, height] = [paper.width, paper.height].map(|side| (side * scale).round() as u32);
        let fits = (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height)));
        fits.then_some(Self { width, height, scale }).ok_or(BookError::Resolution)
    }

    pub(in crate::render::book) fn png(self, page: &Page, fonts: &Fonts) -> Vec<u8> {
        let (mut file, per_metre) = (Vec::new(), (self.scale * 1000.0 * MILLIMETRE).round() as u32);
        let mut encoder = Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(ColorType::Grayscale);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_compression(Compression::Fast);
        encoder.set_pixel_dims(Some(PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: Unit::Meter,
        }));
        let write = || -> Result<(), EncodingError> {
            let mut writer = encoder.write_header()?;
            let mut rows = writer.stream_writer_with_size(CHUNK_BYTES)?;
            let height = (BAND_PIXELS / self.width).max(1);
            for top in (0..self.height).step_by(height as usize) {
                let band = self.painted(page, fonts, top..self.height.min(top + height));
                rows.write_all(&band.pixels().iter().map(|pixel| pixel.red()).collect::<Vec<_>>())?;
            }
            rows.finish()?;
            writer.finish()
        };
        write().expect("the pixels are as many as the header says, and a vector takes any bytes");
        file
    }

    fn painted(self, page: &Page, fonts: &Fonts, rows: Range<u32>) -> Pixmap {
        let mut pixmap =
            Pixmap::new(self.width, rows.len() as u32).expect("`new` has checked the size");
        pixmap.fill(Color::WHITE);
        let (outlines, scale) = (
            Outlines::new(fonts),
            Transform::from_row(self.scale, 0.0, 0.0, self.scale, 0.0, -(rows.start as f32)),
        );
        for mark in &page.marks {
            let (shape, ink) = match mark {
                Mark::Area { outlines, ink } => (path_of(outlines), *ink),
                Mark::Text(text) => (outlines.of(text), text.ink),
                Mark::Stroke(stroke) => {
                    let pen = tiny_skia::Stroke {
                        width: stroke.width,
                        line_cap: if stroke.is_round { LineCap::Round } else { LineCap::Square },
                        line_join: LineJoin::Round,
                        dash: stroke.dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0)),
                        ..tiny_skia::Stroke::default()
                    };
                    if let Some(path) = path_of(&stroke.paths) {
                        pixmap.stroke_path(&path, &paint_of(stroke.ink), &pen, scale, None);
                    }
                    continue;
                }
            };
            if let Some(shape) = shape {
                pixmap.fill_path(&shape, &paint_of(ink), FillRule::Winding, scale, None);
            }
        }
        pixmap
    }
}

fn path_of(paths: &[Vec<Point>]) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (at, &[x, y]) in paths.iter().flat_map(|points| points.iter().enumerate()) {
        if at == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
    }
    builder.finish()
}

fn paint_of(ink: Ink) -> Paint<'static> {
    let (mut paint, grey) = (Paint::default(), grey_of(ink));
    paint.set_color_rgba8(grey, grey, grey, u8::MAX);
    paint
}
