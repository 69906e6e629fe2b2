//! The assignment's three programs. With no flags, their standard output is exactly what it asks.

mod genera;
mod risolvi;
mod valuta;

pub use genera::genera_sudoku;
pub use risolvi::risolvi_sudoku;
pub use valuta::valuta_sudoku;
