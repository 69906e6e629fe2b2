//! What is wrong with an input, and where.

use std::{fmt, io};

/// A record that could not be read. It displays as `LINE:COLUMN: cause`.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    position: Option<(usize, usize)>,
    cause: String,
    help: Option<String>,
    source: Option<io::Error>,
}

impl ReadError {
    /// The line and column, both from 1; `None` if the fault is the whole input's.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.position
    }

    /// The likely fix, where it is plain.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Any of the user's text in `cause` must be quoted with `{:?}`, which escapes control codes.
    pub(super) fn at(line: usize, column: usize, cause: impl Into<String>) -> Self {
        let mut error = Self::whole(cause);
        error.0.position = Some((line, column));
        error
    }

    pub(super) fn whole(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { position: None, cause: cause.into(), help: None, source: None }))
    }

    pub(crate) fn no_puzzle() -> Self {
        Self::whole("there is no puzzle in it")
    }

    pub(super) fn with_help(mut self, help: Option<impl Into<String>>) -> Self {
        self.0.help = help.map(Into::into);
        self
    }
}

impl From<io::Error> for ReadError {
    fn from(source: io::Error) -> Self {
        let mut error = Self::whole(format!("cannot be read: {source}"));
        error.0.source = Some(source);
        error
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.position {
            write!(f, "{line}:{column}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| source as _)
    }
}

/// The start of some text, quoted and safe to print.
pub(super) fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}

/// "1 row", "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
