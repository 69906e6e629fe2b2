//! How a later run knows the pages that it may replace or remove.
//!
//! A page carries a checksum of its name, its number and its contents. So a file that was edited or
//! renamed, or that belongs to another book, is the user's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::Crc;

/// No page comes near it, so a larger file need not be read to its end.
const MAX_PAGE_BYTES: u64 = 1 << 27;

/// The formats that have a file for each page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PageFormat {
    Svg,
    Png,
}

impl PageFormat {
    /// The stamp stands before the file's last element, which has so many bytes.
    fn ending(self) -> usize {
        match self {
            Self::Svg => "</svg>\n".len(),
            Self::Png => 12,
        }
    }

    /// A comment, or a chunk of text. All of a format's stamps are equally long.
    fn stamp(self, name: &Path, number: usize, before: &[u8], after: &[u8]) -> Vec<u8> {
        let name = name.file_name().unwrap_or_default().as_encoded_bytes();
        let sum = checksum(&[name, &(number as u64).to_be_bytes(), before, after]);
        match self {
            Self::Svg => format!("<!-- nonetto {sum:08x} -->\n").into_bytes(),
            Self::Png => {
                let (kind, text) = (b"tEXt", format!("Comment\0nonetto {sum:08x}").into_bytes());
                let (length, own_sum) = (text.len() as u32, checksum(&[kind, &text]));
                [&length.to_be_bytes(), kind, &text[..], &own_sum.to_be_bytes()].concat()
            }
        }
    }

    pub(super) fn stamped(self, name: &Path, number: usize, page: &[u8]) -> Vec<u8> {
        let (before, after) = page.split_at(page.len() - self.ending());
        [before, &self.stamp(name, number, before, after), after].concat()
    }

    /// Whether the file is that page of a book, as it was written.
    pub(super) fn is_untouched(self, name: &Path, number: usize) -> bool {
        let (file, length) =
            (first_bytes(name, MAX_PAGE_BYTES), self.stamp(name, number, &[], &[]).len());
        let Some(start) = file.len().checked_sub(length + self.ending()) else { return false };
        let (before, (stamp, after)) = (&file[..start], file[start..].split_at(length));
        stamp == self.stamp(name, number, before, after)
    }
}

/// Release 0.1.0 wrote no stamps, and programs that print again over its pages must go on working. Such a page
/// has just the kinds of line that it wrote, which any drawing program would rewrite, and ends with its number.
pub(super) fn is_unstamped_page(name: &Path, number: usize) -> bool {
    const OPENING: &str = "font-family=\"'DejaVu Sans', Verdana, sans-serif\">\n<rect";
    let text = String::from_utf8(first_bytes(name, MAX_PAGE_BYTES)).unwrap_or_default();
    let is_written = |line: &str| line.starts_with("<path d=\"M") || line.starts_with("<text x=\"");
    let Some((_, elements)) = text.split_once(OPENING) else { return false };
    elements.ends_with(&format!("text-anchor=\"middle\">{number}</text>\n</svg>\n"))
        && elements.lines().skip(1).all(|line| is_written(line) || line == "</svg>")
}

/// There are none unless it is a file that can be read.
fn first_bytes(name: &Path, most: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if name.is_file()
        && File::open(name).and_then(|file| file.take(most).read_to_end(&mut bytes)).is_err()
    {
        bytes.clear();
    }
    bytes
}

fn checksum(parts: &[&[u8]]) -> u32 {
    let mut crc = Crc::new();
    parts.iter().for_each(|part| crc.update(part));
    crc.sum()
}
