//! The order of a book's pages, and which puzzles each one takes.

use super::flow::{Flow, blocks};
use super::frame::Section;
use super::geometry::{Geometry, Heading, PageNumber, is_on_right};
use super::matter::{self, Pages};
use super::minimums::least_gutter;
use super::page::{Mark, Page};
use super::sheet::Sheet;
use super::slots::Slots;
use super::{Book, BookError, Breach, Entry, Outline, Prose, how_to_play};

/// A page whose place in the book is settled. Grids are drawn only when it is asked for.
enum Planned<'a> {
    /// It has no number, like a title page or a blank one.
    Bare(Vec<Mark>),
    Text(Vec<Mark>),
    Grids(Sheet<'a>, Slots<'a>, &'a [Entry]),
}

pub(super) struct Layout<'a> {
    book: &'a Book,
    geometry: Geometry<'a>,
    planned: Vec<Planned<'a>>,
    /// In a bound book, the page of each puzzle and of each answer.
    puzzle_pages: Vec<PageNumber>,
    answer_pages: Vec<PageNumber>,
    /// The lines of the contents.
    listed: Vec<(&'a str, PageNumber)>,
}

impl<'a> Layout<'a> {
    /// More pages need a wider gutter, which may make more pages. It only ever grows, so this ends.
    pub(super) fn of(book: &'a Book) -> Result<Self, BookError> {
        let mut geometry = Geometry::of(book, 1);
        loop {
            let layout = Self::with(book, geometry)?;
            let needed = Geometry::of(book, layout.planned.len());
            if needed.gutter <= geometry.gutter {
                return Ok(layout);
            }
            geometry = needed;
        }
    }

    pub(super) fn page_count(&self) -> usize {
        self.planned.len()
    }

    pub(super) fn page(&self, page: PageNumber) -> Page {
        let planned = &self.planned[page - 1];
        let mut marks = match planned {
            Planned::Bare(marks) | Planned::Text(marks) => marks.clone(),
            Planned::Grids(sheet, slots, entries) => match sheet.section {
                Section::Puzzles => sheet.marks(*slots, entries, &self.answer_pages),
                Section::Answers => sheet.marks(*slots, entries, &self.puzzle_pages),
            },
        };
        if !matches!(planned, Planned::Bare(_)) {
            marks.extend(self.geometry.page_number(page));
        }
        Page { paper: self.book.design.paper, marks }
    }

    /// The pages in order, each made when it is asked for.
    pub(super) fn pages(self) -> impl ExactSizeIterator<Item = Page> {
        (1..self.page_count() + 1).map(move |page| self.page(page))
    }

    /// Type is measured on the very marks that are printed.
    pub(super) fn breaches(&self) -> Vec<Breach> {
        /// What is lost in rounding.
        const SLACK: f32 = 0.004;
        let (pages, least) = (self.page_count(), self.geometry.least_type());
        let smallest_on = |page| {
            let sizes = self.page(page).marks.into_iter().filter_map(|mark| match mark {
                Mark::Text(text) => Some(text.size),
                _ => None,
            });
            (page, sizes.fold(f32::INFINITY, f32::min))
        };
        let short: Vec<_> =
            (1..=pages).map(smallest_on).filter(|&(_, size)| size < least - SLACK).collect();
        let worst = short.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        let of_type = worst.map(|&(page, size)| Breach::Type {
            page,
            size,
            least,
            other_pages: short.len() - 1,
        });
        let (width, least) = (self.geometry.gutter, least_gutter(pages));
        let of_gutter = (width < least - SLACK).then_some(Breach::Gutter { pages, width, least });
        of_type.into_iter().chain(of_gutter).collect()
    }

    fn with(book: &'a Book, geometry: Geometry<'a>) -> Result<Self, BookError> {
        let mut layout = Self {
            book,
            geometry,
            planned: Vec::new(),
            puzzle_pages: Vec::new(),
            answer_pages: Vec::new(),
            listed: Vec::new(),
        };
        match &book.outline {
            Some(outline) => layout.plan_bound(outline)?,
            None => layout.plan_sheets()?,
        }
        Ok(layout)
    }

    fn plan_sheets(&mut self) -> Result<(), BookError> {
        let design = &self.book.design;
        if design.has_title_page {
            let subtitle = Some(matter::summary(self.book.count, design.has_answers));
            let pages =
                matter::title_page(self.geometry, &Outline { subtitle, ..Outline::default() });
            self.planned.extend(pages.into_iter().map(Planned::Bare));
        }
        self.book.sections().try_for_each(|section| self.add_grids(section, 0))
    }

