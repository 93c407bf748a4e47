//! The games that browsers save, whose tiles are objects such as `{"value": 2}`.
//!
//! | Game | Field | Order |
//! |---|---|---|
//! | The original | `grid.cells` | Columns first |
//! | 2048verse | `boardState` | Rows first |
//! | play2048 | `board` | Rows first |

use super::ParseBoardError;
use super::lists::{field, items};
use super::word::{Row, Word};
use crate::BoardError;

/// The rows of the saved game in `text`, if it is one.
pub(super) fn rows(text: &str) -> Result<Option<Vec<Row<'_>>>, ParseBoardError> {
    let columns = field(text, "grid").and_then(|grid| field(grid, "cells"));
    let has_tiles = |list: &&str| {
        list.starts_with('[')
            && items(list)
                .is_ok_and(|(lines, _)| lines.iter().any(|line| field(line, "value").is_some()))
    };
    let rows = || {
        ["boardState", "board"]
            .into_iter()
            .find_map(|name| field(text, name).filter(has_tiles))
    };
    let Some(list) = columns.or_else(rows) else {
        return Ok(None);
    };
    let lines = items(list)?.0.into_iter().map(|line| Ok(items(line)?.0));
    let lines: Vec<Vec<&str>> = lines.collect::<Result<_, ParseBoardError>>()?;
    let expected = lines.first().map_or(0, Vec::len);
    if let Some((line, row)) = lines
        .iter()
        .zip(1..)
        .find(|(line, _)| line.len() != expected)
    {
        return Err(BoardError::Ragged {
            row,
            found: line.len(),
            expected,
        }
        .into());
    }

    // Where tiles say where they are, that outranks the usual order.
    let misplaced = |columns_first: bool| {
        let cells = (0..)
            .zip(&lines)
            .flat_map(|(a, line)| (0..).zip(line).map(move |(b, tile)| (a, b, tile)));
        cells
            .filter(|&(a, b, tile)| {
                position(tile).is_some_and(|at| at != if columns_first { (a, b) } else { (b, a) })
            })
            .count()
    };
    let usual = columns.is_some();
    let columns_first = usual != (misplaced(usual) > 0 && misplaced(!usual) == 0);
    let word = |tile| Word::new(scalar(tile, "value").unwrap_or(tile));
    Ok(Some(match columns_first {
        true => (0..expected)
            .map(|y| lines.iter().map(|column| word(column[y])).collect())
            .collect(),
        false => lines
            .iter()
            .map(|row| row.iter().map(|tile| word(tile)).collect())
            .collect(),
    }))
}

/// The column and the row.
fn position(tile: &str) -> Option<(usize, usize)> {
    let position = field(tile, "position")?;
    let [x, y] = ["x", "y"].map(|name| scalar(position, name)?.trim().parse().ok());
    x.zip(y)
}

fn scalar<'a>(object: &'a str, name: &str) -> Option<&'a str> {
    field(object, name)?.split([',', '}']).next()
}
