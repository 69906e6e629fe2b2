//! The choices that a publisher makes.

use super::{Font, Length, Paper};
use crate::techniques::Level;

/// How the pages look. Start from the default: A4, with puzzles and pages numbered.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Design {
    /// The trim size.
    pub paper: Paper,
    /// The blank edge on every side; by default half an inch, or more on large paper.
    pub margin: Option<Length>,
    /// The blank edge at the binding, in place of the margin. By default it is as wide as printers
    /// ask for so many pages, except that loose sheets keep a margin that was chosen.
    pub gutter: Option<Length>,
    /// 1, 2, 4 or 6 puzzles; by default as many as leave room to write.
    pub per_page: Option<usize>,
    /// The heading of the pages.
    pub title: Option<String>,
    /// Whether it starts with a page for the title.
    pub has_title_page: bool,
    /// Whether it has pages of answers.
    pub has_answers: bool,
    /// The first puzzle's number, if they are numbered.
    pub first_number: Option<u64>,
    /// Whether the pages are numbered.
    pub has_page_numbers: bool,
    /// Whether all type has 16 points or more, that of the answers too.
    pub is_large_print: bool,
    /// The font of the text. DejaVu Sans supplies what it lacks, and the grids' digits.
    pub font: Option<Font>,
    /// That of the headings; by default the same.
    pub bold_font: Option<Font>,
    /// The words that the pages add to the publisher's own.
    pub words: Words,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            margin: None,
            gutter: None,
            per_page: None,
            title: None,
            has_title_page: false,
            has_answers: false,
            first_number: Some(1),
            has_page_numbers: true,
            is_large_print: false,
            font: None,
            bold_font: None,
            words: Words::default(),
        }
    }
}

impl Design {
    /// For the title page and the file's properties.
    pub(super) fn name(&self) -> &str {
        self.title.as_deref().unwrap_or("Sudoku")
    }
}

/// What a book in another language must replace. The default is English.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the others are their own English")]
pub struct Words {
    pub contents: String,
    pub answers: String,
    /// Above a puzzle in a bound book. `{}` stands for the page of its answer. If it is empty, none is given.
    pub answer_page: String,
    /// Above an answer there. `{}` stands for the page of its puzzle.
    pub puzzle_page: String,
    pub easy: String,
    pub medium: String,
    pub hard: String,
    pub expert: String,
    pub extreme: String,
}

impl Default for Words {
    fn default() -> Self {
        Self {
            contents: "Contents".into(),
            answers: "Answers".into(),
            answer_page: "Answer on page {}".into(),
            puzzle_page: "Page {}".into(),
            easy: "Easy".into(),
            medium: "Medium".into(),
            hard: "Hard".into(),
            expert: "Expert".into(),
            extreme: "Extreme".into(),
        }
    }
}

impl Words {
    pub(super) fn level(&self, level: Level) -> &str {
        match level {
            Level::Easy => &self.easy,
            Level::Medium => &self.medium,
            Level::Hard => &self.hard,
            Level::Expert => &self.expert,
            Level::Extreme => &self.extreme,
        }
    }

    pub(super) fn all_mut(&mut self) -> [&mut String; 9] {
        let Self {
            contents,
            answers,
            answer_page,
            puzzle_page,
            easy,
            medium,
            hard,
            expert,
            extreme,
        } = self;
        [contents, answers, answer_page, puzzle_page, easy, medium, hard, expert, extreme]
    }
}

/// What a bound book has besides its puzzles. Start from the default, which has nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// On the title page.
    pub subtitle: Option<String>,
    /// On the title page too.
    pub author: Option<String>,
    /// The text on the back of the title page. It keeps its line breaks.
    pub copyright: Option<String>,
    /// Whether it has a table of contents.
    pub has_contents: bool,
    /// What comes after that, such as a preface.
    pub front: Vec<Prose>,
    /// Whether a page states the rules of its puzzles, before the first chapter.
    pub has_how_to_play: bool,
    /// Each starts on a right-hand page, with its title and its text.
    pub chapters: Vec<Chapter>,
    /// What comes after the answers.
    pub back: Vec<Prose>,
}

/// A title, and the text under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prose {
    pub(super) title: String,
    pub(super) text: String,
}

impl Prose {
    /// In the text, an empty line ends a paragraph, and a line that starts with `- ` is an item of a list.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into() }
    }
}

/// A run of puzzles in a bound book.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chapter {
    /// Its first page.
    pub opening: Prose,
    /// In place of the [design's](Design::per_page).
    pub per_page: Option<usize>,
    /// Whether its puzzles rise in effort. Any that were not rated to the end come last.
    pub is_sorted_by_effort: bool,
}

impl Chapter {
    /// Its puzzles stay in the order in which they are added.
    pub fn new(opening: Prose) -> Self {
        Self { opening, per_page: None, is_sorted_by_effort: false }
    }
}
