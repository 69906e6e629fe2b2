//! Lengths and trim sizes.

use std::str::FromStr;

use super::BookError;

pub(super) const INCH: f32 = 72.0;
pub(super) const MILLIMETRE: f32 = INCH / 25.4;

/// A distance in points, of which an inch has 72. It parses from `15mm`, `1.5cm`, `0.75in` or `36pt`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Length(pub(super) f32);

impl FromStr for Length {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        let units = [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH), ("pt", 1.0)];
        let in_unit = |(unit, points): (&str, f32)| {
            Some(text.strip_suffix(unit)?.trim().parse::<f32>().ok()? * points)
        };
        let points = units.into_iter().find_map(in_unit).filter(|it| it.is_finite() && *it >= 0.0);
        points.map(Self).ok_or(BookError::NoLength)
    }
}

/// A trim size. It parses from a name, or from a width and a height such as `6x9in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Paper {
    /// 210 by 297 mm.
    pub const A4: Self = Self { width: 210.0 * MILLIMETRE, height: 297.0 * MILLIMETRE };
}

impl FromStr for Paper {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        let dimensions = match text.as_str() {
            "a4" => return Ok(Self::A4),
            "a3" => "297x420mm",
            "a5" => "148x210mm",
            "letter" => "8.5x11in",
            other => other,
        };
        let sides = dimensions.split_once(['x', '×']).and_then(|(width, height)| {
            let unit = height.trim_start_matches(|it: char| !it.is_ascii_alphabetic());
            let width = width.parse().or_else(|_| format!("{width}{unit}").parse());
            width.ok().zip(height.parse().ok())
        });
        let (Length(width), Length(height)) = sides.ok_or(BookError::NoPaper)?;
        let fits = |side: f32| (49.9 * MILLIMETRE..=2000.1 * MILLIMETRE).contains(&side);
        let paper = (fits(width) && fits(height)).then_some(Self { width, height });
        paper.ok_or(BookError::PaperSize)
    }
}
