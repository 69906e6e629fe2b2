//! The values of flags, where several flags take the same kind.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use nonetto::{FileFormat, ParseNameError, SeRating, Shape};

/// One of some values, by the name that it displays as.
pub(super) fn one_of<T: FromStr<Err = ParseNameError> + Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|given| given.parse())
}

pub(super) fn file_format() -> impl TypedValueParser<Value = FileFormat> {
    let value = |format: &FileFormat| {
        let aliases: &[&str] = match format {
            FileFormat::Line => &["sdm", "text"],
            FileFormat::Grid => &["rows"],
            FileFormat::PencilMarks => &["pm", "pencilmarks"],
            _ => &[],
        };
        PossibleValue::new(format.name()).aliases(aliases)
    };
    let named = move |name: String| {
        let mut formats = FileFormat::ALL.iter().copied();
        formats.find(|it| value(it).matches(&name, true)).ok_or("no such format")
    };
    PossibleValuesParser::new(FileFormat::ALL.iter().map(value)).try_map(named)
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// For one of the `NonZero` types, whose own error speaks of types.
pub(super) fn above_zero<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("expected a whole number above 0"))
}

pub(super) fn box_shape(text: &str) -> Result<Shape, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(height, width)| height.parse().ok().zip(width.parse().ok()));
    let (height, width) = sides.ok_or("expected rows and columns, such as 2x3")?;
    Shape::with_boxes(height, width).map_err(|error| error.to_string())
}

pub(super) fn se_range(text: &str) -> Result<RangeInclusive<SeRating>, String> {
    range(text, SeRating::default()..=SeRating::STUCK)
}

pub(super) fn effort_range(text: &str) -> Result<RangeInclusive<f64>, String> {
    range(text, 0.0..=f64::INFINITY)
}

pub(super) fn clue_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    range(text, 0..=usize::MAX)
}

/// `MIN..MAX` with both ends included, or one value. An end that is left out is that of `widest`.
fn range<T: FromStr<Err: Display> + Copy>(
    text: &str,
    widest: RangeInclusive<T>,
) -> Result<RangeInclusive<T>, String> {
    let parse = |end: &str| {
        end.parse().map_err(|error| format!("{error}; write MIN..MAX, MIN.., ..MAX or one value"))
    };
    let end = |end: &str, open: &T| if end.is_empty() { Ok(*open) } else { parse(end) };
    match text.split_once("..=").or_else(|| text.split_once("..")) {
        Some((min, max)) => Ok(end(min, widest.start())?..=end(max, widest.end())?),
        None => parse(text).map(|value| value..=value),
    }
}
