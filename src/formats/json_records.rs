//! Splits a stream into JSON values: one on each line, or each spread over several.

use std::io::Read;

use super::ReadError;
use super::lines::Lines;

/// The longest record, in bytes. The trace of a hard 25×25 takes a few megabytes.
const MAX_RECORD: usize = 64 << 20;

/// Yields each record's first line and text, which need not be valid JSON. An error is the last item.
pub(crate) struct JsonRecords<R> {
    lines: Lines<R>,
    has_failed: bool,
}

impl<R: Read> JsonRecords<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { lines: Lines::with_limit(source, MAX_RECORD), has_failed: false }
    }

    /// A record ends where its brackets close. One that was cut short ends before the next line
    /// that starts with a brace, so that it takes no other with it.
    fn read(&mut self) -> Result<Option<(usize, String)>, ReadError> {
        let Some(first) = self.lines.next_text()? else { return Ok(None) };
        let (mut depth, mut text) = (net_depth(&first.text), first.text);
        while depth > 0
            && let Some(line) = self.lines.peek_text()?
            && !(line.indent == 0 && line.text.starts_with('{'))
        {
            self.lines.next_text()?;
            depth += net_depth(&line.text);
            text = text + "\n" + &line.text;
            if text.len() > MAX_RECORD {
                let cause =
                    format!("the record is longer than the limit of {} MiB", MAX_RECORD >> 20);
                return Err(ReadError::at(first.number, 1, cause));
            }
        }
        Ok(Some((first.number, text)))
    }
}

impl<R: Read> Iterator for JsonRecords<R> {
    type Item = Result<(usize, String), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = (!self.has_failed).then(|| self.read().transpose())??;
        self.has_failed = record.is_err();
        Some(record)
    }
}

/// The brackets that a line opens, less those that it closes. No string goes on past its line.
fn net_depth(line: &str) -> isize {
    let (mut depth, mut in_string, mut bytes) = (0, false, line.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            b'{' | b'[' if !in_string => depth += 1,
            b'}' | b']' if !in_string => depth -= 1,
            _ => {}
        }
    }
    depth
}
