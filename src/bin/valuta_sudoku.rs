//! The `ValutaSudoku` program.

fn main() -> std::process::ExitCode {
    nonetto::cli::valuta_sudoku()
}
