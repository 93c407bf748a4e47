//! Lists of lists: JSON, Python, NumPy, C, and the saved state of the original browser game.
//!
//! A JSON parser would refuse most of these, and also what a browser's console prints.

use super::ParseBoardError;
use super::word::{Row, Word};
use crate::BoardError;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// The rows of the nested list in `text`, if it has one.
pub(super) fn rows(text: &str) -> Result<Option<Vec<Row<'_>>>, ParseBoardError> {
    if let Some(columns) = field(text, "grid").and_then(|grid| field(grid, "cells")) {
        return saved_game(columns).map(Some);
    }
    let named = field(text, "board").filter(|value| value.starts_with(OPENING));
    // The parentheses of `array([[...]], dtype=int64)` are no level of the list.
    let is_call =
        |at: usize| text[at..].starts_with('(') && text[..at].ends_with(char::is_alphanumeric);
    let is_start = |&(at, _): &(usize, &str)| is_nested(&text[at..]) && !is_call(at);
    let find = |from: usize| {
        text.match_indices(OPENING)
            .filter(|&(at, _)| at >= from)
            .find(is_start)
    };
    let Some(list) = named.or(find(0).map(|(at, _)| &text[at..])) else {
        return Ok(flat(text));
    };
    let (mut items, rest) = items(list)?;
    if named.is_none() && find(text.len() - rest.len()).is_some() {
        return Err(ParseBoardError::Several);
    }
    match items[..] {
        [only] if is_nested(only) => items = self::items(only)?.0,
        [first, ..] if is_nested(first) => return Err(ParseBoardError::Several),
        _ => {}
    }
    if !items.iter().any(|item| item.starts_with(OPENING)) {
        return Ok(Some(vec![items.into_iter().map(Word::new).collect()]));
    }
    items
        .into_iter()
        .map(cells)
        .collect::<Result<_, _>>()
        .map(Some)
}

fn is_nested(text: &str) -> bool {
    text.strip_prefix(OPENING)
        .is_some_and(|inside| inside.trim_start().starts_with(OPENING))
}

/// One list of 16 cells, which a printer may have wrapped at any point.
fn flat(text: &str) -> Option<Vec<Row<'_>>> {
    let cells = cells(&text[text.find('[')?..]).ok()?;
    (cells.len() == 16 && cells.iter().all(|word| word.number().is_some())).then(|| vec![cells])
}

fn cells(list: &str) -> Result<Row<'_>, ParseBoardError> {
    let (items, _) = items(list)?;
    Ok(match items[..] {
        [spaced] => spaced.split_whitespace().map(Word::new).collect(),
        _ => items.into_iter().map(Word::new).collect(),
    })
}

/// `cells[x][y]`: the columns come first.
fn saved_game(columns: &str) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let mut rows: Vec<Row> = Vec::new();
    let columns = items(columns)?.0;
    for column in &columns {
        for (y, entry) in items(column)?.0.into_iter().enumerate() {
            // `previousPosition` and `mergedFrom`, where present, come after the tile's own value.
            let value = field(entry, "value").and_then(|rest| rest.split([',', '}']).next());
            rows.resize(rows.len().max(y + 1), Row::new());
            rows[y].push(Word::new(value.unwrap_or(entry)));
        }
    }
    match rows.iter().position(|row| row.len() != columns.len()) {
        Some(short) => Err(BoardError::Ragged {
            row: short + 1,
            found: rows[short].len(),
            expected: columns.len(),
        }
        .into()),
        None => Ok(rows),
    }
}

/// The text after `name:`, with or without quotes round the name.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.match_indices(name).find_map(|(at, _)| {
        let before = text[..at].trim_end_matches(['"', '\'']).trim_end();
        let after = text[at + name.len()..].trim_start_matches(['"', '\'', ' ']);
        before
            .ends_with(['{', ','])
            .then_some(after.strip_prefix(':')?.trim_start())
    })
}

/// The items of the list that `text` begins with, and what follows that list. An item ends at a
/// comma or with its own closing bracket.
fn items(text: &str) -> Result<(Vec<&str>, &str), ParseBoardError> {
    let inside = text
        .strip_prefix(OPENING)
        .ok_or(ParseBoardError::NotFound)?;
    let (mut items, mut start, mut depth, mut after_list) = (Vec::new(), 0, 0usize, false);
    for (at, character) in inside.char_indices() {
        let item = || inside[start..at].trim();
        if OPENING.contains(&character) {
            if depth == 0 {
                start = at;
            }
            depth += 1;
        } else if depth > 0 {
            depth -= usize::from(CLOSING.contains(&character));
            if depth == 0 {
                items.push(&inside[start..=at]);
                (start, after_list) = (at + 1, true);
            }
        } else if character == ',' {
            items.extend((!after_list).then(item));
            (start, after_list) = (at + 1, false);
        } else if CLOSING.contains(&character) {
            items.extend((!after_list && !item().is_empty()).then(item));
            return Ok((items, &inside[at + 1..]));
        }
    }
    Err(ParseBoardError::Unclosed)
}
