//! JSON text that is safe to print, and read at a cost that its length bounds.
//!
//! Types that are read here use no `flatten`, `untagged` or internal tag. For those, serde buffers
//! every field, known or not, at dozens of times the size of its text.

mod list;
mod position;

use std::io::{self, BufReader, Read, Write};

pub(crate) use list::{Few, List, Many};
pub(crate) use position::{BoxShape, SpelledCandidate, SpelledCell};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::Formatter;

use crate::limit::Limit;

/// A text up to this long is parsed within a few milliseconds, and so without a look at the limit.
pub(crate) const SHORT_TEXT: usize = 1 << 20;

pub(crate) fn to_string(value: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(256);
    write(value, &mut bytes).expect("the keys of our maps are strings");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// One line, without its end.
pub(crate) fn write(value: &impl Serialize, out: impl Write) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Printable))?)
}

/// Controls, line separators, and the marks that reorder the text around them.
fn steers_terminal(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// JSON itself has only the C0 controls escaped. This escapes all that steers a terminal.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().fold(0, u8::max) < 0x7f {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match steers_terminal(character) {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => write!(out, "{character}"),
        })
    }
}

/// Fails with the parser's message, also if the limit stops it.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, limit: &Limit) -> Result<T, String> {
    parse_within(text, limit).map_err(describe)
}

/// The same for a part of a text, whose own lines and columns would mislead.
pub(crate) fn parse_part<T: DeserializeOwned>(text: &str, limit: &Limit) -> Result<T, String> {
    parse_within(text, limit).map_err(|error| cause(&error))
}

fn parse_within<T: DeserializeOwned>(text: &str, limit: &Limit) -> serde_json::Result<T> {
    // A second parser for every type would make a browser's download a tenth larger.
    if text.len() <= SHORT_TEXT || cfg!(target_family = "wasm") {
        return serde_json::from_str(text);
    }
    serde_json::from_reader(BufReader::new(Limited { rest: text.as_bytes(), limit }))
}

/// The parser's message without its position.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = error.to_string();
    describe(message.strip_suffix(&position).unwrap_or(&message))
}

/// A parser's message may quote any amount of any text.
pub(crate) fn describe(error: impl ToString) -> String {
    const LONGEST: usize = 200;
    let message = error.to_string();
    let safe = |character| match steers_terminal(character) {
        true => char::REPLACEMENT_CHARACTER,
        false => character,
    };
    let ellipsis = message.chars().nth(LONGEST).map(|_| '…');
    message.chars().take(LONGEST).map(safe).chain(ellipsis).collect()
}

struct Limited<'a> {
    rest: &'a [u8],
    limit: &'a Limit,
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.limit.check().map_err(io::Error::other)?;
        self.rest.read(buffer)
    }
}
