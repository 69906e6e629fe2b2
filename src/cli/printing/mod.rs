//! The way from puzzles to printed files, which `print`, `book` and `generate` share.

mod drafts;
mod flags;
mod intake;
mod output;
mod signals;
mod stamp;

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

pub(super) use flags::LayoutArgs;
pub(super) use intake::{examine, givens_in};
use nonetto::book::{Book, BookError, Entry, Font};
use output::Output;
pub(super) use output::OutputArgs;

use super::console::{Console, Diagnostic, Failure, Outcome};
use super::input::Input;

/// The largest collections of Chinese, Japanese and Korean fit.
const MAX_FONT_MEGABYTES: u64 = 128;

/// A book that is being gathered.
pub(super) struct Manuscript {
    pub(super) output: Output,
    pub(super) shows_levels: bool,
    pub(super) book: Book,
}

impl Manuscript {
    /// Adds to its one chapter.
    pub(super) fn add(
        &mut self,
        place: impl Display,
        entry: Entry,
        console: &mut Console,
    ) -> Result<(), BookError> {
        self.add_to(0, place, entry, console)
    }

    /// A note names the place of an entry that lacks its answer or its level.
    pub(super) fn add_to(
        &mut self,
        chapter: usize,
        place: impl Display,
        entry: Entry,
        console: &mut Console,
    ) -> Result<(), BookError> {
        let entry = if self.shows_levels { entry } else { entry.without_level() };
        let lack = entry.lack();
        self.book.add_to(chapter, entry)?;
        if let Some(lack) = lack {
            console.worsen(Outcome::Negative);
            console.note(format_args!("{place}: {lack}"));
        }
        Ok(())
    }

    /// Writes its files, and says which of the printers' minimums they break.
    pub(super) fn publish(&self, console: &mut Console) -> Result<(), Failure> {
        self.output.write(&self.book, console)?;
        self.book.breaches()?.into_iter().for_each(|breach| console.note(breach));
        Ok(())
    }
}

pub(super) fn read_font(path: &Path) -> Result<Font, Diagnostic> {
    let (Input { name, bytes, .. }, mut file) = (Input::open(path)?, Vec::new());
    let refuse = |cause: &dyn Display| Diagnostic::new(format_args!("{name}: {cause}"));
    let most = MAX_FONT_MEGABYTES << 20;
    if bytes.take(most + 1).read_to_end(&mut file).map_err(|error| refuse(&error))? as u64 > most {
        return Err(refuse(&format_args!("a font has up to {MAX_FONT_MEGABYTES} MB")));
    }
    Font::new(file).map_err(|error| refuse(&error))
}

pub(super) fn refusal(place: impl Display, error: BookError) -> Diagnostic {
    advised(Diagnostic::new(format_args!("{place}: {error}")), error)
}

fn advised(diagnostic: Diagnostic, error: BookError) -> Diagnostic {
    match error {
        BookError::Unprintable(character) if character.is_alphanumeric() => diagnostic.with_help(
            "name a font file that has it, with --font or, in a book's file, with the key `font`",
        ),
        _ => diagnostic,
    }
}

impl From<BookError> for Diagnostic {
    fn from(error: BookError) -> Self {
        advised(Self::new(error), error)
    }
}

impl From<BookError> for Failure {
    fn from(error: BookError) -> Self {
        Diagnostic::from(error).into()
    }
}
