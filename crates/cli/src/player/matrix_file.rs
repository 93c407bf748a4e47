//! A user's own weight matrix, as typed or saved from a spreadsheet.

use oddsmith::eval::{Formation, MatrixWeights};

use crate::error::{Error, Result};

/// Reads four rows of four cell weights. Comments, and titles above the rows, are passed over.
pub(super) fn parse(text: &str) -> Result<MatrixWeights> {
    let lines = || {
        (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim_start().starts_with('#'))
    };
    // Beside a semicolon or a tab, a comma is a decimal mark.
    let separates = |line: &str, c: char| match c {
        ',' => !line.trim().contains([';', '\t']),
        _ => c.is_whitespace() || "[];|\"".contains(c),
    };
    let mut rows = Vec::new();
    for (number, line) in lines() {
        let cells: Vec<_> = line
            .split(|c| separates(line, c))
            .map(|cell| cell.trim_matches(','))
            .filter(|cell| !cell.is_empty())
            .collect();
        let value = |cell: &&str| cell.replace(',', ".").replace('−', "-").parse::<f64>().ok();
        let values: Vec<_> = cells.iter().filter_map(value).collect();
        let fault = match (
            cells.iter().find(|cell| value(cell).is_none()),
            values.len(),
        ) {
            (None, 0) => continue,
            (Some(_), ..=2) if rows.is_empty() => continue,
            (Some(cell), _) => format!("`{cell}` is no number"),
            (None, count) => match <[f64; 4]>::try_from(values) {
                Ok(row) => {
                    rows.push(row);
                    continue;
                }
                Err(_) => format!("a row of a matrix has 4 numbers, not {count}"),
            },
        };
        return Err(Error::input(fault).at(format_args!("line {number}")));
    }
    let count = rows.len();
    let priorities: [_; 4] = rows.try_into().map_err(|_| {
        Error::input(format!(
            "expected weights in TOML or a matrix of 4 rows, but found {count} rows of numbers"
        ))
    })?;
    Ok(MatrixWeights::new([Formation::new("custom", priorities)]))
}
