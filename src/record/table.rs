//! Records as CSV.

use serde::Serialize;
use serde_json::Value;

use crate::formats::{write_field, write_number_or_field};
use crate::generate::Series;
use crate::registry::TechniqueOrder;

/// The columns of one command's CSV: `id`, its own, `comment`, and any that it keeps of its input.
#[derive(Clone, Debug)]
pub struct Table {
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
struct Column {
    heading: String,
    key: String,
    source: Source,
}

/// Where in a record a column's key stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Fields,
    Counts,
    InputColumns,
}

impl Table {
    /// For [`Solve`](super::Solve).
    pub fn solve() -> Self {
        Self::of(["puzzle", "status", "solution"])
    }

    /// For [`Count`](super::Count).
    pub fn count() -> Self {
        Self::of(["puzzle", "count", "status"])
    }

    /// For [`Canon`](super::Canon).
    pub fn canon() -> Self {
        Self::of(["puzzle", "canonical", "status"])
    }

    /// For [`Analysis::row`](super::Analysis::row).
    pub fn analysis() -> Self {
        let of_any = ["puzzle", "status", "clues", "symmetry"];
        let of_unique =
            ["minimal", "redundant", "redundant_rules", "te_depth", "backdoor_size", "backdoor"];
        Self::of([&of_any[..], &of_unique, &["true_candidates", "conflict", "solution"]].concat())
    }

    /// For [`Derived`](super::Derived).
    pub fn derived() -> Self {
        Self::of(["puzzle", "status", "clues", "original"])
    }

    /// For [`HintRow`](super::HintRow).
    pub fn hint() -> Self {
        Self::of(["puzzle", "status", "technique", "text"])
    }

    /// For [`Rating`](super::Rating), with a column for each counter that a classic puzzle has.
    pub fn rating(order: &TechniqueOrder) -> Self {
        Self::of(rating_fields(order.is_on_se_scale)).with_counters(order)
    }

    /// For the [`Generated`](super::Generated) records of a series.
    pub fn generated(series: &Series) -> Self {
        let own = ["clues", "seed", "index"]
            .into_iter()
            .chain(series.has_positions().then_some("position"));
        match series.ratings() {
            Some((order, adds_se)) => {
                Self::of(rating_fields(adds_se || order.is_on_se_scale).chain(own))
                    .with_counters(order)
            }
            None => Self::of(["puzzle", "solution"].into_iter().chain(own)),
        }
    }

    /// Adds these [columns of the input](super::Tagged::columns) at the end. One whose name is taken
    /// gets ` (input)` after it.
    #[must_use]
    pub fn keeping<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        for name in names {
            let mut heading = name.to_owned();
            while self.columns.iter().any(|column| column.heading.eq_ignore_ascii_case(&heading)) {
                heading += " (input)";
            }
            self.columns.push(Column {
                heading,
                key: name.to_owned(),
                source: Source::InputColumns,
            });
        }
        self
    }

    /// Whether it keeps the input's column of this name.
    pub fn keeps(&self, name: &str) -> bool {
        self.columns
            .iter()
            .any(|column| column.source == Source::InputColumns && column.key == name)
    }

    /// The names of its columns.
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.heading.as_str())
    }

    /// The headings of its counters, in the order of [`Rating::counts`](crate::Rating::counts).
    pub fn counters(&self) -> impl Iterator<Item = &str> {
        let counters = self.columns.iter().filter(|column| column.source == Source::Counts);
        counters.map(|column| column.heading.as_str())
    }

    /// The first line, with its line end.
    pub fn header(&self) -> String {
        line(self.headings().map(|heading| write_field(&printable(heading))))
    }

    /// A record's line. A field that it lacks is empty, and one that a spreadsheet would run as a
    /// formula gets an apostrophe in front.
    pub fn row(&self, record: &impl Serialize) -> String {
        let object = serde_json::to_value(record).unwrap_or_default();
        line(self.columns.iter().map(|Column { key, source, .. }| {
            let fields = match source {
                Source::Fields => &object,
                Source::Counts => &object["counts"],
                Source::InputColumns => &object["columns"],
            };
            match (&fields[key], source) {
                (Value::String(text), Source::InputColumns) => {
                    write_number_or_field(&printable(text))
                }
                (Value::String(text), _) => write_field(&printable(text)),
                (Value::Null, _) => String::new(),
                (other, _) => write_field(&other.to_string()),
            }
        }))
    }

    fn of(fields: impl IntoIterator<Item = &'static str>) -> Self {
        let column = |key: &str| Column {
            heading: key.to_owned(),
            key: key.to_owned(),
            source: Source::Fields,
        };
        Self { columns: ["id"].into_iter().chain(fields).chain(["comment"]).map(column).collect() }
    }

    /// They stand before `comment`. One with the name of a field gets ` (steps)` after it.
    fn with_counters(mut self, order: &TechniqueOrder) -> Self {
        let counter = |label: &String| {
            let is_taken = ["counts", "symbols", "box", "error"].contains(&label.as_str())
                || self.columns.iter().any(|column| column.heading == *label);
            let heading = label.clone() + if is_taken { " (steps)" } else { "" };
            Column { heading, key: label.clone(), source: Source::Counts }
        };
        let counters: Vec<Column> = order.labels_for(false).iter().map(counter).collect();
        let comment = self.columns.len() - 1;
        self.columns.splice(comment..comment, counters);
        self
    }
}

fn rating_fields(has_se_score: bool) -> impl Iterator<Item = &'static str> {
    let se = ["er", "ep", "ed"].into_iter().filter(move |_| has_se_score);
    ["puzzle", "status", "level", "hardest", "effort"].into_iter().chain(se).chain(["solution"])
}

/// A table may be shown on a terminal.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}

fn line(fields: impl Iterator<Item = String>) -> String {
    fields.collect::<Vec<_>>().join(",") + "\n"
}
