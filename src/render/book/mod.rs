//! Puzzles as pages for print: loose sheets, or the whole interior of a bound book. It needs the `book` feature.
//!
//! ```
//! use nonetto::book::{Book, Chapter, Design, Entry, Outline, Prose};
//! use nonetto::{Generator, Rater, Shape};
//!
//! let mut design = Design::default();
//! (design.paper, design.has_answers) = ("6x9in".parse()?, true);
//! let mut outline = Outline::default();
//! outline.chapters.push(Chapter::new(Prose::new("Warming up", "")));
//! let mut book = Book::bound(design, outline)?;
//! for made in Generator::new(Shape::CLASSIC).series(7).rated(Rater::default()).batch(0..4)? {
//!     book.add(Entry::from(made))?;
//! }
//! assert!(book.breaches()?.is_empty() && book.to_pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The layout makes marks on pages, and the PDF, SVG and PNG writers copy them.
mod design;
mod distinct;
mod entry;
mod error;
mod figures;
mod flow;
mod font;
mod frame;
mod geometry;
mod how_to_play;
mod layout;
mod matter;
mod minimums;
mod page;
mod paper;
mod paragraph;
mod shaping;
mod sheet;
mod slots;
mod write;

pub use design::{Chapter, Design, Outline, Prose, Words};
use distinct::Seen;
pub use entry::{Entry, Lack};
pub use error::BookError;
use error::{MAX_PUZZLES, MAX_SECTIONS, MAX_SIZE, MAX_TEXT, MAX_TITLE};
pub use font::Font;
use frame::Section;
use geometry::Geometry;
use layout::{Layout, check_room_for_text, sheet_of};
pub use minimums::Breach;
pub use paper::{Length, Paper};
use shaping::Fonts;
use sheet::Sheet;

use crate::grid::{Shape, Symbols};
use crate::rules::sketch::Figure;

/// Puzzles in order, with the design of their pages.
#[derive(Clone, Debug)]
pub struct Book {
    /// All of its text is [printable](Fonts::printable), and so is each line of the outline's.
    design: Design,
    /// `None` for loose sheets, which are one chapter.
    outline: Option<Outline>,
    fonts: Fonts,
    chapters: Vec<Vec<Entry>>,
    /// That of the puzzles in all of them.
    count: usize,
    seen: Seen,
}

impl Book {
    /// Loose sheets, with no puzzles yet. They take any puzzle, even twice.
    ///
    /// # Errors
    ///
    /// If the title or one of its words is too long or cannot be printed, or a page cannot take so many puzzles.
    pub fn new(mut design: Design) -> Result<Self, BookError> {
        let fonts = Fonts::of(&design);
        check_per_page(design.per_page)?;
        for text in design.title.iter_mut().chain(design.words.all_mut()) {
            *text = one_line(text, &fonts)?;
        }
        let pointers = [&design.words.answer_page, &design.words.puzzle_page];
        if pointers.iter().any(|words| !words.is_empty() && !words.contains("{}")) {
            return Err(BookError::NoPlaceForPage);
        }
        design.title = design.title.filter(|title| !title.is_empty());
        Ok(Self {
            design,
            outline: None,
            fonts,
            chapters: vec![Vec::new()],
            count: 0,
            seen: Seen::default(),
        })
    }

    /// A book for binding, with no puzzles yet. Its margins are mirrored, and its puzzles and answers give
    /// each other's pages. It takes only puzzles with one solution, and no two that are equivalent or
    /// share it.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), for every text; or if there is no chapter, an empty title, too much text, or no room for any.
    pub fn bound(design: Design, mut outline: Outline) -> Result<Self, BookError> {
        let book = Self::new(design)?;
        let Outline { subtitle, author, copyright, front, chapters, back, .. } = &mut outline;
        chapters.iter().try_for_each(|chapter| check_per_page(chapter.per_page))?;
        let openings = chapters.iter_mut().map(|chapter| &mut chapter.opening);
        let sections = front.iter_mut().chain(openings).chain(back);
        let (titles, mut texts): (Vec<_>, Vec<_>) =
            sections.map(|it| (&mut it.title, &mut it.text)).unzip();
        texts.extend(copyright);
        let length: usize = texts.iter().map(|text| text.chars().count()).sum();
        if titles.len() > MAX_SECTIONS || length > MAX_TEXT {
            return Err(BookError::TooMuchText);
        }
        if titles.iter().any(|title| title.trim().is_empty()) {
            return Err(BookError::EmptyTitle);
        }
        for title in titles.into_iter().chain(subtitle).chain(author) {
            *title = one_line(title, &book.fonts)?;
        }
        for text in texts {
            let lines = text.trim().lines().map(|line| book.fonts.printable(line));
            *text = lines.collect::<Result<Vec<_>, _>>()?.join("\n");
        }
        if outline.chapters.is_empty() {
            return Err(BookError::NoChapter);
        }
        let chapters = vec![Vec::new(); outline.chapters.len()];
        let book = Self { chapters, outline: Some(outline), ..book };
        check_room_for_text(Geometry::of(&book, 1)).map(|()| book)
    }

