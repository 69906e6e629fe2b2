//! `GeneraSudoku`: a puzzle with one solution.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::cli::console::Console;
use crate::cli::input::Input;
use crate::cli::{MAYBE_NOT_MINIMAL, fresh_seed, logging};
use crate::formats::assignment;
use crate::generate::{self, Digging, Generator};
use crate::solve;

/// Prints a Sudoku with exactly one solution, in the format that RisolviSudoku reads.
#[derive(Parser)]
#[command(
    name = "GeneraSudoku",
    version,
    after_help = "Example:\n  printf '16\\n0123456789ABCDEF\\n' | GeneraSudoku -"
)]
struct Args {
    /// A file whose first two lines are the size and the symbols; `-` is standard input
    file: PathBuf,

    /// Go on until no clue can be removed, instead of stopping at the first that cannot
    #[arg(long)]
    minimal: bool,

    /// Make the run reproducible
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Log each propagation, guess, backtrack and removal to standard error
    #[arg(long)]
    trace: bool,
}

/// The entry point of `GeneraSudoku`.
pub fn genera_sudoku() -> ExitCode {
    let args = Args::parse();
    Console::run(|console| {
        logging::start(args.trace, &[generate::TRACE_TARGET, solve::TRACE_TARGET], console);
        let empty = Input::open(&args.file)?.read_with(|it| assignment::read_header(it))?;
        let digging = if args.minimal { Digging::Minimal } else { Digging::UntilFirstFailure };
        let made = Generator::filling(empty)
            .digging(digging)
            .generate(args.seed.unwrap_or_else(fresh_seed), 0);
        console.write_all(assignment::write(made.puzzle.grid()).as_bytes())?;
        if args.minimal && !made.is_minimal {
            console.note(MAYBE_NOT_MINIMAL);
        }
        Ok(())
    })
}
