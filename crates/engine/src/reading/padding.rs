//! Telling spare separators from empty cells.

use std::ops::Range;

use super::ParseBoardError;
use super::word::{Row, is_blank};
use crate::{Size, Tile};

/// The rows of `text` without the blank cells that come from spare separators.
pub(super) fn trim<'a>(
    rows: Vec<Row<'a>>,
    size: Option<Size>,
    text: &str,
) -> Result<Vec<Row<'a>>, ParseBoardError> {
    if let Some(size) = size {
        return Ok(without_padding(rows, size));
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let (used_rows, used_columns) = used(&rows);
    // Tall cells may be drawn with a blank line between each two of their four rows.
    let written: Vec<usize> = used_rows
        .clone()
        .filter(|&row| !is_blank(&rows[row]))
        .collect();
    let is_tall = matches!(written[..], [a, b, c, d] if width == 4 && b - a > 1 && c - b == b - a && d - c == b - a);
    // Rules between the rows, and bars or brackets round them, show where each cell is.
    let is_ruled = text
        .lines()
        .filter(|line| line.contains("==") || line.contains("--"))
        .count()
        + 1
        >= rows.len();
    let is_closed = text
        .lines()
        .any(|line| line.trim_start().starts_with(['|', '[']));
    let is_large = used_rows.len().max(used_columns.len()) > 4 && !is_tall
        || is_closed && (width > 4 || is_ruled);

    let is_even = rows.iter().all(|row| row.len() == width);
    let rows = match Size::new(rows.len(), width) {
        Ok(_) if is_even && rows.len() == width => rows,
        Ok(size)
            if is_even
                && is_large
                && size.rows() > 4
                && written.len() < rows.len()
                && !is_ruled =>
        {
            return Err(ParseBoardError::BlankEdge(size));
        }
        Ok(_) if is_even && is_large => rows,
        _ => without_padding(rows, Size::STANDARD.into()),
    };
    let has_sign = rows
        .iter()
        .flatten()
        .any(|word| !word.is_blank() && word.tile() == Some(Tile::EMPTY));
    if is_closed || text.contains(['|', '[']) && !has_sign {
        Ok(rows)
    } else {
        with_clear_edges(rows)
    }
}

/// Drops blank cells down to `size`. A blank is an empty cell wherever that fits.
fn without_padding(mut rows: Vec<Row<'_>>, size: Size) -> Vec<Row<'_>> {
    let cells = size.rows() * size.columns();
    let has_shape = |rows: &[Row], height, width| {
        rows.len() == height && rows.iter().all(|row| row.len() == width)
    };
    let fits =
        |rows: &[Row]| has_shape(rows, size.rows(), size.columns()) || has_shape(rows, 1, cells);
    if fits(&rows)
        || rows.len() == 1
            && rows[0].len() > cells + 1
            && super::grid::square(rows[0].len()).is_some()
    {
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
        cells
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
fn with_clear_edges(rows: Vec<Row<'_>>) -> Result<Vec<Row<'_>>, ParseBoardError> {
    let width = rows.first().map_or(0, Vec::len);
    let size = Size::new(rows.len(), width).ok();
    let Some(size) = size.filter(|_| rows.iter().all(|row| row.len() == width)) else {
        return Ok(rows);
    };
    let (used_rows, used_columns) = used(&rows);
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
    match (size == Size::STANDARD.into(), has_signs) {
        (true, false) => Ok(rows),
        (false, true) => Ok(inner),
        _ => Err(ParseBoardError::BlankEdge(size)),
    }
}

/// From the first to the last row in which something is written, and the same for columns.
fn used(rows: &[Row]) -> (Range<usize>, Range<usize>) {
    let cells = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, word)| (y, x, word)));
    let (ys, xs): (Vec<usize>, Vec<usize>) = cells
        .filter(|(.., word)| !word.is_blank())
        .map(|(y, x, _)| (y, x))
        .unzip();
    let span = |all: Vec<usize>| {
        all.iter()
            .min()
            .zip(all.iter().max())
            .map_or(0..0, |(&first, &last)| first..last + 1)
    };
    (span(ys), span(xs))
}
