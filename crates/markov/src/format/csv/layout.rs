//! Tells the names of states from the numbers, and gives each state its row and column.

use std::collections::{HashMap, HashSet};

use super::body::{Body, is_total};
use super::clues::{
    end, is_numbered_column, is_numbered_header, lists_rows, sums_to_one, sums_to_one_after,
};
use super::grid::Line;
use super::header::{loose, match_header};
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
        let margin = margin(&rows);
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
        let margin = margin(&rows);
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

/// The first column that any row fills.
fn margin(rows: &[&Line]) -> usize {
    rows.iter()
        .filter_map(|row| row.filled().next())
        .min()
        .unwrap_or(0)
}
