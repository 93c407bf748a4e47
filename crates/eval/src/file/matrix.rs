//! A user's own weight matrix, as typed or saved from a spreadsheet.

use super::error::WeightsFileError;
use crate::{Formation, MatrixWeights};

/// Reads four rows of four cell weights. Comments, and titles above the rows, are passed over.
pub(super) fn parse(text: &str) -> Result<MatrixWeights, WeightsFileError> {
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
    let (mut rows, mut written) = (Vec::new(), Vec::new());
    for (number, line) in lines() {
        let cells: Vec<_> = line
            .split(|c| separates(line, c))
            .map(|cell| cell.trim_matches(','))
            .filter(|cell| !cell.is_empty())
            .collect();
        let value = |cell: &&str| cell.replace(',', ".").replace('−', "-").parse::<f64>().ok();
        let values: Vec<_> = cells.iter().filter_map(value).collect();
        let cause = match (
            cells.iter().find(|cell| value(cell).is_none()),
            values.len(),
        ) {
            (None, 0) => continue,
            (Some(_), ..=2) if rows.is_empty() => continue,
            (Some(cell), _) => format!("`{cell}` is no number"),
            (None, count) => match <[f64; 4]>::try_from(values) {
                Ok(row) => {
                    rows.push(row);
                    written.extend(cells.iter().map(|&cell| (number, cell)));
                    continue;
                }
                Err(_) => format!("a row of a matrix has 4 numbers, not {count}"),
            },
        };
        return Err(WeightsFileError::Row {
            line: number,
            cause,
        });
    }
    check_marks(&written, text.contains(';'))?;
    let count = rows.len();
    let priorities: [_; 4] = rows.try_into().map_err(|_| WeightsFileError::Rows(count))?;
    Ok(MatrixWeights::new([Formation::new("custom", priorities)]))
}

/// Refuses a number such as `1,024`, unless another one shows that its mark is a decimal one.
///
/// Each cell comes with the number of its line. `1.024` is in doubt too if the file has semicolons or
/// decimal commas, since where those are the custom a point groups thousands.
fn check_marks(cells: &[(usize, &str)], has_semicolons: bool) -> Result<(), WeightsFileError> {
    let with = |mark: char| cells.iter().filter(move |(_, cell)| cell.contains(mark));
    let may_be_grouped = |cell: &str| {
        let parts = cell.trim_start_matches(['-', '−']).split_once([',', '.']);
        parts.is_some_and(|(head, tail)| {
            (1..=3).contains(&head.len()) && !head.starts_with('0') && tail.len() == 3
        })
    };
    let point_is_in_doubt = has_semicolons || with(',').next().is_some();
    for mark in [','].into_iter().chain(point_is_in_doubt.then_some('.')) {
        if let Some((number, cell)) = with(mark).next()
            && with(mark).all(|(_, cell)| may_be_grouped(cell))
        {
            let whole = cell.replace(mark, "");
            let cause =
                format!("`{cell}` may be a whole number or a decimal: write {whole} or {cell}0");
            return Err(WeightsFileError::Row {
                line: *number,
                cause,
            });
        }
    }
    Ok(())
}
