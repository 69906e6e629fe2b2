//! How results are written: as text, as JSON Lines or as CSV, with the input's labels.

use std::io::{self, Write};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::console::{Console, Diagnostic};
use crate::formats::{Labels, unusual_box, write_row};
use crate::grid::{Grid, Symbols};
use crate::rate::Status;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Plain lines
    #[default]
    #[value(alias = "line")]
    Text,
    /// One JSON object on each line
    Json,
    /// A table with a header
    Csv,
}

/// For results that make no table.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum PlainFormat {
    /// Plain lines
    #[default]
    Text,
    /// One JSON object on each line
    Json,
}

/// What a result carries over from its puzzle, so that it can be read back and joined to its input.
#[derive(Clone, Copy)]
pub(super) struct Tags<'a> {
    pub(super) labels: Option<&'a Labels>,
    pub(super) grid: Option<&'a Grid>,
}

impl Tags<'_> {
    fn fields(self) -> impl Iterator<Item = (&'static str, Value)> {
        let is_unusual = |grid: &&Grid| *grid.symbols() != Symbols::standard(grid.shape());
        let fields = [
            ("symbols", self.grid.filter(is_unusual).map(|it| json!(it.symbols().as_slice()))),
            ("box", self.grid.and_then(|it| unusual_box(it.shape()))),
            ("id", self.labels.and_then(|it| it.id.clone()).map(Value::from)),
            ("comment", self.labels.and_then(|it| it.comment.clone()).map(Value::from)),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

/// Tells a counter's column from a field's of the same name.
const COUNTER_SUFFIX: &str = " (steps)";

/// The layout of one run's results.
pub(super) struct Results {
    pub(super) format: Format,
    /// The fields of a result that CSV has, between the id and the comment.
    columns: Vec<String>,
}

impl Results {
    pub(super) fn new<'a>(format: Format, columns: impl IntoIterator<Item = &'a str>) -> Self {
        Self { format, columns: columns.into_iter().map(str::to_owned).collect() }
    }

    /// Adds a column for each of a rating's `counts`.
    pub(super) fn with_counters(mut self, labels: &[String]) -> Self {
        let is_taken = |label: &str| {
            ["id", "comment", "counts", "symbols", "box", "error"].contains(&label)
                || self.columns.iter().any(|it| it == label)
        };
        let column =
            |label: &String| label.clone() + if is_taken(label) { COUNTER_SUFFIX } else { "" };
        let columns: Vec<_> = labels.iter().map(column).collect();
        self.columns.extend(columns);
        self
    }

    pub(super) fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    /// What comes before the first result.
    pub(super) fn header(&self) -> String {
        match self.format {
            Format::Csv => {
                write_row([&["id".to_owned()], &self.columns[..], &["comment".to_owned()]].concat())
            }
            _ => String::new(),
        }
    }

    /// A result as JSON or CSV. A column that is not a field of the object is one of its `counts`.
    pub(super) fn write(
        &self,
        mut object: Value,
        tags: Tags,
        console: &mut Console,
    ) -> io::Result<()> {
        tags.fields().for_each(|(key, value)| object[key] = value);
        if self.format != Format::Csv {
            return writeln!(console, "{object}");
        }
        let counter = |column: &str| {
            let counts = &object["counts"];
            counts.get(column).unwrap_or(&counts[column.trim_end_matches(COUNTER_SUFFIX)])
        };
        let field = |column: &str| match object.get(column).unwrap_or_else(|| counter(column)) {
            Value::String(text) => text.replace(|it: char| it.is_control() && it != '\n', " "),
            Value::Null => String::new(),
            other => other.to_string(),
        };
        let columns =
            ["id"].into_iter().chain(self.columns.iter().map(String::as_str)).chain(["comment"]);
        console.write_all(write_row(columns.map(field)).as_bytes())
    }

    /// Holds a bad record's place.
    pub(super) fn write_invalid(
        &self,
        diagnostic: &Diagnostic,
        tags: Tags,
        console: &mut Console,
    ) -> io::Result<()> {
        match self.format {
            Format::Text => writeln!(console, "invalid"),
            _ => self.write(invalid_json(diagnostic), Tags { grid: None, ..tags }, console),
        }
    }
}

pub(super) fn invalid_json(diagnostic: &Diagnostic) -> Value {
    json!({ "puzzle": null, "status": "invalid", "error": diagnostic.message() })
}

/// The end of a JSON object that is written piece by piece: its tags, its brace and its line end.
pub(super) fn json_ending(tags: Tags) -> String {
    tags.fields().map(|(key, value)| format!(",\"{key}\":{value}")).collect::<String>() + "}\n"
}

/// A status as text output writes it.
pub(super) fn status_words(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Stuck => "stuck",
        Status::NoSolution => "no solution",
        Status::SeveralSolutions => "several solutions",
        Status::TimedOut => "timed out",
    }
}
