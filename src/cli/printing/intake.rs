//! From the records of an input to the entries of a book.

use nonetto::book::{Book, Entry};
use nonetto::{Grid, Limit, Rater, batch};

use super::refusal;
use crate::cli::commands::Engine;
use crate::cli::console::{Console, Diagnostic, Failure};
use crate::cli::source::Chunk;

/// A puzzle as it is printed, with its place in the input.
pub(in crate::cli) struct Givens {
    place: String,
    grid: Grid,
}

/// Adds those of a chunk to the ones that wait for the book. Tells whether every record was sound, and
/// reports each that is not.
pub(in crate::cli) fn givens_in(
    chunk: &Chunk,
    book: &Book,
    waiting: &mut Vec<Givens>,
    console: &mut Console,
) -> Result<bool, Diagnostic> {
    for record in &chunk.records {
        let place = format!("{}:{}", chunk.source, record.line);
        record.report_notes(&chunk.source, console);
        match &record.puzzle {
            Ok(puzzle) => {
                let (grid, count) = (puzzle.givens(), waiting.len() as u64 + 1);
                book.admits(grid.shape(), grid.symbols(), count)
                    .map_err(|error| refusal(&place, error))?;
                if !puzzle.is_fresh() {
                    console.note_once(
                        &place,
                        "only the givens are printed, not entries or pencil marks",
                    );
                }
                waiting.push(Givens { place, grid });
            }
            Err(error) => console.error(&Diagnostic::reading(&chunk.source, error)),
        }
    }
    chunk.fault.iter().for_each(|fault| console.error(fault));
    Ok(chunk.fault.is_none() && chunk.puzzles().count() == chunk.records.len())
}

/// Solves and rates them on the engine's threads, and hands each over in order, with its place.
pub(in crate::cli) fn examine(
    puzzles: Vec<Givens>,
    engine: &Engine,
    rater: Option<&Rater>,
    limit: &Limit,
    mut each: impl FnMut(String, Entry) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let one = |Givens { place, grid }| (place, Entry::examine(grid, &engine.solver, rater, limit));
    let work = |chunk: Vec<_>, _: &dyn Fn(_)| chunk.into_iter().map(one).collect::<Vec<_>>();
    batch::run_in_order(engine.threads, batch::chunks_of(puzzles.into_iter()), work, |examined| {
        examined.into_iter().try_for_each(|(place, entry)| each(place, entry))
    })
}
