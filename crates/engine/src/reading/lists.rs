//! Lists of lists: JSON, Python, NumPy and C.
//!
//! A JSON parser would refuse most of these, and also what a browser's console prints.

use super::word::{Row, Word};
use super::{ParseBoardError, grid};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// The rows of the nested list in `text`, if it has one.
pub(super) fn rows(text: &str) -> Result<Option<Vec<Row<'_>>>, ParseBoardError> {
    let named = ["board", "boardState"]
        .into_iter()
        .find_map(|name| field(text, name).filter(|value| value.starts_with(OPENING)));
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
        return flat(text);
    };
    let (mut items, rest) = items(list)?;
    if named.is_none()
        && (find(text.len() - rest.len()).is_some()
            || has_row(rest)
            || has_row(&text[..text.len() - list.len()]))
    {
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
    Ok(Some(items.into_iter().map(cells).collect()))
}

fn is_nested(text: &str) -> bool {
    text.strip_prefix(OPENING)
        .is_some_and(|inside| inside.trim_start().starts_with(OPENING))
}

/// Whether a line of `text` holds nothing but tiles.
fn has_row(text: &str) -> bool {
    text.lines().any(|line| {
        let words: Row = line
            .split([' ', ',', '\t'])
            .map(Word::new)
            .filter(|word| !word.is_blank())
            .collect();
        words.len() > 2
            && words
                .iter()
                .all(|word| word.tile().is_some() && !word.is_stroke())
    })
}

/// One list of all the cells, which a printer may have wrapped at any point.
fn flat(text: &str) -> Result<Option<Vec<Row<'_>>>, ParseBoardError> {
    let list = &text[text.find('[').unwrap_or(text.len())..];
    let is_board = |cells: &Row| {
        cells.len() >= 16
            && grid::square(cells.len()).is_some()
            && cells.iter().all(|word| word.number().is_some())
    };
    match items(list).map(|_| cells(list)).ok().filter(is_board) {
        Some(_) if has_row(items(list)?.1) || has_row(&text[..text.len() - list.len()]) => {
            Err(ParseBoardError::Several)
        }
        cells => Ok(cells.map(|cells| vec![cells])),
    }
}

/// The cells of a row. One that has lost its brackets is read too, so that its fault is named.
fn cells(list: &str) -> Row<'_> {
    let Ok((items, _)) = items(list) else {
        return list.split_whitespace().map(Word::new).collect();
    };
    match items[..] {
        [spaced] => spaced.split_whitespace().map(Word::new).collect(),
        _ => items.into_iter().map(Word::new).collect(),
    }
}

/// Each text after `name:`, with or without quotes around the name, and how deeply it is nested.
fn fields<'a>(text: &'a str, name: &str) -> impl Iterator<Item = (isize, &'a str)> {
    let (mut depth, mut counted) = (0, 0);
    text.match_indices(name).filter_map(move |(at, name)| {
        let count = |brackets| text[counted..at].matches(brackets).count() as isize;
        (depth, counted) = (depth + count(OPENING) - count(CLOSING), at);
        let before = text[..at].trim_end_matches(['"', '\'']).trim_end();
        let after = text[at + name.len()..].trim_start_matches(['"', '\'', ' ']);
        before
            .ends_with(['{', ','])
            .then_some((depth, after.strip_prefix(':')?.trim_start()))
    })
}

/// The outermost field `name`. A saved game may hold earlier boards, and a tile those that it was
/// merged from.
pub(super) fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    fields(text, name)
        .min_by_key(|field| field.0)
        .map(|field| field.1)
}

/// Whether the outermost field `name` occurs twice, as it does in two saved games.
pub(super) fn has_rival(text: &str, name: &str) -> bool {
    let outermost = fields(text, name).map(|field| field.0).min();
    fields(text, name)
        .filter(|field| Some(field.0) == outermost)
        .count()
        > 1
}

/// The items of the list that `text` begins with, and what follows that list. An item ends at a
/// comma or with its own closing bracket.
pub(super) fn items(text: &str) -> Result<(Vec<&str>, &str), ParseBoardError> {
    let inside = text
        .strip_prefix(OPENING)
        .ok_or(ParseBoardError::NotFound)?;
    let (mut items, mut start, mut depth, mut after_list) = (Vec::new(), 0, 0usize, false);
    for (at, character) in inside.char_indices() {
        let item = || inside[start..at].trim();
        // Between two lists there may be a comment, but anything else is a damaged row.
        let is_stray = || {
            item().contains(|c: char| !c.is_whitespace() && c != ';')
                && !item().contains(['/', '#'])
                && !item().ends_with(char::is_alphabetic)
        };
        if OPENING.contains(&character) {
            if depth == 0 {
                items.extend((after_list && is_stray()).then(item));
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
            items.extend((!after_list || is_stray()).then(item));
            (start, after_list) = (at + 1, false);
        } else if CLOSING.contains(&character) {
            items.extend(
                (if after_list {
                    is_stray()
                } else {
                    !item().is_empty()
                })
                .then(item),
            );
            return Ok((items, &inside[at + 1..]));
        }
    }
    Err(ParseBoardError::Unclosed)
}
