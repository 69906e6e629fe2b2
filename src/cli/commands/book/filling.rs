//! Filling a book's chapters, with no puzzle twice.

use std::path::Path;

use nonetto::book::{BookError, Entry, Lack};
use nonetto::{Generator, Limit, Rater, Series, Status, Stopped};

use crate::cli::commands::Engine;
use crate::cli::console::{Console, Diagnostic, Failure, Outcome};
use crate::cli::printing::{Manuscript, examine, givens_in, refusal};
use crate::cli::source::{ReadingArgs, Source, Wanted};

/// A series that gives so many repeats in a row, beyond the book's own puzzles, has no more. Only the
/// smallest grids come to that.
const MAX_REPEATS: u64 = 2_000;
/// So many of a file's repeats are named, and the rest are counted.
const NAMED_REPEATS: u64 = 10;
/// So many of a file's puzzles are solved and rated at a time.
const PORTION: u64 = 256;

/// What a book makes of a puzzle that it could print.
enum Added {
    Taken,
    /// With words such as "is equivalent to puzzles.txt:3".
    Repeat(String),
    NotUnique,
}

/// Why a series ends early.
enum Halt {
    TimedOut,
    Refused(Diagnostic),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::TimedOut
    }
}

/// One chapter.
pub(super) struct Filling<'a> {
    pub(super) manuscript: &'a mut Manuscript,
    /// Where each puzzle in the book came from, in the order in which it took them.
    pub(super) places: &'a mut Vec<String>,
    pub(super) console: &'a mut Console,
    pub(super) index: usize,
    /// That of its title in the book's file.
    pub(super) place: String,
    /// `None` if the chapter shows no levels and is not sorted.
    pub(super) rater: Option<&'a Rater>,
    pub(super) limit: &'a Limit,
}

impl Filling<'_> {
    /// Takes the series' puzzles in order, and passes over repeats. Tells whether it found them all. It starts at the
    /// index `next`, and moves that on.
    pub(super) fn generate(
        mut self,
        generator: &Generator,
        seed: u64,
        next: &mut u64,
        count: u64,
    ) -> Result<bool, Failure> {
        let series = generator.series(seed).limited(self.limit.clone());
        let (series, mut found, mut repeats) =
            (self.rater.cloned().into_iter().fold(series, Series::rated), 0, 0);
        while found < count {
            let indices = *next..*next + (count - found);
            *next = indices.end;
            let searched = series.stream(indices, |items| {
                for item in items {
                    let place =
                        format!("puzzle {} of the series at {}", item.index + 1, self.place);
                    match self.add(place, item.into()).map_err(Halt::Refused)? {
                        Added::Taken => (found, repeats) = (found + 1, 0),
                        Added::Repeat(_) | Added::NotUnique => repeats += 1,
                    }
                }
                Ok(())
            });
            if let Err(Halt::Refused(diagnostic)) = searched {
                return Err(diagnostic.into());
            } else if searched.is_err() {
                return Ok(self.fall_short(format!(
                    "time ran out with {found} of this chapter's {count} puzzles found; \
                     use easier targets or a longer --timeout"
                )));
            } else if repeats > MAX_REPEATS + self.places.len() as u64 {
                return Ok(self.fall_short(format!(
                    "only {found} of this chapter's {count} puzzles were found; \
                     all further ones were equivalent to an earlier one, or had its solution"
                )));
            }
        }
        Ok(true)
    }

    /// Takes the file's puzzles in order, and leaves out repeats with a note. Tells whether there were enough,
    /// and all were sound.
    pub(super) fn read(
        mut self,
        path: &Path,
        reading: &ReadingArgs,
        count: Option<u64>,
        engine: &Engine,
    ) -> Result<bool, Failure> {
        let paths = [path.to_owned()];
        let mut source = Source::new(&paths, reading, Wanted::Cells, &engine.rules);
        let (rater, limit, mut found, mut repeats, mut is_sound) =
            (self.rater, self.limit, 0, 0, true);
        while count != Some(found) {
            let portion = count.map_or(PORTION, |count| (count - found).min(PORTION));
            let (Some(chunk), mut puzzles) = (source.take(portion as usize), Vec::new()) else {
                break;
            };
            if !givens_in(&chunk, &self.manuscript.book, &mut puzzles, self.console)? {
                return Ok(false);
            }
            examine(puzzles, engine, rater, limit, |place, entry| {
                let flaw = match entry.lack() {
                    Some(Lack::Answer(Status::TimedOut)) => {
                        "it was not solved within the --timeout"
                    }
                    Some(Lack::Answer(status)) => status.words(),
                    _ => "it has no givens",
                };
                match self.add(place.clone(), entry)? {
                    Added::Taken => found += 1,
                    Added::Repeat(relation) => {
                        repeats += 1;
                        if repeats <= NAMED_REPEATS {
                            self.console
                                .note(format_args!("{place}: it is left out, as it {relation}"));
                        }
                    }
                    // It keeps its place, so that no more of the file is read than the chapter would take.
                    Added::NotUnique => {
                        self.console.worsen(Outcome::Negative);
                        self.console
                            .note(format_args!("{place}: {flaw}, so it cannot be in a book"));
                        (found, is_sound) = (found + 1, false);
                    }
                }
                Ok(())
            })?;
        }
        if repeats > NAMED_REPEATS {
            self.console
                .note(format_args!("{}: {repeats} repeats were left out in all", path.display()));
        }
        let path = path.display();
        Ok(match count {
            Some(count) if found < count => self.fall_short(format!(
                "{path} has only {found} of the {count} different puzzles that this chapter needs"
            )),
            None if found == 0 => {
                self.fall_short(format!("the book has all the puzzles of {path} already"))
            }
            _ => is_sound,
        })
    }

    fn add(&mut self, place: String, entry: Entry) -> Result<Added, Diagnostic> {
        let repeat =
            |relation, earlier: &String| Ok(Added::Repeat(format!("{relation} {earlier}")));
        match self.manuscript.add(self.index, &place, entry, self.console) {
            Ok(()) => {
                self.places.push(place);
                self.console.progress.advance(1, None);
                Ok(Added::Taken)
            }
            Err(BookError::Equivalent(earlier)) => {
                repeat("is equivalent to", &self.places[earlier])
            }
            Err(BookError::SameSolution(earlier)) => {
                repeat("has the solution of", &self.places[earlier])
            }
            Err(BookError::NoAnswer) => Ok(Added::NotUnique),
            Err(error) => Err(refusal(place, error)),
        }
    }

    fn fall_short(&mut self, cause: String) -> bool {
        self.console.worsen(Outcome::Negative);
        self.console.note(format_args!("{}: {cause}", self.place));
        false
    }
}
