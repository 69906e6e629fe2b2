//! Filling a book's chapters, with no puzzle twice.

use std::path::PathBuf;

use nonetto::book::{BookError, Entry, Lack};
use nonetto::{Generator, Limit, Rater, Status, Stopped};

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
    pub(super) rater: &'a Rater,
    pub(super) limit: &'a Limit,
}

impl Filling<'_> {
    /// Takes the series' puzzles in order, and passes over repeats. Tells whether it found them all.
    pub(super) fn generate(
        mut self,
        generator: &Generator,
        seed: u64,
        count: u64,
    ) -> Result<bool, Failure> {
        let series = generator.series(seed).limited(self.limit.clone()).rated(self.rater.clone());
        let (mut next, mut found, mut repeats) = (0, 0, 0);
        while found < count {
            let indices = next..next + (count - found);
            next = indices.end;
            let searched = series.stream(indices, |items| {
                for item in items {
                    let place =
                        format!("puzzle {} of the series at {}", item.index + 1, self.place);
                    match self.add(place, item.into()).map_err(Halt::Refused)? {
                        None => (found, repeats) = (found + 1, 0),
                        Some(_) => repeats += 1,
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
        path: &PathBuf,
        reading: &ReadingArgs,
        count: Option<u64>,
        engine: &Engine,
    ) -> Result<bool, Failure> {
        let mut source =
            Source::new(std::slice::from_ref(path), reading, Wanted::Cells, &engine.rules);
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
            examine(puzzles, engine, Some(rater), limit, |place, entry| {
                if let Some(Lack::Answer(status)) = entry.lack() {
                    let advice =
                        if status == Status::TimedOut { "; use a longer --timeout" } else { "" };
                    self.console.worsen(Outcome::Negative);
                    self.console.note(format_args!(
                        "{place}: {}, so it cannot be in a book{advice}",
                        status.words()
                    ));
                    (found, is_sound) = (found + 1, false);
                } else if let Some(repeat) = self.add(place.clone(), entry)? {
                    repeats += 1;
                    if repeats <= NAMED_REPEATS {
                        self.console.note(format_args!("{place}: it is left out, as it {repeat}"));
                    }
                } else {
                    found += 1;
                }
                Ok(())
            })?;
        }
        if repeats > NAMED_REPEATS {
            self.console
                .note(format_args!("{}: {repeats} repeats were left out in all", path.display()));
        }
        Ok(match count.unwrap_or(1) {
            count if found < count => self.fall_short(format!(
                "{} has only {found} of the {count} different puzzles that this chapter needs",
                path.display()
            )),
            _ => is_sound,
        })
    }

    /// If the book has the puzzle already, this says how.
    fn add(&mut self, place: String, entry: Entry) -> Result<Option<String>, Diagnostic> {
        match self.manuscript.add_to(self.index, &place, entry, self.console) {
            Ok(()) => {
                self.places.push(place);
                self.console.progress.advance(1, None);
                Ok(None)
            }
            Err(BookError::Equivalent(earlier)) => {
                Ok(Some(format!("is equivalent to {}", self.places[earlier])))
            }
            Err(BookError::SameSolution(earlier)) => {
                Ok(Some(format!("has the solution of {}", self.places[earlier])))
            }
            Err(error) => Err(refusal(place, error)),
        }
    }

    fn fall_short(&mut self, cause: String) -> bool {
        self.console.worsen(Outcome::Negative);
        self.console.note(format_args!("{}: {cause}", self.place));
        false
    }
}
