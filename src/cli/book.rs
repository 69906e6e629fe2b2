//! The flags of a printed book, and its way from puzzles to files.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::{Console, Diagnostic, Failure, Outcome};
use super::draft::Draft;
use super::results::status_words;
use crate::grid::{Grid, Shape, Symbols};
use crate::rate::{Rating, Status};
use crate::render::book::{Book, Design, Entry, Length, Paper, is_visible, pdf, printable, svg};

const MAX_PUZZLES: u64 = 10_000;
const MAX_SIZE: usize = 25;
const MAX_TITLE: usize = 120;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Layout")]
pub(super) struct BookArgs {
    /// a4, letter, a5, a3, or a trim size such as 6x9in or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Paper>,

    /// The blank edge on every side, such as 20mm [default: half an inch, or more on large paper]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,

    /// How many puzzles on a page [default: as many as leave room to write]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|it| it.parse::<usize>()))]
    per_page: Option<usize>,

    /// The heading of every page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// Start with a page for the title
    #[arg(long)]
    title_page: bool,

    /// End with pages of answers
    #[arg(long)]
    answers: bool,

    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "no_numbers")]
    first_number: Option<u64>,

    /// Leave out the puzzles' numbers
    #[arg(long)]
    no_numbers: bool,

    /// Leave out the level labels
    #[arg(long)]
    no_levels: bool,

    /// Leave out the page numbers
    #[arg(long)]
    no_page_numbers: bool,
}

/// A book that is being gathered.
pub(super) struct Manuscript<'a> {
    output: &'a Path,
    is_svg: bool,
    shows_levels: bool,
    design: Design,
    entries: Vec<Entry>,
}

impl BookArgs {
    pub(super) fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn shows_levels(&self) -> bool {
        !self.no_levels
    }

    /// Checks all that can be checked before there are any puzzles.
    pub(super) fn start<'a>(&self, output: &'a Path) -> Result<Manuscript<'a>, Diagnostic> {
        let has_extension =
            |wanted| output.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        if !has_extension("pdf") && !has_extension("svg") {
            return Err(Diagnostic::new(format_args!(
                "{}: the name must end in .pdf or .svg",
                output.display()
            )));
        }
        let title = printable(self.title.as_deref().unwrap_or_default())
            .map_err(|it| Diagnostic::new(format_args!("--title: {}", unprintable(it))))?;
        if title.chars().count() > MAX_TITLE {
            return Err(Diagnostic::new(format_args!(
                "--title: the limit is {MAX_TITLE} characters"
            )));
        }
        Draft::new(output.to_owned(), &[])?;
        let design = Design {
            paper: self.paper.unwrap_or(Paper::A4),
            margin: self.margin,
            per_page: self.per_page,
            title: Some(title).filter(|it| !it.is_empty()),
            has_title_page: self.title_page,
            has_answers: self.answers,
            first_number: (!self.no_numbers).then_some(self.first_number.unwrap_or(1)),
            has_page_numbers: !self.no_page_numbers,
        };
        let (is_svg, shows_levels) = (has_extension("svg"), self.shows_levels());
        Ok(Manuscript { output, is_svg, shows_levels, design, entries: Vec::new() })
    }
}

impl Manuscript<'_> {
    /// Whether it can take so many more such puzzles, or else why not.
    pub(super) fn admits(&self, shape: Shape, symbols: &Symbols, count: u64) -> Result<(), String> {
        let size = shape.size();
        let is_unfit = |it: &char| !is_visible(*it);
        if count.saturating_add(self.entries.len() as u64) > MAX_PUZZLES {
            Err(format!("a book takes up to {MAX_PUZZLES} puzzles"))
        } else if size > MAX_SIZE {
            Err(format!(
                "a book takes grids up to {MAX_SIZE}×{MAX_SIZE}, and this is {size}×{size}"
            ))
        } else if !self.design.has_room_for(shape) {
            Err(format!(
                "a {size}×{size} would be too small to read; use larger paper, or fewer on a page"
            ))
        } else {
            symbols.as_slice().iter().copied().find(is_unfit).map(unprintable).map_or(Ok(()), Err)
        }
    }

    /// A puzzle without just one solution is labelled so, whatever the flags, lest it be sold. A note
    /// names the place of any that lacks its answer or its level.
    pub(super) fn add(
        &mut self,
        place: impl Display,
        givens: Grid,
        solution: Result<Grid, Status>,
        rating: Option<&Rating>,
        console: &mut Console,
    ) {
        let rating = rating.filter(|_| self.shows_levels);
        let (label, lack) = match (&solution, rating.map(|it| it.level().ok_or(it.status()))) {
            // An empty grid is a blank sheet, and no fault.
            (Err(_), _) if givens.filled_count() == 0 => ("", None),
            (&Err(status), _) => (status_words(status), Some((status, "level or answer"))),
            (_, Some(Err(status))) => ("", Some((status, "level"))),
            (_, Some(Ok(level))) => (level.name(), None),
            (_, None) => ("", None),
        };
        if let Some((status, lacking)) = lack {
            console.worsen(Outcome::Negative);
            console.note(format_args!("{place}: {}, so it has no {lacking}", status_words(status)));
        }
        let (initial, rest) = label.split_at(label.len().min(1));
        self.entries.push(Entry {
            givens,
            solution: solution.ok(),
            label: initial.to_uppercase() + rest,
        });
    }

    /// Writes every file in full, and only then puts any in its place.
    pub(super) fn publish(self, console: &mut Console) -> Result<(), Failure> {
        let book = Book { design: &self.design, entries: &self.entries };
        let drafts: Vec<Draft> = if self.is_svg {
            let sheet =
                |(page, number)| Draft::new(self.sheet_name(number), svg::write(&page).as_bytes());
            book.pages().zip(1..).map(sheet).collect::<Result<_, _>>()?
        } else {
            vec![Draft::new(self.output.to_owned(), &pdf::write(&book))?]
        };
        let (count, next) = (drafts.len(), self.sheet_name(drafts.len() + 1));
        drafts.into_iter().try_for_each(Draft::put_in_place)?;
        if self.is_svg && next.exists() {
            console.note(format_args!(
                "{} was there before, and is no part of this book",
                next.display()
            ));
        }
        if count > 1 {
            let (first, last) = (self.output.display(), self.sheet_name(count));
            console.note(format_args!("the {count} pages are in {first} to {}", last.display()));
        }
        Ok(())
    }

    /// `sheet.svg`, `sheet-2.svg` and so on.
    fn sheet_name(&self, number: usize) -> PathBuf {
        let mut name = self.output.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".".to_owned() } else { format!("-{number}.") });
        name.push(self.output.extension().unwrap_or_default());
        self.output.with_file_name(name)
    }
}

fn unprintable(character: char) -> String {
    format!("{character:?} cannot be printed; the font has Latin, Greek, Cyrillic and common signs")
}
