//! The way from puzzles to printed files, which `print`, `book` and `generate` share.

mod drafts;
mod flags;
mod intake;
mod output;
mod signals;
mod stamp;

use std::fmt::Display;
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
    output: Output,
    pub(super) shows_levels: bool,
    pub(super) book: Book,
}

impl Manuscript {
    pub(super) fn new(output: Output, book: Book, shows_levels: bool) -> Result<Self, Diagnostic> {
        output.check_resolution(&book).map(|()| Self { output, shows_levels, book })
    }

    /// Loose sheets are chapter 0. A note names the place of an entry that lacks its answer or its level.
    pub(super) fn add(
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

/// A font's file, and its index there: `NAME.ttc#2` is the third in a collection.
pub(super) fn font_file(argument: &Path) -> (&Path, u32) {
    let parts = argument.to_str().and_then(|text| text.rsplit_once('#'));
    let indexed = parts.and_then(|(name, index)| Some((Path::new(name), index.parse().ok()?)));
    indexed.unwrap_or((argument, 0))
}

pub(super) fn read_font(argument: &Path) -> Result<Font, Diagnostic> {
    let (path, index) = font_file(argument);
    let file = Input::open(path)?.read_up_to(MAX_FONT_MEGABYTES, "a font")?;
    Font::new(file, index).map_err(|error| refusal(argument.display(), error))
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