    fn plan_bound(&mut self, outline: &'a Outline) -> Result<(), BookError> {
        let (book, geometry) = (self.book, self.geometry);
        let (design, chapters) = (&book.design, 0..outline.chapters.len());
        check_room_for_text(geometry)?;
        if design.has_title_page {
            self.planned
                .extend(matter::title_page(geometry, outline).into_iter().map(Planned::Bare));
        }
        if let Some(text) = &outline.copyright {
            let pages = matter::copyright(geometry, self.next_page(), text);
            self.planned.extend(pages.into_iter().map(Planned::Bare));
        }
        // The contents are set twice: first for their length, and at the end with their numbers.
        let contents_page = outline.has_contents.then(|| self.turn_to_right());
        if let Some(page) = contents_page {
            let listed: Vec<_> = self.titles(outline).map(|title| (title, page)).collect();
            self.planned
                .extend(matter::contents(geometry, page, &listed).into_iter().map(Planned::Text));
        }
        outline.front.iter().for_each(|prose| self.add_prose(prose));
        if outline.has_how_to_play {
            let blocks = how_to_play::blocks(&outline.chapters, &book.chapters);
            self.add_listed(how_to_play::TITLE, |page| {
                matter::text(geometry, page, how_to_play::TITLE, &blocks)
            });
        }
        for chapter in chapters.clone() {
            let Prose { title, text } = &outline.chapters[chapter].opening;
            let numbers = self.numbers(self.puzzle_pages.len(), book.chapters[chapter].len());
            self.add_listed(title, |page| {
                matter::opening(geometry, page, title, &numbers, &blocks(text))
            });
            self.add_grids(Section::Puzzles, chapter)?;
        }
        if design.has_answers {
            let (title, numbers) = (&design.words.answers, self.numbers(0, book.count));
            self.add_listed(title, |page| matter::opening(geometry, page, title, &numbers, &[]));
            chapters
                .into_iter()
                .try_for_each(|chapter| self.add_grids(Section::Answers, chapter))?;
        }
        outline.back.iter().for_each(|prose| self.add_prose(prose));
        // The last leaf has a back too.
        self.turn_to_right();
        if let Some(page) = contents_page {
            for (marks, at) in
                matter::contents(geometry, page, &self.listed).into_iter().zip(page - 1..)
            {
                self.planned[at] = Planned::Text(marks);
            }
        }
        Ok(())
    }

    /// All that the contents will list.
    fn titles(&self, outline: &'a Outline) -> impl Iterator<Item = &'a str> + use<'a> {
        let (design, title) = (&self.book.design, |prose: &'a Prose| prose.title.as_str());
        (outline.front.iter().map(title))
            .chain(outline.has_how_to_play.then_some(how_to_play::TITLE))
            .chain(outline.chapters.iter().map(move |chapter| title(&chapter.opening)))
            .chain(design.has_answers.then_some(design.words.answers.as_str()))
            .chain(outline.back.iter().map(title))
    }

    /// Those of so many puzzles from this position, as in `51–100`.
    fn numbers(&self, position: usize, count: usize) -> String {
        let Some(first) = self.book.design.first_number else { return String::new() };
        let first = u128::from(first) + position as u128;
        match count {
            1 => first.to_string(),
            _ => format!("{first}–{}", first + count as u128 - 1),
        }
    }

    fn next_page(&self) -> PageNumber {
        self.planned.len() + 1
    }

    /// Leaves a page blank if the next is on the left, and gives the number of the one that follows.
    fn turn_to_right(&mut self) -> PageNumber {
        if !is_on_right(self.next_page()) {
            self.planned.push(Planned::Bare(Vec::new()));
        }
        self.next_page()
    }

    /// Starts a part that the contents list, on the right.
    fn add_listed(&mut self, title: &'a str, pages: impl FnOnce(PageNumber) -> Pages) {
        let page = self.turn_to_right();
        self.listed.push((title, page));
        self.planned.extend(pages(page).into_iter().map(Planned::Text));
    }

    fn add_prose(&mut self, Prose { title, text }: &'a Prose) {
        let geometry = self.geometry;
        self.add_listed(title, |page| matter::text(geometry, page, title, &blocks(text)));
    }

    /// Each run of grids of one size starts a new page, since their size decides how many fit.
    fn add_grids(&mut self, section: Section, chapter: usize) -> Result<(), BookError> {
        let book = self.book;
        let mut first = book.chapters[..chapter].iter().map(Vec::len).sum();
        let have_one_size =
            |a: &Entry, b: &Entry| a.givens.shape().size() == b.givens.shape().size();
        for mut rest in book.chapters[chapter].chunk_by(have_one_size) {
            while !rest.is_empty() {
                let page = self.next_page();
                let sheet =
                    Sheet { first, ..sheet_of(book, self.geometry, section, chapter, page) };
                let slots = sheet.slots(rest, rest.len() == book.count)?;
                let entries;
                (entries, rest) = rest.split_at(slots.count().min(rest.len()));
                first += entries.len();
                self.planned.push(Planned::Grids(sheet, slots, entries));
                match section {
                    _ if book.outline.is_none() => {}
                    Section::Puzzles => self.puzzle_pages.resize(first, page),
                    Section::Answers => self.answer_pages.resize(first, page),
                }
            }
        }
        Ok(())
    }
}

/// A page of a chapter's grids. In a bound book, the left-hand pages carry the book's title and the right-hand
/// ones the chapter's.
pub(super) fn sheet_of<'a>(
    book: &'a Book,
    geometry: Geometry<'a>,
    section: Section,
    chapter: usize,
    page: PageNumber,
) -> Sheet<'a> {
    let (design, chapter) = (&book.design, book.outline.as_ref().map(|it| &it.chapters[chapter]));
    let of_chapter = chapter.map(|chapter| chapter.opening.title.as_str());
    let title = match section {
        Section::Puzzles if !is_on_right(page) => design.title.as_deref().or(of_chapter),
        _ => of_chapter.or(design.title.as_deref()),
    };
    let answers = (section == Section::Answers).then_some(design.words.answers.as_str());
    let heading = Heading { title: title.or(answers), aside: answers.filter(|_| title.is_some()) };
    let per_page = chapter.and_then(|chapter| chapter.per_page).or(design.per_page);
    Sheet { geometry, section, page, heading, per_page, first: 0 }
}

pub(super) fn check_room_for_text(geometry: Geometry) -> Result<(), BookError> {
    let (body, size) = (geometry.body(1), Flow::text_size(geometry));
    let has_room = body.width.min(body.height) >= 10.0 * size;
    if has_room { Ok(()) } else { Err(BookError::NoRoomForText) }
}
