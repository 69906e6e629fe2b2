//! The `GeneraSudoku` program.

fn main() -> std::process::ExitCode {
    nonetto::cli::genera_sudoku()
}
