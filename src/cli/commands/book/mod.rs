//! `nonetto book`.

mod chapter;
mod document;
mod file;
mod filling;

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use chapter::Supply;
use document::Document;
use file::BookFile;
use filling::Filling;
use nonetto::{Generator, Limit};

use super::Engine;
use crate::cli::console::{Console, Failure};
use crate::cli::printing::{Manuscript, OutputArgs};
use crate::cli::progress::Progress;
use crate::cli::{chosen_seed, values};

/// Make the whole interior of a book, from one TOML file
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  nonetto book book.toml --output book.pdf

where book.toml has:
  title = \"Sudoku for Sundays\"
  seed = 7

  [[chapter]]
  title = \"Easy\"
  count = 50
  level = \"easy\"
  sort = \"effort\"

  [[chapter]]
  title = \"My own\"
  file = \"puzzles.txt\"

docs/printing.md lists every key.")]
pub(super) struct Args {
    /// The TOML file that describes the book
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,

    /// The file to write: a .pdf; or an .svg or a .png, whose further pages go to NAME-2.svg and on
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    files: OutputArgs,

    /// Give up when finding, solving or rating one puzzle has taken this long [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let document = Document::read(&args.file)?;
    let file: BookFile = document.parse()?;
    let inputs = file.inputs(&document);
    let output = args
        .files
        .prepare(&args.output, inputs.iter().chain([&args.file]).map(PathBuf::as_path))?;
    let (book, rater) =
        (file.book(&document)?, engine.rater(&file.order(&document)?, Limit::none())?);
    let (mut supplies, mut total) = (Vec::new(), 0_u64);
    for chapter in &file.chapters {
        let supply = chapter.supply(&document, &rater, &book, total)?;
        total = total.saturating_add(supply.count().unwrap_or(0));
        supplies.push(supply);
    }
    let needs_seed = supplies.iter().any(|it| matches!(it, Supply::Targets { seed: None, .. }));
    let book_seed = if needs_seed { chosen_seed(file.seed, console) } else { 0 };
    if supplies.iter().all(|supply| supply.count().is_some()) && !engine.is_logging {
        console.progress = Progress::searching(total);
    }

    let limit = Limit::none().per_puzzle(args.timeout.unwrap_or(Generator::SEARCH_TIME));
    let mut manuscript = Manuscript::new(output, book, file.shows_levels())?;
    let (mut places, mut next_indices) = (Vec::new(), HashMap::new());
    for (index, supply) in supplies.into_iter().enumerate() {
        let chapter = &file.chapters[index];
        let is_rated = file.shows_levels() || chapter.is_sorted(&document)?;
        let filling = Filling {
            manuscript: &mut manuscript,
            places: &mut places,
            console,
            index,
            place: document.place_of(&chapter.title),
            rater: is_rated.then_some(&rater),
            limit: &limit,
        };
        let is_full = match supply {
            Supply::File { path, reading, count } => {
                filling.read(&path, &reading, count, &engine)?
            }
            Supply::Targets { generator, seed, count } => filling.generate(
                &generator.solver(engine.solver.clone()),
                seed.unwrap_or(book_seed),
                next_indices.entry(chapter.series()).or_insert(0),
                count,
            )?,
        };
        if !is_full {
            console.note(format_args!("{} was not written", args.output.display()));
            return Ok(());
        }
    }
    manuscript.publish(console)?;
    console.progress = Progress::hidden();
    let (count, pages) = (places.len(), manuscript.book.page_count()?);
    Ok(writeln!(console, "{count} puzzle{} on {pages} pages", if count == 1 { "" } else { "s" })?)
}
