//! The older replay text of 2048verse and 2048league: `replay_`, a size unless that is 4x4, and then
//! one character a record.
//!
//! A digit is 32 × direction + 16 for a 4 + 4 × column + row. It holds no time.

use super::record::{CLOCKWISE, Record, spawn};
use super::{Replay, ReplayError, ReplayFault};
use crate::Size;

/// The digits from 95 on. Those below are ASCII from the space on, so a space is never padding.
const HIGH_DIGITS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";

/// `None` if no line begins as such a replay does.
pub(super) fn read(text: &str) -> Option<Result<Replay, ReplayError>> {
    let mut lines = text
        .split(['\n', '\r'])
        .filter(|line| !line.is_empty() && line.trim() != "```");
    let (quote, size, first) = lines.find_map(header)?;
    let body: String = [first].into_iter().chain(lines).collect();
    let quoted = quote.and_then(|quote| body.trim_end().strip_suffix(quote));
    Some(records(size, quoted.unwrap_or(&body)))
}

/// The quote that the line opens with, the size, and what follows.
fn header(line: &str) -> Option<(Option<char>, Size, &str)> {
    let line = line.trim_start();
    let quote = line.chars().next().filter(|&c| "\"'`".contains(c));
    let (word, rest) = line[usize::from(quote.is_some())..].split_at_checked(6)?;
    word.eq_ignore_ascii_case("replay").then_some(())?;
    // The mark stands before the size or after it.
    let unmarked = |text| str::strip_prefix(text, ['_', ':']);
    let sized = ["2x4", "3x3", "3x4"].into_iter().find_map(|size| {
        let before = || unmarked(rest)?.strip_prefix(size);
        size.parse()
            .ok()
            .zip(rest.strip_prefix(size).and_then(unmarked).or_else(before))
    });
    let (size, body) = sized.or_else(|| Some((Size::STANDARD, unmarked(rest)?)))?;
    Some((quote, size, body))
}

fn records(size: Size, body: &str) -> Result<Replay, ReplayError> {
    let mut characters = body.chars();
    let mut tile = || match characters.next().ok_or(ReplayFault::Cut)? {
        // An opening tile has no direction, so any other text is no replay of this kind.
        character @ (' '..='?' | '\u{A0}') => record(character),
        character => Err(ReplayFault::Character(character)),
    };
    let opening = [
        tile().map_err(ReplayError::Opening)?,
        tile().map_err(ReplayError::Opening)?,
    ];
    let mut replay = Replay::new(size, opening.map(|record| record.spawn))?;
    for character in characters {
        replay.add(record(character).map_err(|fault| replay.refuse(fault))?)?;
    }
    Ok(replay)
}

fn record(character: char) -> Result<Record, ReplayFault> {
    let digit = match character {
        ' '..='~' => character as usize - 32,
        // A web page keeps its spaces by making them no-break ones.
        '\u{A0}' => 0,
        _ => {
            95 + HIGH_DIGITS
                .chars()
                .position(|digit| digit == character)
                .ok_or(ReplayFault::Character(character))?
        }
    };
    Ok(Record::new(
        CLOCKWISE[digit >> 5],
        spawn(digit & 3, digit >> 2 & 3, digit & 16 != 0)?,
        None,
    ))
}
