//! The cells in which a puzzle is to have its clues.

use std::fmt;
use std::str::FromStr;

use super::Symmetry;
use crate::grid::{Cell, Shape};

/// The cells of a square grid that hold clues, for [`Targets::pattern`](super::Targets::pattern).
///
/// As text it has a character for each cell, row by row: `.`, `0`, `_` or `-` for a blank, and any other
/// for a clue. So a puzzle is also its own pattern. White space, `|`, `,`, `;` and rules such as `---+---`
/// are skipped. A line holds whole rows.
///
/// ```
/// let mask: nonetto::Mask = "x... .x.. ..x. x..x".parse()?;
/// assert_eq!((mask.size(), mask.to_string().as_str()), (4, "x....x....x.x..x"));
/// # Ok::<(), nonetto::ParseMaskError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    is_clue: Vec<bool>,
}

/// A text is not a [`Mask`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseMaskError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(
        "a pattern has a character for each cell of a square grid up to {max}×{max}, such as 81, \
         and this one has {0}",
        max = Mask::MAX_SIZE
    )]
    Count(usize),
    #[error(
        "line {line} has {count} cells, but {total} cells make rows of {size}; \
         a pattern takes no title, and needs a `.` for each blank",
        size = total.isqrt()
    )]
    Line { line: usize, count: usize, total: usize },
}

impl Mask {
    /// The largest size for which the search has a chance.
    pub(crate) const MAX_SIZE: usize = 16;

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.is_clue.len().isqrt()
    }

    /// The shape must have its size, here and below.
    pub(super) fn cells(&self, shape: Shape) -> Vec<Cell> {
        shape.cells().filter(|&cell| self.has(cell, shape)).collect()
    }

    pub(super) fn has_symmetry(&self, symmetry: Symmetry, shape: Shape) -> bool {
        symmetry.holds(shape, |cell| self.has(cell, shape))
    }

    /// Why no classic puzzle has it, if two blank lines could change places in any solution.
    pub(super) fn blank_lines_fault(&self, shape: Shape) -> Option<String> {
        let clues = self.cells(shape);
        let fault = |lines: &str, group: &str, width: usize, line_of: fn(Cell) -> u8| {
            let is_blank = |&line: &u8| clues.iter().all(|&clue| line_of(clue) != line);
            let blank: Vec<usize> = (0..shape.side()).filter(is_blank).map(usize::from).collect();
            let pair = blank.windows(2).find(|pair| pair[0] / width == pair[1] / width)?;
            Some(format!(
                "the pattern leaves {lines} {} and {} blank; they lie in one {group}, and could \
                 change places in any solution",
                pair[0] + 1,
                pair[1] + 1
            ))
        };
        fault("rows", "band", shape.box_height(), Cell::row)
            .or_else(|| fault("columns", "stack", shape.box_width(), Cell::column))
    }

    fn has(&self, cell: Cell, shape: Shape) -> bool {
        self.is_clue[shape.cell_index(cell)]
    }
}

impl FromStr for Mask {
    type Err = ParseMaskError;

    fn from_str(text: &str) -> Result<Self, ParseMaskError> {
        let is_rule = |line: &str| {
            line.contains("-+") && line.trim().chars().all(|mark| "-+| ".contains(mark))
        };
        let is_cell = |&mark: &char| !mark.is_whitespace() && !"|,;\u{feff}".contains(mark);
        let (mut is_clue, mut counts) = (Vec::new(), Vec::new());
        for (line, marks) in (1..).zip(text.lines()).filter(|(_, marks)| !is_rule(marks)) {
            let before = is_clue.len();
            is_clue.extend(marks.chars().filter(is_cell).map(|mark| !".0_-".contains(mark)));
            counts.push((line, is_clue.len() - before));
        }
        let (size, total) = (is_clue.len().isqrt(), is_clue.len());
        if size * size != total || !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(ParseMaskError(Fault::Count(total)));
        }
        // A title, or a spreadsheet's empty cells, can make the count a square by chance.
        match counts.into_iter().find(|(_, count)| count % size != 0) {
            Some((line, count)) => Err(ParseMaskError(Fault::Line { line, count, total })),
            None => Ok(Self { is_clue }),
        }
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.is_clue.iter().try_for_each(|&is_clue| f.write_str(if is_clue { "x" } else { "." }))
    }
}
