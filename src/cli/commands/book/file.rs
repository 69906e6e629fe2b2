//! The keys of a book's file, and the empty book that they describe.

use std::collections::BTreeMap;
use std::path::PathBuf;

use nonetto::book::{Book, BookError, Design, Outline, Prose, Words};
use serde::Deserialize;
use toml::Spanned;

use super::chapter::ChapterTable;
use super::document::{Document, Setting};
use crate::cli::console::Diagnostic;
use crate::cli::order::OrderArgs;
use crate::cli::printing::{font_file, read_font, refusal};

/// The commonest size of a paperback.
const DEFAULT_PAPER: &str = "6x9in";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BookFile {
    title: Spanned<String>,
    subtitle: Option<Spanned<String>>,
    author: Option<Spanned<String>>,
    copyright: Option<Spanned<String>>,
    paper: Setting,
    margin: Setting,
    gutter: Setting,
    per_page: Option<Spanned<usize>>,
    #[serde(default)]
    large_print: bool,
    font: Option<Spanned<PathBuf>>,
    bold_font: Option<Spanned<PathBuf>>,
    contents: Option<bool>,
    how_to_play: Option<bool>,
    answers: Option<bool>,
    levels: Option<bool>,
    first_number: Option<u64>,
    pub(super) seed: Option<u64>,
    preset: Setting,
    config: Option<Spanned<PathBuf>>,
    #[serde(default)]
    words: BTreeMap<Spanned<String>, Spanned<String>>,
    #[serde(default, rename = "page")]
    pages: Vec<PageTable>,
    #[serde(default, rename = "chapter")]
    pub(super) chapters: Vec<ChapterTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PageTable {
    title: Spanned<String>,
    text: Spanned<String>,
    #[serde(default)]
    place: Place,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Place {
    #[default]
    Front,
    Back,
}

impl BookFile {
    pub(super) fn shows_levels(&self) -> bool {
        self.levels.unwrap_or(true)
    }

    /// The other files that it names.
    pub(super) fn inputs(&self, document: &Document) -> Vec<PathBuf> {
        let of_chapters = self.chapters.iter().map(|chapter| &chapter.file);
        let fonts = self
            .font
            .iter()
            .chain(&self.bold_font)
            .map(|it| font_file(&document.path(it)).0.to_owned());
        of_chapters
            .chain([&self.config])
            .flatten()
            .map(|path| document.path(path))
            .chain(fonts)
            .collect()
    }

    pub(super) fn order(&self, document: &Document) -> Result<OrderArgs, Diagnostic> {
        if let Some((preset, _)) = self.preset.as_ref().zip(self.config.as_ref()) {
            return Err(document.refuse(preset, "give `preset` or `config`, but not both"));
        }
        let config = self.config.as_ref().map(|path| document.path(path));
        Ok(OrderArgs::new(document.named(&self.preset)?, config))
    }

    pub(super) fn book(&self, document: &Document) -> Result<Book, Diagnostic> {
        if self.chapters.is_empty() {
            let cause = "the book has no chapter; add a [[chapter]] table with a title and a count";
            return Err(Diagnostic::new(format_args!("{}: {cause}", document.name)));
        } else if self.title.get_ref().trim().is_empty() {
            return Err(document.refuse(&self.title, BookError::EmptyTitle));
        }
        Book::bound(self.design(document)?, self.outline(document)?).map_err(|error| {
            refusal(self.culprit(error, document).unwrap_or(document.name.clone()), error)
        })
    }

    fn design(&self, document: &Document) -> Result<Design, Diagnostic> {
        let paper = document.named(&self.paper)?.map_or_else(|| DEFAULT_PAPER.parse(), Ok)?;
        let mut design = Design::default();
        (design.margin, design.gutter) =
            (document.named(&self.margin)?, document.named(&self.gutter)?);
        (design.paper, design.per_page) = (paper, self.per_page.clone().map(Spanned::into_inner));
        (design.title, design.has_title_page) = (Some(self.title.get_ref().clone()), true);
        (design.has_answers, design.is_large_print) =
            (self.answers.unwrap_or(true), self.large_print);
        design.first_number = self.first_number.or(design.first_number);
        let font = |path: &Spanned<PathBuf>| {
            read_font(&document.path(path)).map_err(|error| document.refuse(path, error.message()))
        };
        (design.font, design.bold_font) = (
            self.font.as_ref().map(font).transpose()?,
            self.bold_font.as_ref().map(font).transpose()?,
        );
        design.words = self.words(document)?;
        Ok(design)
    }

    fn words(&self, document: &Document) -> Result<Words, Diagnostic> {
        let mut words = Words::default();
        let mut fields = [
            ("contents", &mut words.contents),
            ("answers", &mut words.answers),
            ("answer_page", &mut words.answer_page),
            ("puzzle_page", &mut words.puzzle_page),
            ("easy", &mut words.easy),
            ("medium", &mut words.medium),
            ("hard", &mut words.hard),
            ("expert", &mut words.expert),
            ("extreme", &mut words.extreme),
        ];
        let keys = fields.each_ref().map(|(key, _)| *key).join(", ");
        for (key, text) in &self.words {
            let unknown =
                || document.refuse(key, format_args!("unknown word; expected one of {keys}"));
            let (_, field) =
                fields.iter_mut().find(|(name, _)| name == key.get_ref()).ok_or_else(unknown)?;
            field.clone_from(text.get_ref());
        }
        Ok(words)
    }

    fn outline(&self, document: &Document) -> Result<Outline, Diagnostic> {
        let text = |text: &Option<Spanned<String>>| text.clone().map(Spanned::into_inner);
        let pages_at = |place| {
            let pages = self.pages.iter().filter(|page| page.place == place);
            pages.map(|page| Prose::new(page.title.get_ref(), page.text.get_ref())).collect()
        };
        let mut outline = Outline::default();
        (outline.subtitle, outline.author) = (text(&self.subtitle), text(&self.author));
        outline.copyright = text(&self.copyright);
        outline.has_contents = self.contents.unwrap_or(true);
        outline.has_how_to_play = self.how_to_play.unwrap_or(true);
        (outline.front, outline.back) = (pages_at(Place::Front), pages_at(Place::Back));
        outline.chapters =
            self.chapters.iter().map(|it| it.chapter(document)).collect::<Result<_, _>>()?;
        Ok(outline)
    }

    /// The place of the value that a book has refused.
    fn culprit(&self, error: BookError, document: &Document) -> Option<String> {
        let (pages, chapters) = (self.pages.iter(), self.chapters.iter());
        let titles = [&self.title]
            .into_iter()
            .chain(&self.subtitle)
            .chain(&self.author)
            .chain(self.words.values());
        let mut headings =
            pages.clone().map(|it| &it.title).chain(chapters.clone().map(|it| &it.title));
        let titles = titles.chain(headings.clone());
        let texts = pages.map(|it| &it.text).chain(chapters.clone().flat_map(|it| &it.text));
        let text = match error {
            BookError::LongTitle => titles.max_by_key(|title| title.get_ref().chars().count()),
            BookError::Unprintable(character) => titles
                .chain(texts)
                .chain(&self.copyright)
                .find(|text| text.get_ref().contains(character)),
            BookError::EmptyTitle => headings.find(|title| title.get_ref().trim().is_empty()),
            BookError::NoPlaceForPage => {
                let pointers =
                    self.words.iter().filter(|(key, _)| key.get_ref().ends_with("_page"));
                pointers
                    .map(|(_, text)| text)
                    .find(|it| !it.get_ref().is_empty() && !it.get_ref().contains("{}"))
            }
            BookError::NoRoomForText => {
                let mut measures = [&self.margin, &self.gutter, &self.paper].into_iter().flatten();
                return measures.next().map(|measure| document.place_of(measure));
            }
            BookError::PerPage => {
                let mut counts = self.per_page.iter().chain(chapters.flat_map(|it| &it.per_page));
                return counts
                    .find(|it| ![1, 2, 4, 6].contains(it.get_ref()))
                    .map(|it| document.place_of(it));
            }
            _ => None,
        };
        text.map(|text| document.place_of(text))
    }
}
