//! The starting position of a JSON trace, written and read.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::check::{Board, Flaw, require};
use super::{PencilledCell, json};
use crate::grid::{Candidate, CandidateGrid, Grid, Puzzle, Symbols};
use crate::solve::Deadline;

#[derive(Serialize, Deserialize, PartialEq)]
struct BoxShape {
    rows: usize,
    cols: usize,
}

impl BoxShape {
    fn of(grid: &Grid) -> Self {
        Self { rows: grid.shape().box_height(), cols: grid.shape().box_width() }
    }
}

/// What can be read before the symbols are known.
#[derive(Deserialize)]
struct Frame {
    symbols: Vec<char>,
    #[serde(rename = "box")]
    box_shape: BoxShape,
    givens: String,
}

#[derive(Deserialize)]
struct Progress {
    placed: Vec<Candidate>,
    candidates: Vec<PencilledCell>,
}

/// The grid must be the puzzle's.
pub(crate) fn write_start(puzzle: &Puzzle, grid: &CandidateGrid) -> Value {
    let (shape, filled) = (grid.shape(), puzzle.grid());
    let empty = shape.cells().filter(|&cell| filled.get(cell).is_none());
    let start = json!({
        "symbols": shape.digits().collect::<Vec<_>>(),
        "box": BoxShape::of(filled),
        "givens": puzzle.givens().to_string(),
        "placed": filled.filled().filter(|it| !puzzle.is_given(it.cell)).collect::<Vec<_>>(),
        "candidates": empty.map(|cell| PencilledCell::of(cell, grid)).collect::<Vec<_>>(),
    });
    json::spelled(start, filled.symbols())
}

pub(super) fn read_start(start: Value) -> Result<Puzzle, Flaw> {
    let mut puzzle =
        Puzzle::from(read_givens(&Frame::deserialize(&start).map_err(|it| it.to_string())?)?);
    let Progress { placed, candidates } = json::read(start, puzzle.grid())?;
    for entry in placed {
        require!(puzzle.grid().get(entry.cell).is_none(), "{} is filled twice", entry.cell);
        puzzle.place(entry).map_err(|it| it.to_string())?;
    }
    let shape = puzzle.grid().shape();
    let empty = shape.cells().filter(|&cell| puzzle.grid().get(cell).is_none());
    require!(
        empty.eq(candidates.iter().map(|it| it.cell)),
        "the candidates must list the empty cells, row by row"
    );
    let (board, mut erased) = (Board::new(&puzzle, Deadline::after(None)), Vec::new());
    for PencilledCell { cell, digits } in candidates {
        require!(
            (digits - board.digits(cell)).is_empty(),
            "{cell} has a candidate that a filled cell rules out"
        );
        erased
            .extend((board.digits(cell) - digits).iter().map(|digit| Candidate::new(cell, digit)));
    }
    erased.into_iter().try_for_each(|it| puzzle.erase(it)).map_err(|it| it.to_string())?;
    Ok(puzzle)
}

fn read_givens(frame: &Frame) -> Result<Grid, Flaw> {
    let symbols =
        String::from_iter(&frame.symbols).parse::<Symbols>().map_err(|it| it.to_string())?;
    let mut givens = Grid::with_symbols(symbols).map_err(|it| it.to_string())?;
    let shape = givens.shape();
    CandidateGrid::check_size(shape).map_err(|it| it.to_string())?;
    require!(BoxShape::of(&givens) == frame.box_shape, "the box does not fit the symbols");
    require!(
        frame.givens.chars().count() == shape.cell_count(),
        "the givens are not {} cells",
        shape.cell_count()
    );
    for (cell, mark) in shape.cells().zip(frame.givens.chars()) {
        let digit = givens.symbols().digit(mark);
        require!(digit.is_some() || mark == '.', "{mark:?} among the givens is not a symbol");
        givens.put(cell, digit);
    }
    Ok(givens)
}
