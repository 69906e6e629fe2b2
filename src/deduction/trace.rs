//! The starting position of a JSON trace.

use serde_json::{Value, json};

use super::{PencilledCell, json};
use crate::grid::{CandidateGrid, Puzzle};

/// The grid must be the puzzle's. `formats::read_start` is the inverse.
pub(crate) fn write_start(puzzle: &Puzzle, grid: &CandidateGrid) -> Value {
    let (shape, filled) = (grid.shape(), puzzle.grid());
    let empty = shape.cells().filter(|&cell| filled.get(cell).is_none());
    let start = json!({
        "symbols": shape.digits().collect::<Vec<_>>(),
        "box": { "rows": shape.box_height(), "cols": shape.box_width() },
        "givens": puzzle.givens().to_string(),
        "placed": puzzle.entries().collect::<Vec<_>>(),
        "candidates": empty.map(|cell| PencilledCell::of(cell, grid)).collect::<Vec<_>>(),
    });
    json::spelled(start, filled.symbols())
}
