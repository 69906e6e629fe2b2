//! The keys of a chapter, and the source of puzzles that they describe.

use std::num::NonZeroU64;
use std::path::PathBuf;

use nonetto::book::{Book, Chapter, Prose};
use nonetto::{Generator, Mask, Rater, Shape, Symbols, Targets, Variant};
use serde::Deserialize;
use toml::Spanned;

use super::document::{Document, Setting};
use crate::cli::console::Diagnostic;
use crate::cli::printing::refusal;
use crate::cli::source::ReadingArgs;
use crate::cli::values;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ChapterTable {
    pub(super) title: Spanned<String>,
    pub(super) text: Option<Spanned<String>>,
    count: Setting,
    sort: Setting,
    pub(super) per_page: Option<Spanned<usize>>,
    symbols: Setting,
    #[serde(rename = "box")]
    shape: Setting,
    pub(super) file: Option<Spanned<PathBuf>>,
    column: Setting,
    seed: Setting,
    variant: Setting,
    size: Setting,
    level: Setting,
    require: Setting,
    se: Setting,
    effort: Setting,
    clues: Setting,
    symmetry: Setting,
    pattern: Setting,
}

/// Where a chapter's puzzles come from.
pub(super) enum Supply {
    /// With no count, all that the file has.
    File { path: PathBuf, reading: ReadingArgs, count: Option<u64> },
    /// With no seed, the book's.
    Targets { generator: Box<Generator>, seed: Option<u64>, count: u64 },
}

impl Supply {
    pub(super) fn count(&self) -> Option<u64> {
        match *self {
            Self::File { count, .. } => count,
            Self::Targets { count, .. } => Some(count),
        }
    }
}

impl ChapterTable {
    pub(super) fn chapter(&self, document: &Document) -> Result<Chapter, Diagnostic> {
        let text = self.text.as_ref().map_or("", |text| text.get_ref());
        let mut chapter = Chapter::new(Prose::new(self.title.get_ref(), text));
        chapter.per_page = self.per_page.clone().map(Spanned::into_inner);
        chapter.is_sorted_by_effort = self.is_sorted(document)?;
        Ok(chapter)
    }

    pub(super) fn is_sorted(&self, document: &Document) -> Result<bool, Diagnostic> {
        let is_by_effort = |order: &str| match order.to_lowercase().as_str() {
            "effort" => Ok(true),
            "none" => Ok(false),
            _ => Err("expected effort or none"),
        };
        Ok(document.with(&self.sort, is_by_effort)?.unwrap_or(false))
    }

    /// Refuses all that can be refused before any search. `earlier` is the count of the chapters before it.
    pub(super) fn supply(
        &self,
        document: &Document,
        rater: &Rater,
        book: &Book,
        earlier: u64,
    ) -> Result<Supply, Diagnostic> {
        let count = document.with(&self.count, values::above_zero::<NonZeroU64>)?.map(u64::from);
        let symbols: Option<Symbols> = document.with(&self.symbols, str::parse)?;
        let shape = document.with(&self.shape, values::box_shape)?;
        if let Some(file) = &self.file {
            if let Some(target) = self.targets_given().into_iter().flatten().next() {
                return Err(
                    document.refuse(target, "a chapter has a file or targets, but not both")
                );
            }
            let (path, column) = (document.path(file), document.with(&self.column, str::parse)?);
            path.metadata().map_err(|error| {
                document.refuse(file, format_args!("{}: {error}", path.display()))
            })?;
            return Ok(Supply::File {
                path,
                reading: ReadingArgs::new(column, symbols, shape),
                count,
            });
        } else if let Some(column) = &self.column {
            return Err(document.refuse(column, "`column` needs a `file`"));
        }
        let count = count.ok_or_else(|| {
            document.refuse(&self.title, "this chapter needs a `count`, or a `file`")
        })?;
        let mask: Option<Mask> = document.with(&self.pattern, str::parse)?;
        let generator = self.generator(document, shape, symbols.clone(), mask.as_ref())?;
        let (shape, total) = (generator.shape(), count.saturating_add(earlier));
        (book.admits(shape, &symbols.unwrap_or(Symbols::standard(shape)), total))
            .map_err(|error| refusal(document.place_of(&self.title), error))?;
        // With a rater among its targets, each puzzle can be solved by the book's techniques.
        let targets =
            mask.into_iter().fold(self.targets(document)?.rater(rater.clone()), Targets::pattern);
        let generator =
            generator.targets(targets).map_err(|error| document.refuse(&self.title, error))?;
        Ok(Supply::Targets {
            generator: Box::new(generator),
            seed: document.number(&self.seed)?,
            count,
        })
    }

    /// Chapters that have the same draw on one series.
    pub(super) fn series(&self) -> Vec<Option<String>> {
        let settings = self.targets_given().into_iter().chain([&self.symbols, &self.shape]);
        settings
            .map(|setting| setting.as_ref().map(|value| format!("{:?}", value.get_ref())))
            .collect()
    }

    fn targets_given(&self) -> [&Setting; 10] {
        let Self {
            seed, variant, size, level, require, se, effort, clues, symmetry, pattern, ..
        } = self;
        [seed, variant, size, level, require, se, effort, clues, symmetry, pattern]
    }

    fn generator(
        &self,
        document: &Document,
        shape: Option<Shape>,
        symbols: Option<Symbols>,
        mask: Option<&Mask>,
    ) -> Result<Generator, Diagnostic> {
        let refuse = |cause: String| document.refuse(&self.title, cause);
        let variants: Vec<Variant> = document.list(&self.variant)?;
        if !variants.is_empty() && (shape.is_some() || symbols.is_some()) {
            return Err(refuse("a variant takes neither `box` nor `symbols`".to_owned()));
        }
        let implied = shape.map(Shape::size).or(symbols.as_ref().map(|it| it.as_slice().len()));
        let size = document.number(&self.size)?.or(implied).or(mask.map(Mask::size));
        let size = size.unwrap_or(Shape::CLASSIC.size());
        let generator = match shape {
            Some(shape) if shape.size() != size => {
                Err(format!("`size` is {size}, but `box` makes it {}", shape.size()))
            }
            Some(shape) => Ok(Generator::new(shape)),
            None => Generator::with_variants(size, &variants).map_err(|error| error.to_string()),
        };
        let generator = generator.map_err(refuse)?;
        symbols
            .into_iter()
            .try_fold(generator, Generator::symbols)
            .map_err(|error| refuse(error.to_string()))
    }

    fn targets(&self, document: &Document) -> Result<Targets, Diagnostic> {
        let mut targets =
            Targets::new().symmetry(document.named(&self.symmetry)?.unwrap_or_default());
        targets = document.named(&self.level)?.into_iter().fold(targets, Targets::level);
        targets =
            document.list::<String>(&self.require)?.into_iter().fold(targets, Targets::require);
        targets = document.with(&self.se, values::se_range)?.into_iter().fold(targets, Targets::se);
        targets = document
            .with(&self.effort, values::effort_range)?
            .into_iter()
            .fold(targets, Targets::effort);
        Ok(document
            .with(&self.clues, values::clue_range)?
            .into_iter()
            .fold(targets, Targets::clues))
    }
}
