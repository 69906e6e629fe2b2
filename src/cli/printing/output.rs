//! The files of a book. Writing them costs the user no other file.

use std::fs;
use std::path::{Path, PathBuf};

use nonetto::book::{Book, BookError};
use same_file::Handle;

use super::drafts::{Drafts, cannot_write, folder_of};
use super::refusal;
use super::stamp::{PageFormat, is_unstamped_page};
use crate::cli::console::{Console, Diagnostic};

/// What printers ask for.
const DEFAULT_DPI: u16 = 300;

#[derive(clap::Args, Default, PartialEq)]
pub(in crate::cli) struct OutputArgs {
    /// The dots an inch of a .png [default: 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(10..=2400))]
    dpi: Option<u16>,

    /// Replace a NAME-2.svg or the like even if it is no unchanged page of an earlier run
    #[arg(long)]
    force: bool,
}

pub(in crate::cli) struct Output {
    name: PathBuf,
    /// `None` for a PDF.
    format: Option<PageFormat>,
    dpi: u16,
    is_forced: bool,
    /// The files that the run reads.
    inputs: Vec<PathBuf>,
}

impl OutputArgs {
    /// Refuses at once a file that could not or must not be written. Among the inputs, `-` is standard input.
    pub(in crate::cli) fn prepare<'a>(
        &self,
        name: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Output, Diagnostic> {
        let refuse = |cause| Diagnostic::new(format_args!("{}: {cause}", name.display()));
        let format = match name.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pdf") => None,
            Some("svg") => Some(PageFormat::Svg),
            Some("png") => Some(PageFormat::Png),
            _ => return Err(refuse("the name must end in .pdf, .svg or .png")),
        };
        if self.dpi.is_some() && format != Some(PageFormat::Png) {
            return Err(refuse("--dpi is only for a .png"));
        }
        let (dpi, is_forced) = (self.dpi.unwrap_or(DEFAULT_DPI), self.force);
        let inputs = inputs.into_iter().map(Path::to_owned);
        let output =
            Output { name: name.to_owned(), format, dpi, is_forced, inputs: inputs.collect() };
        output.check_is_no_input(name)?;
        Drafts::new()?.add(name, &[])?;
        Ok(output)
    }
}

impl Output {
    /// Refuses pages with too many pixels, before the book has any puzzles.
    pub(super) fn check_resolution(&self, book: &Book) -> Result<(), Diagnostic> {
        match self.format.filter(|&it| it == PageFormat::Png).map(|_| book.to_png(self.dpi)) {
            Some(Err(error @ BookError::Resolution)) => Err(refusal("--dpi", error)),
            _ => Ok(()),
        }
    }

    /// Writes every file in full, and only then puts any in its place.
    pub(super) fn write(&self, book: &Book, console: &mut Console) -> Result<(), Diagnostic> {
        match self.format {
            None => {
                let (pdf, mut drafts) = (book.to_pdf()?, Drafts::new()?);
                drafts.add(&self.name, &pdf)?;
                drafts.put_in_place()
            }
            Some(format @ PageFormat::Svg) => {
                self.write_pages(format, book.to_svg()?.map(String::into_bytes), console)
            }
            Some(format @ PageFormat::Png) => {
                self.write_pages(format, book.to_png(self.dpi)?, console)
            }
        }
    }

    fn write_pages(
        &self,
        format: PageFormat,
        pages: impl ExactSizeIterator<Item = Vec<u8>>,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        let count = pages.len();
        (2..=count).try_for_each(|number| self.check_is_free(format, number))?;
        let mut drafts = Drafts::new()?;
        for (page, number) in pages.zip(1..) {
            let name = self.page_name(number);
            drafts.add(&name, &format.stamped(&name, number, &page))?;
        }
        drafts.put_in_place()?;
        self.remove_pages_after(format, count, console);
        if count > 1 {
            let (first, last) = (self.name.display(), self.page_name(count));
            console.note(format_args!("the {count} pages are in {first} to {}", last.display()));
        }
        Ok(())
    }

    fn check_is_no_input(&self, name: &Path) -> Result<(), Diagnostic> {
        let is_input =
            |own| self.inputs.iter().filter_map(|it| handle_of(it)).any(|input| input == own);
        match handle_of(name).is_some_and(is_input) {
            true => Err(cannot_write(name, &"it is an input of this command, or a link to one")),
            false => Ok(()),
        }
    }

    /// The user named the first page, but not the further ones.
    fn check_is_free(&self, format: PageFormat, number: usize) -> Result<(), Diagnostic> {
        let name = self.page_name(number);
        self.check_is_no_input(&name)?;
        let is_free = !name.is_file()
            || self.is_forced
            || format.is_untouched(&name, number)
            || is_unstamped_page(&name, number);
        if is_free {
            return Ok(());
        }
        let cause = format!(
            "it would be page {number}, but a file that was made or changed otherwise has that name"
        );
        Err(cannot_write(&name, &cause)
            .with_help("choose another --output, or replace the file with --force"))
    }

    /// Those of an earlier, longer book. Any other file that has such a name stays, and a note says so.
    fn remove_pages_after(&self, format: PageFormat, count: usize, console: &mut Console) {
        let number_of = |file: fs::DirEntry| {
            let name = PathBuf::from(file.file_name());
            let number = name.file_stem()?.to_string_lossy().rsplit_once('-')?.1.parse().ok()?;
            (number > count && self.page_name(number).file_name() == Some(name.as_os_str()))
                .then_some(number)
        };
        let files = fs::read_dir(folder_of(&self.name)).into_iter().flatten().flatten();
        let mut kept: Vec<usize> = files.filter_map(number_of).collect();
        kept.retain(|&number| {
            let name = self.page_name(number);
            let is_stale = !name.is_symlink() && format.is_untouched(&name, number);
            !(is_stale && fs::remove_file(name).is_ok())
        });
        if let Some(&first) = kept.iter().min() {
            let others = match kept.len() - 1 {
                0 => String::new(),
                1 => "; nor is 1 more with such a name".to_owned(),
                more => format!("; nor are {more} more with such names"),
            };
            let name = self.page_name(first);
            console.note(format_args!(
                "{} was there before, and is no part of this book{others}",
                name.display()
            ));
        }
    }

    /// `sheet.svg`, `sheet-2.svg` and so on.
    fn page_name(&self, number: usize) -> PathBuf {
        let mut name = self.name.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".".to_owned() } else { format!("-{number}.") });
        name.push(self.name.extension().unwrap_or_default());
        self.name.with_file_name(name)
    }
}

/// Two are equal if they are one file, through whatever links. A named pipe gets none, since opening
/// it could wait for ever.
fn handle_of(path: &Path) -> Option<Handle> {
    match path.as_os_str() == "-" {
        true => Handle::stdin().ok(),
        false => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
    }
}
