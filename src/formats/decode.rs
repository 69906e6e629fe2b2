//! Text encodings: UTF-8, UTF-16 in either byte order, and Windows-1252.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Passes a source's bytes through, unless they are UTF-16, which it turns into UTF-8.
pub(super) struct Transcoder<R> {
    source: R,
    mode: Mode,
    pub(super) bytes_read: u64,
}

enum Mode {
    Unknown,
    Bytes,
    Utf16(Box<Decoder>),
    Ended,
}

/// The least room that [`Transcoder::read`] needs.
pub(super) const MIN_ROOM: usize = 64;

impl<R: Read> Transcoder<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, mode: Mode::Unknown, bytes_read: 0 }
    }

    /// Waits for at least one byte, and returns 0 only at the end.
    pub(super) fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        // Two bytes of UTF-16 become three of UTF-8 at most, so a half of `out` always fits.
        let raw_room = out.len() / 2;
        loop {
            let mut length = match self.mode {
                Mode::Bytes => return self.read_some(out),
                Mode::Ended => return Ok(0),
                _ => self.read_some(&mut out[..raw_room])?,
            };
            if let Mode::Unknown = self.mode {
                if length == 1 {
                    length += self.read_some(&mut out[1..raw_room])?;
                }
                self.mode = sniff(&out[..length]);
            }
            let Mode::Utf16(decoder) = &mut self.mode else { return Ok(length) };
            let raw = out[..length].to_vec();
            let (_, _, written, _) = decoder.decode_to_utf8(&raw, out, length == 0);
            if length == 0 {
                self.mode = Mode::Ended;
            }
            if written > 0 {
                return Ok(written);
            }
        }
    }

    fn read_some(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.source.read(out) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => return outcome.inspect(|&length| self.bytes_read += length as u64),
            }
        }
    }
}

/// UTF-16 starts with a byte-order mark or, in our formats, with an ASCII character.
fn sniff(start: &[u8]) -> Mode {
    let encoding = match start {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
        _ => return Mode::Bytes,
    };
    Mode::Utf16(Box::new(encoding.new_decoder_with_bom_removal()))
}

/// A line is UTF-8 if it can be, and otherwise Windows-1252. A byte-order mark may start any line,
/// as it does where files were joined.
pub(super) fn line_text(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
