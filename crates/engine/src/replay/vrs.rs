//! The text and the bytes of a `.vrs` file.

use std::fmt::{self, Write};
use std::str::FromStr;

use oddsmith_base::text;

use super::record::Record;
use super::{Replay, ReplayError};
use crate::Size;

impl Replay {
    /// Reads a file in Latin-1, as the site saves it, or in UTF-8 or UTF-16.
    ///
    /// # Errors
    ///
    /// If it is no replay, is cut short, or holds an impossible move, whose number the error gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        text::decode_latin(bytes).parse()
    }

    /// The contents of a `.vrs` file, in Latin-1.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_string().chars().map(|c| c as u8).collect()
    }
}

/// Skips a title before the header, and the quotes, code fence and line breaks of a pasted replay.
impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self, ReplayError> {
        // No digit is a zero byte, and UTF-16 without its mark is Latin-1 with zero bytes between.
        let text = text.replace('\0', "");
        let (rows, columns, mode, body) = text
            .match_indices('_')
            .find_map(|(at, _)| {
                header(&text[..at])
                    .map(|(rows, columns, mode)| (rows, columns, mode, &text[at + 1..]))
            })
            .ok_or(ReplayError::Header)?;
        let size = Size::new(rows, columns)?;
        let is_ignored = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}');
        let body = body.trim_end_matches(|c| is_ignored(c) || "\"'`\u{1A}".contains(c));
        let mut characters = body.chars().filter(|&c| !is_ignored(c)).peekable();
        let mut tile = || Record::read(&mut characters).map_err(ReplayError::Opening);
        let mut replay = Self::open(size, mode, [tile()?, tile()?])?;
        while characters.peek().is_some() {
            let record = Record::read(&mut characters).map_err(|fault| replay.refuse(fault))?;
            replay.add(record)?;
        }
        Ok(replay)
    }
}

/// The rows, columns and mode, if `text` ends with them.
fn header(text: &str) -> Option<(usize, usize, &str)> {
    let (text, mode) = split_end(text, char::is_ascii_alphanumeric);
    let (text, columns) = split_end(text.strip_suffix('-')?, char::is_ascii_digit);
    let (_, rows) = split_end(text.strip_suffix(['x', 'X'])?, char::is_ascii_digit);
    Some((rows.parse().ok()?, columns.parse().ok()?, mode))
}

fn split_end(text: &str, belongs: fn(&char) -> bool) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c| belongs(&c)).len())
}

/// The text to paste. A file holds [`Replay::to_bytes`].
impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}_", self.board.size(), self.mode)?;
        let records = self.opening.iter().chain(&self.records);
        records
            .flat_map(|record| record.characters())
            .try_for_each(|c| f.write_char(c))
    }
}
