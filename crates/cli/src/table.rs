//! Aligned tables for people.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use crate::output;

/// Columns are right-aligned, apart from the first and those named in [`Table::left`].
#[derive(Debug)]
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
    left: Vec<usize>,
}

impl Table {
    pub(crate) fn new(header: impl IntoIterator<Item: Display>) -> Self {
        let mut table = Self {
            rows: Vec::new(),
            left: vec![0],
        };
        table.row(header);
        table
    }

    /// Aligns one more column, counted from 0, to the left.
    pub(crate) fn left(mut self, column: usize) -> Self {
        self.left.push(column);
        self
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item: Display>) {
        self.rows
            .push(cells.into_iter().map(output::printable).collect());
    }

    fn widths(&self) -> Vec<usize> {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut widths = vec![0; columns];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        widths
    }
}

/// Has no final newline.
impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.widths();
        for (index, row) in self.rows.iter().enumerate() {
            let mut line = String::from(if index == 0 { "" } else { "\n" });
            for (column, cell) in row.iter().enumerate() {
                // Format widths stop at 65,535, and an exact fraction can be longer.
                let padding = " ".repeat(widths[column] - cell.width());
                if self.left.contains(&column) {
                    line.extend([cell, &padding, "  "]);
                } else {
                    line.extend([&padding, cell, "  "]);
                }
            }
            f.write_str(line.trim_end_matches(' '))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_cannot_move_the_cursor_or_start_a_row() {
        let table = Table::new(["a\u{1b}[2J\nb\u{9b}"]);
        assert_eq!(table.to_string(), r"a\u{1b}[2J\nb\u{9b}");
    }

    #[test]
    fn columns_align_by_drawn_width() {
        let mut table = Table::new(["name", "n", "note"]).left(2);
        table.row(["café", "100", "a"]);
        table.row(["森", "7"]);
        assert_eq!(
            table.to_string(),
            "name    n  note\ncafé  100  a\n森      7"
        );
    }
}
