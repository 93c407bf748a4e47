//! Writes a chain as a CSV matrix.

use crate::chain::check_dense;
use crate::format::{Dynamics, FormatError, Model};
use crate::integer::quotient;

/// A spreadsheet takes a cell that begins with one of these for a formula.
pub(super) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

impl Model {
    /// The matrix in exact fractions, with the states' names in the first row and column if it has any.
    ///
    /// A name that a spreadsheet would take for a formula gets an apostrophe, which reading removes.
    /// Labels and rewards are left out.
    ///
    /// # Errors
    ///
    /// If the model is a decision process, or the matrix is too large.
    pub fn to_csv(&self) -> Result<String, FormatError> {
        let Dynamics::Chain(chain) = &self.dynamics else {
            return Err(FormatError::NotAChain);
        };
        check_dense(self.len(), self.len())?;
        let names: Vec<String> = (0..self.names.len())
            .map(|state| as_text(&self.name(state)))
            .collect();
        let mut csv = String::new();
        if !names.is_empty() {
            csv += &format!(",{}\n", names.join(","));
        }
        for (state, row) in chain.rows.iter().enumerate() {
            let entry = |j| {
                row.weight(j)
                    .map_or("0".to_owned(), |w| quotient(w, row.total).to_string())
            };
            let cells = names
                .get(state)
                .cloned()
                .into_iter()
                .chain((0..self.len()).map(entry));
            csv += &cells.collect::<Vec<_>>().join(",");
            csv.push('\n');
        }
        Ok(csv)
    }
}

fn as_text(name: &str) -> String {
    let name = name.trim();
    let guard = if name.starts_with(FORMULA_STARTS) {
        "'"
    } else {
        ""
    };
    // Where cells end at semicolons, one inside a name would start a new cell, quoted or not.
    let name = FORMULA_STARTS.iter().fold(name.to_owned(), |name, start| {
        name.replace(&format!(";{start}"), &format!("; {start}"))
    });
    if name.contains([',', ';', '|', '"', ' ']) {
        return format!("\"{guard}{}\"", name.replace('"', "\"\""));
    }
    format!("{guard}{name}")
}
