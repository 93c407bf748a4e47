//! `.vrs`, the format of 2048verse: a header such as `4x4-1_`, then three characters a record.

use std::fmt::{self, Write};

use super::record::Record;
use super::{Replay, ReplayError};
use crate::Size;

/// `None` if the text has no header.
pub(super) fn read(text: &str) -> Option<Result<Replay, ReplayError>> {
    let marks = text.match_indices('_');
    let mut headers = marks.filter_map(|(at, _)| Some((header(&text[..at])?, at)));
    let ((rows, columns, mode), at) = headers.next()?;
    if headers.next().is_some() {
        return Some(Err(ReplayError::Several));
    }
    let size = Size::new(rows, columns).map_err(ReplayError::from);
    Some(size.and_then(|size| records(size, mode, &text[at + 1..])))
}

fn records(size: Size, mode: &str, body: &str) -> Result<Replay, ReplayError> {
    let body = body.trim_end_matches(|c: char| c.is_whitespace() || "\"'`".contains(c));
    let mut characters = body.chars().filter(|c| !c.is_whitespace()).peekable();
    let mut tile = || Record::read(&mut characters).map_err(ReplayError::Opening);
    let mut replay = Replay::open(size, mode, [tile()?, tile()?])?;
    while characters.peek().is_some() {
        replay.add(Record::read(&mut characters).map_err(|fault| replay.refuse(fault))?)?;
    }
    Ok(replay)
}

/// The rows, columns and mode, if `text` ends with them.
fn header(text: &str) -> Option<(usize, usize, &str)> {
    let (text, mode) = split_end(text, |&c| c.is_ascii_alphanumeric() || c == '.');
    let (text, columns) = split_end(text.strip_suffix('-')?, char::is_ascii_digit);
    let (_, rows) = split_end(text.strip_suffix(['x', 'X'])?, char::is_ascii_digit);
    Some((rows.parse().ok()?, columns.parse().ok()?, mode))
}

fn split_end(text: &str, belongs: fn(&char) -> bool) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c| belongs(&c)).len())
}

pub(super) fn write(
    replay: &Replay,
    opening: &[Record; 2],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    write!(f, "{}-{}_", replay.board.size(), replay.mode)?;
    let records = opening.iter().chain(&replay.records);
    records
        .flat_map(|record| record.characters())
        .try_for_each(|c| f.write_char(c))
}
