//! Puzzles as JSON objects: those of `convert`, the results of other commands, and traces.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::ReadError;
use super::error::excerpt;
use super::lines::Line;
use super::marks::{self, Shown};
use super::one_line;
use super::record::{Hints, Labels, Record, is_detected};
use crate::grid::{Candidate, Cell, Digit, Grid, Puzzle, Shape, Symbols};

#[derive(Serialize, Deserialize)]
struct Spelled {
    #[serde(flatten)]
    cell: Cell,
    symbol: char,
}

impl Spelled {
    fn candidate(&self, grid: &Grid) -> Result<Candidate, String> {
        let digit = digit(self.symbol, grid)?;
        let fits = grid.shape().has_cell(self.cell);
        fits.then_some(Candidate::new(self.cell, digit))
            .ok_or_else(|| format!("{} lies outside the grid", self.cell))
    }
}

fn digit(symbol: char, grid: &Grid) -> Result<Digit, String> {
    grid.symbols().digit(symbol).ok_or_else(|| format!("{symbol:?} is not one of the symbols"))
}

#[derive(Deserialize)]
struct Object {
    #[serde(alias = "quizzes", alias = "question")]
    puzzle: Option<String>,
    symbols: Option<Vec<char>>,
    #[serde(rename = "box")]
    box_shape: Option<BoxShape>,
    #[serde(default)]
    placed: Vec<Spelled>,
    #[serde(default)]
    erased: Vec<Spelled>,
    start: Option<Value>,
}

/// The starting position of a trace.
#[derive(Deserialize)]
struct Start {
    symbols: Vec<char>,
    #[serde(rename = "box")]
    box_shape: BoxShape,
    givens: String,
    placed: Vec<Spelled>,
    candidates: Vec<Pencilled>,
}

#[derive(Deserialize)]
struct BoxShape {
    rows: usize,
    cols: usize,
}

impl BoxShape {
    fn shape(&self) -> Result<Shape, String> {
        Shape::with_boxes(self.rows, self.cols).map_err(describe)
    }
}

/// The value of `box`, for a shape that a reader would not assume.
pub(crate) fn unusual_box(shape: Shape) -> Option<Value> {
    (!is_detected(shape)).then(|| json!({ "rows": shape.box_height(), "cols": shape.box_width() }))
}

#[derive(Deserialize)]
struct Pencilled {
    #[serde(flatten)]
    cell: Cell,
    symbols: Vec<char>,
}

/// A parser's message may quote any amount of any text.
pub(crate) fn describe(error: impl ToString) -> String {
    let safe = |it: char| if it.is_control() { char::REPLACEMENT_CHARACTER } else { it };
    error.to_string().chars().take(200).map(safe).collect()
}

/// Whether the line opens an object, or an array of objects or of puzzles.
pub(super) fn is_start(text: &str) -> bool {
    let rest = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    let has_strings =
        text.starts_with("[\"") && text.split('"').nth(1).is_some_and(|it| it.len() >= 16);
    has_strings || rest.is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('"'))
}

/// The records of a JSON text that starts on this line.
pub(super) fn read(text: &str, line: &Line, hints: &Hints) -> Vec<Record> {
    let objects = match serde_json::from_str(text.trim_end_matches(',')) {
        Ok(Value::Array(items)) => items,
        Ok(object) => vec![object],
        Err(error) => {
            return vec![Record::failed(
                line.error(0, format!("invalid JSON: {}", describe(error))),
            )];
        }
    };
    let record = |item: Value| {
        let object = if item.is_string() { json!({ "puzzle": item }) } else { item };
        let label = |key| match &object[key] {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            other => other.to_string(),
        };
        let labels = Labels::new(&label("id"), &label("comment"));
        Record { line: line.number, labels, puzzle: read_object(object, line, hints) }
    };
    objects.into_iter().map(record).collect()
}

