//! Reading JSON lines, of which the last may be torn.

use std::io::{BufRead, Read};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{FileError, VERSION};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// A header `H` says what run the records `R` after it belong to.
pub(crate) enum Entry<H, R> {
    Header(H),
    Record(R),
}

#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

/// Yields a header first, and skips a last line that a kill cut short.
pub(crate) struct Reader<S> {
    source: S,
    format: &'static str,
    line: u64,
    has_header: bool,
    /// The length of the lines read so far, without one that was cut short.
    pub(super) whole_bytes: u64,
    pub(super) lacks_newline: bool,
}

impl<S: BufRead> Reader<S> {
    pub(crate) fn new(source: S, format: &'static str) -> Self {
        Self {
            source,
            format,
            line: 0,
            has_header: false,
            whole_bytes: 0,
            lacks_newline: false,
        }
    }

    pub(crate) fn next<H: DeserializeOwned, R: DeserializeOwned>(
        &mut self,
    ) -> Result<Option<Entry<H, R>>, FileError> {
        loop {
            let mut bytes = Vec::new();
            let mut source = (&mut self.source).take(MAX_LINE_BYTES);
            let length = source
                .read_until(b'\n', &mut bytes)
                .map_err(FileError::Read)? as u64;
            if length == 0 {
                return Ok(None);
            }
            self.line += 1;
            let lacks_newline = !bytes.ends_with(b"\n");
            if lacks_newline && length == MAX_LINE_BYTES {
                return Err(self.corrupt("longer than the limit of 1 MiB"));
            }
            let text = trimmed(&bytes);
            // Another program's file must never be mistaken for a torn header, and truncated.
            let is_ours = self.has_header || begins_as(self.format, text);
            let entry = match serde_json::from_slice(text) {
                _ if text.is_empty() => None,
                Ok(label) => Some(self.entry(label, text)?),
                Err(error) if error.is_eof() && lacks_newline && is_ours => {
                    return Ok(None);
                }
                Err(error) => return Err(self.unreadable(&error)),
            };
            self.whole_bytes += length;
            self.lacks_newline = lacks_newline;
            if entry.is_some() {
                return Ok(entry);
            }
        }
    }

    /// An error about the line just read.
    pub(crate) fn corrupt(&self, cause: impl ToString) -> FileError {
        if self.has_header {
            FileError::Corrupt {
                line: self.line,
                cause: cause.to_string(),
            }
        } else {
            FileError::Format(self.format)
        }
    }

    fn entry<H: DeserializeOwned, R: DeserializeOwned>(
        &mut self,
        label: Label,
        text: &[u8],
    ) -> Result<Entry<H, R>, FileError> {
        let entry = match (label.format, label.version) {
            (None, _) if self.has_header => serde_json::from_slice(text).map(Entry::Record),
            (Some(format), Some(version)) if format == self.format => {
                if !(1..=VERSION).contains(&version) {
                    return Err(FileError::Version(version));
                }
                self.has_header = true;
                serde_json::from_slice(text).map(Entry::Header)
            }
            _ => return Err(self.corrupt("the header of another format")),
        };
        entry.map_err(|error| self.unreadable(&error))
    }

    fn unreadable(&self, error: &serde_json::Error) -> FileError {
        // The parser sees one line at a time, so its own line number would mislead.
        self.corrupt(error.to_string().replace(" at line 1 column", " at column"))
    }
}

/// Whether `text` starts like a header of `format`, as far as it goes and apart from spacing.
pub(crate) fn begins_as(format: &str, text: &[u8]) -> bool {
    let opening = format!(r#"{{"format":"{format}""#);
    let text = trimmed(text)
        .iter()
        .filter(|byte| !byte.is_ascii_whitespace());
    (opening.bytes().zip(text)).all(|(ours, &theirs)| ours == theirs)
}

fn trimmed(line: &[u8]) -> &[u8] {
    let without_mark = line.strip_prefix("\u{FEFF}".as_bytes());
    without_mark.unwrap_or(line).trim_ascii()
}
