//! Tells the names of states from the numbers, and gives each state its row and column.

use std::collections::{HashMap, HashSet};

use super::body::{Body, is_total};
use super::grid::Line;
use crate::Distribution;
use crate::format::{FormatError, printable};
use crate::number::{looks_like_number, quote};

type Result<T> = std::result::Result<T, FormatError>;

pub(super) struct Layout<'a> {
    /// One for each state, or none.
    pub(super) names: Vec<String>,
    pub(super) rows: Vec<&'a Line>,
    pub(super) columns: Vec<usize>,
}

impl<'a> Layout<'a> {
    pub(super) fn find(lines: &'a [Line]) -> Result<Self> {
        let Body {
            mut headers,
            mut rows,
        } = Body::find(lines)?;
        let margin = rows
            .iter()
            .filter_map(|row| row.filled().next())
            .min()
            .unwrap_or(0);
        // Numbers can be names too, but not where they make sense as chances.
        let plain = rows.iter().all(|row| sums_to_one(row));
        if !plain && rows.len() > 1 {
            let (first, rest) = (rows[0], &rows[1..]);
            if lists_rows(first, rest, margin) || is_numbered_header(first, rest) {
                headers = vec![rows.remove(0)];
            }
        }
        let worded = 2 * rows.iter().filter(|row| row.starts_with_name).count() >= rows.len();
        let listed = headers
            .iter()
            .any(|header| lists_rows(header, &rows, margin));
        let mut layout = if worded || !plain && (listed || is_numbered_column(&rows, margin)) {
            Self::with_row_names(rows, &headers, margin)?
        } else if let Some(layout) = headers
            .first()
            .and_then(|h| Self::with_names_last(&rows, h))
        {
            layout
        } else {
            Self::without_row_names(rows, &headers)?
        };
        layout
            .names
            .iter_mut()
            .for_each(|name| *name = printable(name));
        layout.check_names()?;
        Ok(layout)
    }

    fn with_row_names(mut rows: Vec<&'a Line>, headers: &[&Line], margin: usize) -> Result<Self> {
        let is_state = |name: &str| {
            headers
                .iter()
                .any(|h| h.filled().any(|c| h.cell(c) == name))
        };
        let last = rows[rows.len() - 1].cell(margin);
        if rows.len() > 1
            && is_total(last)
            && !(is_state(last) && sums_to_one_after(rows[rows.len() - 1], margin))
        {
            rows.pop();
        }
        let names: Vec<String> = rows.iter().map(|row| row.cell(margin).to_owned()).collect();
        for header in headers {
            if let Some(columns) = match_header(header, &names, &rows, margin)? {
                return Ok(Self {
                    names,
                    rows,
                    columns,
                });
            }
        }
        let columns = square(&rows, margin + 1)?;
        Ok(Self {
            names,
            rows,
            columns,
        })
    }