fn read_object(object: Value, line: &Line, hints: &Hints) -> Result<Puzzle, ReadError> {
    let refuse = |cause: String| line.error(0, cause);
    let object = Object::deserialize(object).map_err(|error| refuse(describe(error)))?;
    if let Some(start) = object.start {
        return read_start(start).map_err(refuse);
    }
    let cells = object.puzzle.ok_or_else(|| refuse("the object has no \"puzzle\"".to_owned()))?;
    let own = object
        .symbols
        .map(|it| String::from_iter(it).parse::<Symbols>())
        .transpose()
        .map_err(|it| refuse(it.to_string()))?;
    let shape = object.box_shape.as_ref().map(BoxShape::shape).transpose().map_err(refuse)?;
    if shape.is_some_and(|it| it.cell_count() != cells.chars().count()) {
        return Err(refuse("the box does not fit the puzzle".to_owned()));
    }
    let symbols = own.or_else(|| hints.symbols.clone());
    let hints = Hints { symbols, format: None, shape: shape.or(hints.shape) };
    let start = line.text.find(&cells).map_or(0, |at| line.text[..at].chars().count());
    let mut puzzle = one_line::read_field(&cells.chars().collect::<Vec<_>>(), start, line, &hints)?;
    for (list, is_entry) in [(object.placed, true), (object.erased, false)] {
        for spelled in list {
            let candidate = spelled.candidate(puzzle.grid()).map_err(refuse)?;
            let done = if is_entry { puzzle.place(candidate) } else { puzzle.erase(candidate) };
            done.map_err(|error| refuse(error.to_string()))?;
        }
    }
    Ok(puzzle)
}

/// The position in a trace's `start`.
pub(crate) fn read_start(start: Value) -> Result<Puzzle, String> {
    let start = Start::deserialize(start).map_err(describe)?;
    let (shape, symbols) = (start.box_shape.shape()?, String::from_iter(start.symbols).parse());
    let mut givens = Grid::with_symbols(shape, symbols.map_err(describe)?)
        .map_err(|_| "the box does not fit the symbols")?;
    if start.givens.chars().count() != shape.cell_count() {
        return Err(format!(
            "the givens {} are not {} cells",
            excerpt(&start.givens),
            shape.cell_count()
        ));
    }
    for (cell, mark) in shape.cells().zip(start.givens.chars()).filter(|&(_, mark)| mark != '.') {
        givens.put(cell, Some(digit(mark, &givens)?));
    }
    let (mut filled, mut cells) = (givens.clone(), vec![Shown::Blank; shape.cell_count()]);
    for spelled in start.placed {
        let Candidate { cell, digit } = spelled.candidate(&filled)?;
        if filled.get(cell).is_some() {
            return Err(format!("{cell} is filled twice"));
        }
        filled.put(cell, Some(digit));
        cells[shape.cell_index(cell)] = Shown::Entry(digit);
    }
    if !shape
        .cells()
        .filter(|&it| filled.get(it).is_none())
        .eq(start.candidates.iter().map(|it| it.cell))
    {
        return Err("the candidates must list the empty cells, row by row".to_owned());
    }
    for Pencilled { cell, symbols } in start.candidates {
        let listed: Vec<Digit> =
            symbols.into_iter().map(|it| digit(it, &filled)).collect::<Result<_, _>>()?;
        let allowed = marks::allowed(cell, &filled);
        if !listed.iter().all(|digit| allowed.contains(digit)) {
            return Err(format!("{cell} has a candidate that a filled cell rules out"));
        }
        cells[shape.cell_index(cell)] = Shown::Candidates(listed);
    }
    Ok(marks::exactly(givens.into(), &cells))
}

/// A field that would be empty is left out, and so are the symbols 1 to 9.
pub(super) fn write(puzzle: &Puzzle, labels: &Labels) -> String {
    let (grid, symbols) = (puzzle.grid(), puzzle.grid().symbols());
    let spell = |it: Candidate| Spelled { cell: it.cell, symbol: symbols.symbol(it.digit) };
    let mut object = json!({
        "id": labels.id,
        "puzzle": grid.to_string(),
        "symbols": (symbols.to_string() != "123456789").then_some(symbols.as_slice()),
        "box": unusual_box(grid.shape()),
        "placed": puzzle.entries().map(spell).collect::<Vec<_>>(),
        "erased": marks::erasures(puzzle).map(spell).collect::<Vec<_>>(),
        "comment": labels.comment,
    });
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null() && *value != json!([]));
    }
    format!("{object}\n")
}
