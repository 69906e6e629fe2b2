//! `nonetto convert`, and the writing of puzzle files that `shuffle` shares.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use super::Engine;
use crate::cli::console::{Console, Diagnostic, Failure};
use crate::cli::records::{InputArgs, Job, Origin, file_format_parser};
use crate::cli::results::{Format, Results};
use crate::formats::{FileFormat, Labels, Loss, write_row};
use crate::grid::Puzzle;

/// Print the same puzzles in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nonetto convert --format pencil-marks examples/sample.txt")]
pub(super) struct Args {
    #[command(flatten)]
    pub(super) input: InputArgs,

    /// The format to write; a note tells of anything that it cannot hold
    #[arg(long, default_value = "line", value_parser = file_format_parser(), ignore_case = true)]
    format: FileFormat,

    /// In the line format, keep each id before its puzzle and each comment after it
    #[arg(long)]
    keep_labels: bool,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    rewrite(args, |puzzle, _| std::iter::once(puzzle.clone()), engine, console)
}

/// Writes the puzzles that `variants` makes of each record, given its index.
pub(super) fn rewrite<I: Iterator<Item = Puzzle>>(
    args: &Args,
    variants: impl Fn(&Puzzle, u64) -> I + Sync,
    engine: Engine,
    console: &mut Console,
) -> Result<(), Failure> {
    let results =
        Results::new(if args.format == FileFormat::Json { Format::Json } else { Format::Text }, []);
    let job = Rewrite { args, variants, results, told: Mutex::default() };
    Ok(args.input.run(&job, engine.threads, console)?)
}

struct Rewrite<'a, F> {
    args: &'a Args,
    variants: F,
    results: Results,
    /// The losses that have had their note. `None` stands for the loss of every puzzle but one.
    told: Mutex<BTreeSet<Option<Loss>>>,
}

impl<F> Rewrite<'_, F> {
    fn tell(&self, loss: Option<Loss>, origin: Origin, console: &mut Console) {
        let format = self.args.format;
        if self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(loss) {
            let has_flag =
                format == FileFormat::Line && !self.args.keep_labels && loss >= Some(Loss::Id);
            console.note(match loss {
                None => format!("{origin}: a file in the {format} format holds one puzzle, so split this output at its blank lines"),
                Some(_) if has_flag => format!("{origin}: the line format drops the {}, unless --keep-labels is given", if loss == Some(Loss::Id) { "id" } else { "comment" }),
                Some(loss) => format!("{origin}: the {format} format drops {loss}, here and wherever else it must"),
            });
        }
    }
}

impl<I: Iterator<Item = Puzzle>, F: Fn(&Puzzle, u64) -> I + Sync> Job for Rewrite<'_, F> {
    type Answer = ();

    fn results(&self) -> &Results {
        &self.results
    }

    fn frame(&self) -> [String; 2] {
        [self.args.format.opening(), self.args.format.closing()].map(str::to_owned)
    }

    fn is_multiline(&self) -> bool {
        !self.args.format.separator().is_empty()
    }

    fn answer(&self, _: &Puzzle) {}

    fn write(
        &self,
        puzzle: &Puzzle,
        (): (),
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let (format, none) = (self.args.format, Labels::default());
        let labels = origin.labels.unwrap_or(&none);
        let is_bare = format == FileFormat::Line && !self.args.keep_labels;
        let dropped = [(Loss::Id, &labels.id), (Loss::Comment, &labels.comment)];
        let dropped = dropped
            .into_iter()
            .filter(|(_, label)| is_bare && label.is_some())
            .map(|(loss, _)| loss);
        dropped.for_each(|loss| self.tell(Some(loss), origin, console));
        for (at, variant) in (self.variants)(puzzle, origin.index).enumerate() {
            let written = match format.write(&variant, if is_bare { &none } else { labels }) {
                Ok(written) => written,
                Err(error) => return self.refuse(&origin.fault(error), origin, console),
            };
            write!(console, "{}{}", if at > 0 { format.separator() } else { "" }, written.text)?;
            written.losses.into_iter().for_each(|loss| self.tell(Some(loss), origin, console));
            if format == FileFormat::Assignment && (at > 0 || origin.index > 0) {
                self.tell(None, origin, console);
            }
        }
        Ok(())
    }

    fn write_invalid(
        &self,
        diagnostic: &Diagnostic,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let id = origin.labels.and_then(|labels| labels.id.as_deref()).unwrap_or_default();
        match self.args.format {
            FileFormat::Csv => console.write_all(
                write_row([&id.replace(char::is_control, " "), "invalid", ""]).as_bytes(),
            ),
            FileFormat::OpenSudoku => writeln!(console, "    <!-- invalid -->"),
            _ => self.results.write_invalid(diagnostic, origin.labels, console),
        }
    }
}