    /// Tells, before they are made or solved, whether it can take so many more such puzzles.
    ///
    /// # Errors
    ///
    /// If they are too many, too large for the page, or have a symbol that the fonts lack.
    pub fn admits(&self, shape: Shape, symbols: &Symbols, count: u64) -> Result<(), BookError> {
        if count.saturating_add(self.count as u64) > MAX_PUZZLES {
            return Err(BookError::TooManyPuzzles);
        } else if shape.size() > MAX_SIZE {
            return Err(BookError::GridTooLarge(shape.size()));
        }
        // A chapter may choose fewer on a page than the design.
        let per_page = self.design.per_page.filter(|_| self.outline.is_none());
        self.sections()
            .try_for_each(|it| Sheet { per_page, ..self.first_sheet(it, 0) }.admits(shape))?;
        let invisible = symbols.as_slice().iter().find(|&&symbol| !self.fonts.shows(symbol));
        invisible.map_or(Ok(()), |&symbol| Err(BookError::Unprintable(symbol)))
    }

    /// Adds a puzzle to the last chapter.
    ///
    /// # Errors
    ///
    /// As [`add_to`](Self::add_to).
    pub fn add(&mut self, entry: Entry) -> Result<(), BookError> {
        self.add_to(self.chapters.len() - 1, entry)
    }

    /// Adds a puzzle to the chapter with this index, from 0.
    ///
    /// # Errors
    ///
    /// If it does not [admit](Self::admits) it, a variant's clues and rules do not fit the page or the fonts, or
    /// it does not belong in a [bound](Self::bound) book. The book is then as it was.
    pub fn add_to(&mut self, chapter: usize, entry: Entry) -> Result<(), BookError> {
        if chapter >= self.chapters.len() {
            return Err(BookError::NoChapter);
        }
        self.admits(entry.givens.shape(), entry.givens.symbols(), 1)?;
        if let Some(diagram) = &entry.diagram {
            let labels = diagram.figures.iter().filter_map(|figure| match figure {
                Figure::Text { text, .. } => Some(text),
                _ => None,
            });
            let texts: Vec<&str> = labels.chain(&diagram.sentences).map(String::as_str).collect();
            self.fonts.printable(&texts.join(" "))?;
        }
        self.first_sheet(Section::Puzzles, chapter).slots(std::slice::from_ref(&entry), false)?;
        let entries = &mut self.chapters[chapter];
        let mut place = entries.len();
        if let Some(outline) = &self.outline {
            self.seen
                .insert(&entry.givens, entry.solution.as_ref().or(Err(BookError::NoAnswer))?)?;
            if outline.chapters[chapter].is_sorted_by_effort {
                place = entries.partition_point(|earlier| earlier.effort <= entry.effort);
            }
        }
        entries.insert(place, entry);
        self.count += 1;
        Ok(())
    }

    /// How many pages it has. A bound book has an even number.
    ///
    /// # Errors
    ///
    /// If it or a chapter has no puzzles, or its gutter leaves too little room for one.
    pub fn page_count(&self) -> Result<usize, BookError> {
        Ok(self.layout()?.page_count())
    }

    /// The printers' minimums that its pages break. Lines are never too thin, and by default the rest is
    /// met too, unless a grid is too large for the paper.
    ///
    /// # Errors
    ///
    /// As [`page_count`](Self::page_count).
    pub fn breaches(&self) -> Result<Vec<Breach>, BookError> {
        Ok(self.layout()?.breaches())
    }

    /// The whole book, with its fonts embedded.
    ///
    /// # Errors
    ///
    /// As [`page_count`](Self::page_count), or if a font is damaged.
    pub fn to_pdf(&self) -> Result<Vec<u8>, BookError> {
        write::pdf(self, self.layout()?.pages())
    }

    /// An SVG file for each page, made when it is asked for.
    ///
    /// # Errors
    ///
    /// As [`page_count`](Self::page_count).
    pub fn to_svg(&self) -> Result<impl ExactSizeIterator<Item = String>, BookError> {
        Ok(self.layout()?.pages().map(|page| write::svg(&page, &self.fonts)))
    }

    /// A PNG file in shades of grey for each page, with so many dots an inch, made when it is asked for.
    ///
    /// # Errors
    ///
    /// As [`page_count`](Self::page_count), or if a page would have too many pixels.
    pub fn to_png(&self, dpi: u16) -> Result<impl ExactSizeIterator<Item = Vec<u8>>, BookError> {
        let raster = write::Raster::new(self.design.paper, dpi)?;
        Ok(self.layout()?.pages().map(move |page| raster.png(&page, &self.fonts)))
    }

    fn layout(&self) -> Result<Layout<'_>, BookError> {
        match self.count {
            0 => Err(BookError::Empty),
            _ if self.chapters.iter().any(Vec::is_empty) => Err(BookError::EmptyChapter),
            _ => Layout::of(self),
        }
    }

    fn sections(&self) -> impl Iterator<Item = Section> + use<> {
        [Section::Puzzles].into_iter().chain(self.design.has_answers.then_some(Section::Answers))
    }

    /// A page such as the chapter will have, while the book's length is unknown.
    fn first_sheet(&self, section: Section, chapter: usize) -> Sheet<'_> {
        sheet_of(self, Geometry::of(self, 1), section, chapter, 1)
    }
}

fn check_per_page(count: Option<usize>) -> Result<(), BookError> {
    if matches!(count, None | Some(1 | 2 | 4 | 6)) { Ok(()) } else { Err(BookError::PerPage) }
}

fn one_line(title: &str, fonts: &Fonts) -> Result<String, BookError> {
    let title = fonts.printable(title)?;
    if title.chars().count() > MAX_TITLE { Err(BookError::LongTitle) } else { Ok(title) }
}
