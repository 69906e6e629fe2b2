//! The flags that lay out the sheets of `print` and `generate`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nonetto::book::{Book, Design, Length, Paper};

use super::{Manuscript, OutputArgs, font_file, read_font, refusal};
use crate::cli::console::Diagnostic;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Layout")]
pub(in crate::cli) struct LayoutArgs {
    /// a4, letter, a5, a3, or a trim size such as 6x9in or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Paper>,

    /// The blank edge on every side, such as 20mm [default: half an inch, or more on large paper]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,

    /// The blank edge at the binding, in place of the margin [default: as --margin if that is given; else as wide as printers ask]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Length>,

    /// Set all type in 16 pt or more, that of the answers too
    #[arg(long)]
    large_print: bool,

    /// A .ttf, .otf or .ttc file for the text, and for symbols that DejaVu Sans lacks; NAME.ttc#2 is the third font of a collection
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// Such a file for the headings [default: as --font]
    #[arg(long, value_name = "FILE", requires = "font")]
    bold_font: Option<PathBuf>,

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

    #[command(flatten)]
    output: OutputArgs,
}

impl LayoutArgs {
    pub(in crate::cli) fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub(in crate::cli) fn shows_levels(&self) -> bool {
        !self.no_levels
    }

    /// Checks all that can be checked before there are any puzzles. `inputs` are the other files that the run reads.
    pub(in crate::cli) fn start<'a>(
        &'a self,
        name: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Manuscript, Diagnostic> {
        let fonts = [self.font.as_deref(), self.bold_font.as_deref()];
        let output = self.output.prepare(
            name,
            inputs.into_iter().chain(fonts.into_iter().flatten().map(|it| font_file(it).0)),
        )?;
        let mut design = Design::default();
        design.paper = self.paper.unwrap_or(design.paper);
        (design.margin, design.gutter) = (self.margin, self.gutter);
        (design.per_page, design.is_large_print) = (self.per_page, self.large_print);
        let [font, bold_font] = fonts.map(|path| path.map(read_font).transpose());
        (design.font, design.bold_font) = (font?, bold_font?);
        (design.title, design.has_title_page) = (self.title.clone(), self.title_page);
        design.first_number =
            self.first_number.or(design.first_number).filter(|_| !self.no_numbers);
        (design.has_answers, design.has_page_numbers) = (self.answers, !self.no_page_numbers);
        // The parser has checked the other flags.
        let book = Book::new(design).map_err(|error| refusal("--title", error))?;
        Manuscript::new(output, book, self.shows_levels())
    }
}