    fn with_names_last(rows: &[&'a Line], header: &Line) -> Option<Self> {
        let last = end(rows[0]) - 1;
        let titles: HashMap<String, usize> =
            (0..last).map(|c| (loose(header.cell(c)), c)).collect();
        let names: Vec<String> = rows.iter().map(|row| row.cell(last).to_owned()).collect();
        let column = |name: &String| {
            titles
                .get(&loose(name))
                .filter(|_| !looks_like_number(name))
        };
        let columns: Vec<usize> = names
            .iter()
            .map(|name| column(name).copied())
            .collect::<Option<_>>()?;
        let rows = rows.to_vec();
        (titles.len() == rows.len()).then_some(Self {
            names,
            rows,
            columns,
        })
    }

    fn without_row_names(rows: Vec<&'a Line>, headers: &[&Line]) -> Result<Self> {
        let names_at = |header: &&Line| {
            let mut columns: Vec<usize> = header.filled().collect();
            columns.pop_if(|last| {
                is_total(header.cell(*last)) && header.filled().count() > rows.len()
            });
            let covered =
                |row: &&Line| row.filled().next() >= Some(columns[0]) && end(row) <= end(header);
            let fits = columns.len() == rows.len() && rows.iter().all(covered);
            let name = |&column: &usize| header.cell(column).trim_start_matches("# ").to_owned();
            fits.then(|| (columns.iter().map(name).collect(), columns))
        };
        if let Some((names, columns)) = headers.iter().find_map(names_at) {
            return Ok(Self {
                names,
                rows,
                columns,
            });
        }
        // Empty columns at the left are zeros, unless the matrix is square without them.
        let margin = rows
            .iter()
            .filter_map(|row| row.filled().next())
            .min()
            .unwrap_or(0);
        let spare = rows
            .iter()
            .map(|row| end(row))
            .max()
            .unwrap_or(0)
            .saturating_sub(rows.len());
        let columns = square(&rows, if spare == margin { margin } else { 0 })?;
        Ok(Self {
            names: Vec::new(),
            rows,
            columns,
        })
    }

    fn check_names(&self) -> Result<()> {
        let mut seen = HashSet::new();
        for (name, row) in self.names.iter().zip(&self.rows) {
            if name.is_empty() {
                return Err(FormatError::at(
                    row.number,
                    "this row has no name, but others do",
                ));
            }
            if !seen.insert(name) {
                return Err(FormatError::at(
                    row.number,
                    format!("two states are called `{}`", quote(name)),
                ));
            }
        }
        Ok(())
    }
}

/// The column of each of the `names`, or `None` if the line does not list states.
fn match_header(
    header: &Line,
    names: &[String],
    rows: &[&Line],
    margin: usize,
) -> Result<Option<Vec<usize>>> {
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
fn loose(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> = name
        .split(|c: char| c.is_whitespace() || "_-".contains(c))
        .collect();
    match words[..] {
        ["from" | "to", _, ..] => words[1..].concat(),
        _ => words.concat(),
    }
}

/// As many columns from `first` as there are rows, if the rows fill just those.
fn square(rows: &[&Line], first: usize) -> Result<Vec<usize>> {
    let last = first + rows.len();
    let fits = |row: &&&Line| row.width() >= last && end(row) <= last;
    let Some(odd) = rows.iter().find(|row| !fits(row)) else {
        return Ok((first..last).collect());
    };
    let columns = if odd.width() < last {
        odd.width()
    } else {
        end(odd)
    }
    .saturating_sub(first);
    if rows.iter().all(|row| row.width() == odd.width()) {
        return Err(FormatError::NotSquare {
            rows: rows.len(),
            columns,
        });
    }
    let problem = format!(
        "this row has {columns} entries, but a square matrix of {0} rows needs {0}",
        rows.len()
    );
    Err(FormatError::at(odd.number, problem))
}

/// The column after the last that is filled.
fn end(line: &Line) -> usize {
    line.filled().next_back().map_or(0, |last| last + 1)
}

fn sums_to_one(row: &Line) -> bool {
    is_distribution(row, row.filled())
}

fn sums_to_one_after(row: &Line, margin: usize) -> bool {
    is_distribution(row, row.filled().filter(|&column| column > margin))
}

fn is_distribution(row: &Line, columns: impl Iterator<Item = usize>) -> bool {
    let filled = columns.filter(|&column| row.cell(column) != "0");
    let entries: Result<Vec<_>> = filled
        .map(|column| Ok((column, row.value(column)?)))
        .collect();
    entries.is_ok_and(|entries| Distribution::new(entries).is_ok())
}

/// Whether `header` holds the first cell of every row, whatever these look like, after a corner or none.
fn lists_rows(header: &Line, rows: &[&Line], margin: usize) -> bool {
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

fn is_numbered_header(header: &Line, rows: &[&Line]) -> bool {
    let titles = || header.filled().skip(usize::from(header.starts_with_name));
    titles().count() == rows.len()
        && is_numbering(titles().map(|column| header.cell(column)))
        && !rows.iter().all(|row| row.starts_with_name)
        && !sums_to_one(header)
}

fn is_numbered_column(rows: &[&Line], margin: usize) -> bool {
    let room = rows.iter().all(|row| row.width() > margin + rows.len());
    let is_only_column = rows.iter().all(|row| end(row) <= margin + 1);
    rows.len() > 1
        && room
        && !is_only_column
        && is_numbering(rows.iter().map(|row| row.cell(margin)))
}
