//! The `RisolviSudoku` program.

fn main() -> std::process::ExitCode {
    nonetto::cli::risolvi_sudoku()
}
