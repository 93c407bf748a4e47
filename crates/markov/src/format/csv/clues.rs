//! What a line's cells suggest about its part in a matrix.

use std::collections::HashSet;

use super::body::is_total;
use super::grid::Line;
use crate::Distribution;
use crate::format::FormatError;
use crate::number::looks_like_number;

/// The column after the last that is filled.
pub(super) fn end(line: &Line) -> usize {
    line.filled().next_back().map_or(0, |last| last + 1)
}

pub(super) fn sums_to_one(row: &Line) -> bool {
    is_distribution(row, row.filled())
}

pub(super) fn sums_to_one_after(row: &Line, margin: usize) -> bool {
    is_distribution(row, row.filled().filter(|&column| column > margin))
}

fn is_distribution(row: &Line, columns: impl Iterator<Item = usize>) -> bool {
    let filled = columns.filter(|&column| row.cell(column) != "0");
    let entries: Result<Vec<_>, FormatError> = filled
        .map(|column| Ok((column, row.value(column)?)))
        .collect();
    entries.is_ok_and(|entries| Distribution::new(entries).is_ok())
}

/// Whether `header` holds the first cell of every row, whatever these look like, after a corner or none.
pub(super) fn lists_rows(header: &Line, rows: &[&Line], margin: usize) -> bool {
    let has_corner = header.width() >= rows[0].width();
    let columns = header
        .filled()
        .filter(|&column| column > margin || !has_corner);
    let titles: HashSet<&str> = columns
        .map(|c| header.cell(c))
        .filter(|title| !is_total(title))
        .collect();
    let labels: HashSet<&str> = rows.iter().map(|row| row.cell(margin)).collect();
    let corner_is_chance = has_corner && looks_like_number(header.cell(margin));
    !corner_is_chance && labels.len() == rows.len() && labels == titles
}

/// Whether the cells are all different whole numbers.
fn is_numbering<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    cells.all(|cell| cell.parse().is_ok_and(|number: i64| seen.insert(number)))
}

pub(super) fn is_numbered_header(header: &Line, rows: &[&Line]) -> bool {
    let titles = || header.filled().skip(usize::from(header.starts_with_name));
    titles().count() == rows.len()
        && is_numbering(titles().map(|column| header.cell(column)))
        && !rows.iter().all(|row| row.starts_with_name)
        && !sums_to_one(header)
}

pub(super) fn is_numbered_column(rows: &[&Line], margin: usize) -> bool {
    let room = rows.iter().all(|row| row.width() > margin + rows.len());
    let is_only_column = rows.iter().all(|row| end(row) <= margin + 1);
    rows.len() > 1
        && room
        && !is_only_column
        && is_numbering(rows.iter().map(|row| row.cell(margin)))
}
