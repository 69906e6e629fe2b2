//! Opening what an argument names: a file, standard input, or a puzzle typed in place.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use nonetto::ReadError;

use super::console::Diagnostic;

/// An open input, with its name for diagnostics.
pub(super) struct Input {
    pub(super) name: String,
    pub(super) bytes: Box<dyn Read + Send>,
    /// In bytes, if it is known.
    pub(super) length: Option<u64>,
}

impl Input {
    /// A file, or standard input for `-`.
    pub(super) fn open(path: &Path) -> Result<Self, Diagnostic> {
        if path.as_os_str() == "-" {
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()), length: None });
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => {
                let length = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
                Ok(Self { name, bytes: Box::new(file), length })
            }
            Err(error) => Err(Diagnostic::reading(&name, &error.into())),
        }
    }

    /// As [`open`](Self::open), unless no such file exists and the argument looks like a puzzle.
    pub(super) fn open_or_take(argument: &Path) -> Result<Self, Diagnostic> {
        match argument.to_str() {
            Some(text) if looks_like_a_puzzle(text) && !argument.exists() => Ok(Self {
                name: "<argument>".into(),
                length: None,
                bytes: Box::new(Cursor::new(text.to_owned())),
            }),
            _ => Self::open(argument),
        }
    }

    /// All of its bytes. `what` says what may have no more than so many megabytes.
    pub(super) fn read_up_to(self, megabytes: u64, what: &str) -> Result<Vec<u8>, Diagnostic> {
        let (name, most, mut all) = (self.name, megabytes << 20, Vec::new());
        match self.bytes.take(most + 1).read_to_end(&mut all) {
            Ok(length) if length as u64 <= most => Ok(all),
            Ok(_) => Err(Diagnostic::new(format_args!("{name}: {what} has up to {megabytes} MB"))),
            Err(error) => Err(Diagnostic::reading(&name, &error.into())),
        }
    }

    /// Reads it whole, and names it in any error.
    pub(super) fn read_with<T>(
        &mut self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
    ) -> Result<T, Diagnostic> {
        read(&mut self.bytes).map_err(|error| Diagnostic::reading(&self.name, &error))
    }
}

/// This only chooses the error for a wrong argument: a missing file, or a malformed puzzle.
fn looks_like_a_puzzle(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=10).contains(&end.len()) && end.bytes().all(|it| it.is_ascii_lowercase())
    });
    let marks = text.chars().filter(|it| it.is_ascii_digit() || "._*".contains(*it)).count();
    let length = text.chars().count();
    let is_path = has_extension || text.contains(['/', '\\']);
    let is_variant = text.contains("://")
        || ["N4I", "{", ".Anti"].iter().any(|start| text.starts_with(start))
        || !is_path && text.contains(['~', ':']);
    is_variant || marks > 60 || !is_path && (length >= 80 || length >= 14 && 3 * marks >= length)
}
