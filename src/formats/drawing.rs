//! Writes the formats that have a line for each row.

use super::marks;
use crate::grid::{Grid, Puzzle, Shape};

/// A grid with a frame, whose columns are as wide as their widest cell.
fn framed(cells: &[String], shape: Shape, gap: &str) -> String {
    let size = shape.size();
    let widest = |column| cells[column..].iter().step_by(size).map(|it| it.chars().count()).max();
    let widths: Vec<usize> = (0..size).filter_map(widest).collect();
    let line = |row: &[String]| {
        let padded: Vec<String> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        let boxes: Vec<String> = padded.chunks(shape.box_width()).map(|it| it.join(gap)).collect();
        format!("| {} |\n", boxes.join(" | "))
    };
    let stroke = |widths: &[usize]| {
        "-".repeat(widths.iter().sum::<usize>() + gap.len() * (widths.len() - 1) + 2)
    };
    let rule = format!(
        "+{}+\n",
        widths.chunks(shape.box_width()).map(stroke).collect::<Vec<_>>().join("+")
    );
    let band = |cells: &[String]| cells.chunks(size).map(line).collect::<String>() + &rule;
    rule.clone() + &cells.chunks(size * shape.box_height()).map(band).collect::<String>()
}

pub(super) fn grid(grid: &Grid) -> String {
    framed(&grid.to_string().chars().map(String::from).collect::<Vec<_>>(), grid.shape(), " ")
}

/// Each cell's digit or candidates. A cell with neither can only be shown as a blank.
fn tokens(puzzle: &Puzzle) -> Vec<String> {
    let symbols = puzzle.grid().symbols();
    let token = |digits: Vec<_>| match digits[..] {
        [] => ".".to_owned(),
        _ => digits.into_iter().map(|digit| symbols.symbol(digit)).collect(),
    };
    marks::of(puzzle).into_iter().map(token).collect()
}

pub(super) fn pencil_marks(puzzle: &Puzzle) -> String {
    framed(&tokens(puzzle), puzzle.grid().shape(), "  ")
}

pub(super) fn sdx(puzzle: &Puzzle) -> String {
    let (shape, mut cells) = (puzzle.grid().shape(), tokens(puzzle));
    puzzle.entries().for_each(|entry| cells[shape.cell_index(entry.cell)].insert(0, 'u'));
    cells.chunks(shape.size()).map(|row| row.join(" ") + "\n").collect()
}

/// A 9×9 grid as Simple Sudoku saves it.
pub(super) fn simple_sudoku(grid: &Grid) -> String {
    let row = |row: &str| format!("{}|{}|{}\n", &row[..3], &row[3..6], &row[6..]);
    let rows: Vec<String> = grid.rows().to_string().lines().map(row).collect();
    rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join("-----------\n")
}
