//! Tells states from the rows and columns that only sum or describe them.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::{State, Table};
use crate::format::hints::{is_among, words};
use crate::format::sheet::line::{Line, is_total, value};
use crate::format::{FormatError, Result, printable, quote};

/// Words in the title of a column that describes the rows, and is not a state.
const QUANTITIES: &str =
    "n count counts number num obs observations size sample total sum all weight id year";

impl<'a> Table<'a> {
    /// The numbers of a row in the columns of the states.
    fn values(&self, row: &'a Line) -> impl Iterator<Item = f64> + Clone {
        let columns = self.states.iter().filter_map(|state| state.column);
        columns.map(|column| value(row.cell(column)).unwrap_or(0.0))
    }

    fn rows(&self) -> impl Iterator<Item = &'a Line> + Clone {
        self.states.iter().filter_map(|state| state.row)
    }

    /// Whether every row sums to 1, or every row to 100, when some `columns` are left out.
    fn is_whole(&self, columns: &[usize]) -> bool {
        let sum = |row: &'a Line| {
            self.values(row).sum::<f64>()
                - columns
                    .iter()
                    .filter_map(|&column| value(row.cell(column)))
                    .sum::<f64>()
        };
        [1.0, 100.0].iter().any(|whole| {
            self.rows()
                .all(|row| (sum(row) / whole - 1.0).abs() < 0.021)
        })
    }

    /// Drops a row and a column that really hold the sums of the others.
    pub(super) fn drop_margins(&mut self) -> Result {
        let is_near = |sum: f64, total: f64| {
            let is_count = sum.fract() == 0.0 && total.fract() == 0.0 && total != 100.0;
            (sum - total).abs() <= if is_count { 0.0 } else { 0.021 * total }
        };
        let at = |row: &Line, column| value(row.cell(column)).unwrap_or(0.0);
        // The row and the column of totals may have different names, and so be two entries.
        for _ in 0..2 {
            let is_total_column = |state: &State| is_total(state.name) && state.column.is_some();
            let index = self
                .states
                .iter()
                .rposition(is_total_column)
                .unwrap_or(self.states.len() - 1);
            let State { name, row, column } = self.states[index];
            let others = || {
                self.rows()
                    .filter(move |other| row.is_none_or(|row| !std::ptr::eq(row, *other)))
            };
            let columns = || {
                self.states
                    .iter()
                    .filter_map(|state| state.column)
                    .filter(|&other| Some(other) != column)
            };
            let sums_rows = |column| {
                others().all(|row| {
                    is_near(
                        self.values(row).sum::<f64>() - at(row, column),
                        at(row, column),
                    )
                })
            };
            let sums_columns = |row| {
                columns().all(|column| {
                    is_near(
                        others().map(|other| at(other, column)).sum(),
                        at(row, column),
                    )
                })
            };
            // Below rows of probabilities, pandas and Excel put the overall distribution.
            let is_overall = |row| {
                is_total(name)
                    && others()
                        .chain([row])
                        .all(|row| is_near(columns().map(|column| at(row, column)).sum(), 1.0))
            };
            let is_margin = self.states.len() > if is_total(name) { 1 } else { 2 }
                && !(column.is_some() && self.is_whole(&[]))
                && column.is_none_or(sums_rows)
                && row.is_none_or(|row| sums_columns(row) || is_overall(row));
            if !is_margin {
                let is_half = is_total(name)
                    && !self.is_whole(&[])
                    && column.is_some_and(sums_rows)
                    && self.states.len() > 2;
                return match row.filter(|_| is_half) {
                    Some(row) => Err(row.refuse(
                        "does not hold the sums of the other rows, though its column does",
                    )),
                    None => Ok(()),
                };
            } else if name.is_empty() {
                let problem = "the last row and column hold the sums of the others; delete them, or name the states in a header";
                return Err(FormatError::Ambiguous(problem.to_owned()));
            }
            self.spare.extend(column);
            self.states.remove(index);
            self.draft
                .reading
                .skipped_parts
                .push(format!("the margin `{}`", quote(name)));
        }
        Ok(())
    }

    /// Every row needs a column. A column without a row is a state that is never left, unless it
    /// describes the rows, as a sample size does.
    pub(super) fn check_pairs(&mut self) -> Result {
        let line = self
            .layout
            .header
            .as_ref()
            .unwrap_or(&self.layout.rows[0])
            .number;
        let mut seen = HashSet::new();
        for state in self
            .states
            .iter()
            .filter(|_| self.draft.reading.naming.is_some())
        {
            let line = state.row.map_or(line, |row| row.number);
            if state.name.is_empty() {
                return Err(FormatError::at(line, "this row has no name, but others do"));
            } else if !seen.insert(printable(state.name).nfc().collect::<String>()) {
                return Err(FormatError::at(
                    line,
                    format!("two states are called `{}`", quote(state.name)),
                ));
            }
        }
        let list = |test: fn(&&State) -> bool| {
            let names = self.states.iter().filter(test).take(10);
            Vec::from_iter(names.map(|state| format!("`{}`", quote(state.name)))).join(", ")
        };
        let (lone_rows, lone_columns) = (
            list(|state| state.column.is_none()),
            list(|state| state.row.is_none()),
        );
        let rowless = || self.states.iter().filter(|state| state.row.is_none());
        let describes_rows = |state: &State| {
            let column = state.column.unwrap_or_default();
            let is_largest =
                |row| 2.0 * value(Line::cell(row, column)).unwrap_or(0.0) >= self.values(row).sum();
            words(state.name)
                .iter()
                .any(|word| is_among(word, QUANTITIES))
                || self.is_whole(&[column])
                || self.rows().all(is_largest)
        };
        let problem = match (lone_rows.is_empty(), lone_columns.is_empty()) {
            (true, true) => return Ok(()),
            (false, true) => format!(
                "no column is called {lone_rows}, as a row is; add the column, or delete the row"
            ),
            (false, false) => format!(
                "no column is called {lone_rows}, and no row is called {lone_columns}; give each state one name"
            ),
            _ if self.draft.has_paired_names
                && (self.is_whole(&[]) || !rowless().take(10).any(describes_rows)) =>
            {
                self.states.sort_by_key(|state| state.column);
                return Ok(());
            }
            _ => format!(
                "no row is called {lone_columns}, as a column is; add the row, or delete the column"
            ),
        };
        Err(FormatError::at(line, problem))
    }
}
