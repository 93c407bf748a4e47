//! Matches the names above the columns with those of the rows.

use std::collections::{HashMap, HashSet};

use super::body::is_total;
use super::clues::end;
use super::grid::Line;
use crate::format::FormatError;
use crate::number::{looks_like_number, quote};

/// The column of each of the `names`, or `None` if the line does not list states.
pub(super) fn match_header(
    header: &Line,
    names: &[String],
    rows: &[&Line],
    margin: usize,
) -> Result<Option<Vec<usize>>, FormatError> {
    // R and aligned text leave out the corner, which moves every name one cell to the left.
    let widest = rows.iter().map(|row| row.width()).max().unwrap_or(0);
    let cornerless = header.width() < widest || end(header) < margin + 1 + names.len();
    let shift = usize::from(
        cornerless && !header.cell(margin).is_empty() && header.filled().count() <= names.len(),
    );
    let titles: Vec<(usize, &str)> = header
        .filled()
        .map(|c| (c + shift, header.cell(c)))
        .filter(|t| t.0 > margin)
        .collect();

    let by = |key: fn(&str) -> String| {
        let columns: HashMap<String, usize> =
            titles.iter().map(|&(c, title)| (key(title), c)).collect();
        names
            .iter()
            .map(|name| columns.get(&key(name)).copied())
            .collect::<Vec<_>>()
    };
    let exact = by(str::to_owned);
    let found = if exact.iter().all(Option::is_some) {
        exact
    } else {
        by(loose)
    };
    let columns: Vec<usize> = found.iter().flatten().copied().collect();
    if columns.is_empty() || 2 * columns.len() < names.len() && titles.len() != names.len() {
        return Ok(None);
    }
    if let Some(missing) = found.iter().position(Option::is_none) {
        let problem = format!(
            "no column is called `{}`, as a row is",
            quote(&names[missing])
        );
        return Err(FormatError::at(header.number, problem));
    }
    let used: HashSet<usize> = columns.iter().copied().collect();
    for row in rows {
        let unused = row
            .filled()
            .filter(|column| *column > margin && !used.contains(column));
        for column in unused.filter(|&column| looks_like_number(row.cell(column))) {
            match header.cell(column - shift) {
                title if is_total(title) => {}
                "" => {
                    return Err(FormatError::at(
                        row.number,
                        format!("the number in column {} is under no name", column + 1),
                    ));
                }
                title => {
                    return Err(FormatError::at(
                        header.number,
                        format!("no row is called `{}`, as a column is", quote(title)),
                    ));
                }
            }
        }
    }
    if used.len() < names.len() {
        return Err(FormatError::at(
            header.number,
            "two states have the same name",
        ));
    }
    Ok(Some(columns))
}

/// A name without its letter case, its spacing, or the `from` or `to` before it.
pub(super) fn loose(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> = name
        .split(|c: char| c.is_whitespace() || "_-".contains(c))
        .collect();
    match words[..] {
        ["from" | "to", _, ..] => words[1..].concat(),
        _ => words.concat(),
    }
}
