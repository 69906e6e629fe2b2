//! A page as PNG, in shades of grey. The file states its resolution, so it prints at its true size.

use png::{BitDepth, ColorType, Compression, Encoder, PixelDimensions, Unit};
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
        let greys: Vec<u8> =
            self.painted(page, fonts).pixels().iter().map(|pixel| pixel.red()).collect();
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
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&greys));
        written.expect("the pixels are as many as the header says, and a vector takes any bytes");
        file
    }

    fn painted(self, page: &Page, fonts: &Fonts) -> Pixmap {
        let mut pixmap = Pixmap::new(self.width, self.height).expect("`new` has checked the size");
        pixmap.fill(Color::WHITE);
        let (outlines, scale) =
            (Outlines::new(fonts), Transform::from_scale(self.scale, self.scale));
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
