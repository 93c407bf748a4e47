//! Telling spare separators from empty cells.

use std::ops::Range;

use super::ParseBoardError;
use super::word::{Row, is_blank};
use crate::{Size, Tile};

/// Drops blank cells that come from spare separators. A blank is an empty cell wherever that fits.
pub(super) fn without_padding(mut rows: Vec<Row<'_>>, size: Size) -> Vec<Row<'_>> {
    let has_shape = |rows: &[Row], height, width| {
        rows.len() == height && rows.iter().all(|row| row.len() == width)
    };
    let fits = |rows: &[Row]| {
        has_shape(rows, size.rows(), size.columns()) || has_shape(rows, 1, size.cells().len())
    };
    // A small size was asked for, but 4x4 may only be the default.
    if fits(&rows) || size == Size::STANDARD && has_shape(&rows, rows.len(), rows.len()) {
        return rows;
    }

    // Where the writer has a sign for an empty cell, or needs none, a blank is no cell.
    let written = rows
        .iter()
        .map(|row| Row::from_iter(row.iter().copied().filter(|word| !word.is_blank())));
    let written: Vec<Row> = written.filter(|row| !row.is_empty()).collect();
    let has_sign = written
        .iter()
        .flatten()
        .any(|word| word.tile() == Some(Tile::EMPTY));
    let is_square = has_shape(&written, written.len(), written.len()) || has_shape(&written, 1, 9);
    if fits(&written) || has_sign && is_square {
        return written;
    }

    if rows.len() > size.rows() {
        if written.len() == size.rows() {
            rows.retain(|row| !is_blank(row));
        }
        // A spreadsheet's spare rows lie below its data.
        while rows.len() > size.rows() && rows.pop_if(|row| is_blank(row)).is_some() {}
        let spare = rows
            .iter()
            .take(rows.len().saturating_sub(size.rows()))
            .take_while(|row| is_blank(row));
        rows.drain(..spare.count());
    }
    let width = if rows.len() == 1 {
        size.cells().len()
    } else {
        size.columns()
    };
    let is_indented = rows
        .iter()
        .all(|row| row.len() > width && row[0].is_blank());
    for row in &mut rows {
        while !is_indented && row.len() > width && row.last().is_some_and(|word| word.is_blank()) {
            row.pop();
        }
    }
    if is_indented
        && rows
            .iter()
            .any(|row| row.last().is_some_and(|word| !word.is_blank()))
    {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    rows
}

/// For a text without a frame or a given size, in which a blank edge may be spare or empty.
///
/// It is spare where the writer has a sign for an empty cell, and empty where that makes a 4x4 board.
/// Anything else would be a guess.
pub(super) fn with_clear_edges(rows: Vec<Row<'_>>) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let rows = without_padding(rows, Size::STANDARD);
    let width = rows.first().map_or(0, Vec::len);
    let size = Size::new(rows.len(), width).ok();
    let Some(size) = size.filter(|_| rows.iter().all(|row| row.len() == width)) else {
        return Ok(rows);
    };
    let used_rows = span(size.rows(), |row| !is_blank(&rows[row]));
    let used_columns = span(width, |column| {
        rows.iter().any(|row| !row[column].is_blank())
    });
    let is_spare = |used: &Range<usize>, all: usize| used.len() < all && all > 2;
    if !is_spare(&used_rows, size.rows()) && !is_spare(&used_columns, width) {
        return Ok(rows);
    }
    let inner = rows[used_rows]
        .iter()
        .map(|row| row[used_columns.clone()].to_vec());
    let inner: Vec<Row> = inner.collect();
    let words = || inner.iter().flatten();
    let has_signs = Size::new(inner.len(), used_columns.len()).is_ok()
        && words().all(|word| !word.is_blank())
        && words().any(|word| word.tile() == Some(Tile::EMPTY));
    match (size == Size::STANDARD, has_signs) {
        (true, false) => Ok(rows),
        (false, true) => Ok(inner),
        _ => Err(ParseBoardError::BlankEdge(size)),
    }
}

/// From the first to the last of `0..count` that is used.
fn span(count: usize, is_used: impl Fn(usize) -> bool) -> Range<usize> {
    let end = (0..count)
        .rfind(|&place| is_used(place))
        .map_or(0, |last| last + 1);
    (0..end).find(|&place| is_used(place)).unwrap_or(0)..end
}
