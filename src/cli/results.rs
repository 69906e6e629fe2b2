//! How results are written: as text, as JSON Lines or as CSV, with the input's labels.

use std::io::{self, Write};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::console::{Console, Diagnostic};
use crate::formats::{Labels, write_row};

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
        labels: Option<&Labels>,
        console: &mut Console,
    ) -> io::Result<()> {
        for (key, label) in labelled(labels) {
            object[key] = label.into();
        }
        if self.format != Format::Csv {
            return writeln!(console, "{object}");
        }
        let field = |column: &str| match object.get(column).unwrap_or(&object["counts"][column]) {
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
        labels: Option<&Labels>,
        console: &mut Console,
    ) -> io::Result<()> {
        match self.format {
            Format::Text => writeln!(console, "invalid"),
            _ => self.write(invalid_json(diagnostic), labels, console),
        }
    }
}

pub(super) fn invalid_json(diagnostic: &Diagnostic) -> Value {
    json!({ "puzzle": null, "status": "invalid", "error": diagnostic.message() })
}

fn labelled(labels: Option<&Labels>) -> impl Iterator<Item = (&'static str, &str)> {
    let pairs = labels.into_iter().flat_map(|it| [("id", &it.id), ("comment", &it.comment)]);
    pairs.filter_map(|(key, label)| Some((key, label.as_deref()?)))
}

/// The end of a JSON object that is written piece by piece: its labels, its brace and its line end.
pub(super) fn json_ending(labels: Option<&Labels>) -> String {
    labelled(labels).map(|(key, label)| format!(",\"{key}\":{}", json!(label))).collect::<String>()
        + "}\n"
}
