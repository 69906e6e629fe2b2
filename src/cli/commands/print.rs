//! `nonetto print`.

use std::path::PathBuf;

use nonetto::Limit;

use super::Engine;
use crate::cli::console::{Console, Failure};
use crate::cli::order::OrderArgs;
use crate::cli::printing::{LayoutArgs, examine, givens_in, refusal};
use crate::cli::records::{InputArgs, TimeoutArg};
use crate::cli::source::Wanted;

/// Lay puzzles out on pages, as PDF, SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nonetto print --output book.pdf --paper 6x9in --title 'Sudoku for Sundays' --answers puzzles.txt
  nonetto print --output sheet.png --large-print puzzle.txt

`nonetto book` makes a whole book, with chapters and contents.")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The file to write: a .pdf; or an .svg or a .png, whose further pages go to NAME-2.svg and on
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    limit: TimeoutArg,

    #[command(flatten)]
    layout: LayoutArgs,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let mut source = args.input.source(Wanted::Cells, &engine.rules);
    let inputs = source.arguments().iter().copied().chain(args.order.config());
    let mut manuscript = args.layout.start(&args.output, inputs)?;
    let rater = Some(engine.rater(&args.order, Limit::none())?).filter(|_| manuscript.shows_levels);

    let (mut puzzles, mut is_sound) = (Vec::new(), true);
    while let Some(chunk) = source.take(1) {
        is_sound &= givens_in(&chunk, &manuscript.book, &mut puzzles, console)?;
    }
    // Without the bad records, the book would have other numbers.
    if !is_sound {
        console.note(format_args!("{} was not written", args.output.display()));
        return Ok(());
    }
    let (total, mut done) = (puzzles.len() as u64, 0);
    examine(puzzles, &engine, rater.as_ref(), &args.limit.limit(), |place, entry| {
        manuscript.add(0, &place, entry, console).map_err(|error| refusal(&place, error))?;
        done += 1;
        console.progress.advance(1, Some((done, total)));
        Ok(())
    })?;
    manuscript.publish(console)
}
