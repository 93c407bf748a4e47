//! Matrices as spreadsheets, scripts and people write them.

mod body;
mod clues;
mod grid;
mod header;
mod layout;
mod write;

use num_traits::Zero;

use self::layout::Layout;
use super::checker::{Checker, Entry};
use super::{Dynamics, FormatError, Model, ReadOptions};
use crate::budget::check_total;
use crate::number::quote;
use crate::{Chain, Distribution};

pub(super) fn read(text: &str, options: ReadOptions) -> Result<Model, FormatError> {
    let lines = grid::split(text)?;
    let layout = Layout::find(&lines)?;
    let mut rows = entries(&layout)?;
    if options.transpose {
        rows = transposed(rows);
    }
    let mut checker = Checker::new(options.repair);
    for (state, row) in rows.iter().enumerate() {
        let name = layout
            .names
            .get(state)
            .map_or(state.to_string(), |name| quote(name));
        let place = || match options.transpose {
            true => format!("column {name}"),
            false => format!("row {name} (line {})", layout.rows[state].number),
        };
        checker.push(state, row, &place)?;
    }
    let (rows, repairs) = checker.finish().map_err(|mut error| {
        if let FormatError::NotStochastic {
            columns_sum_to_one, ..
        } = &mut error
        {
            let is_distribution = |column: Vec<Entry>| Distribution::new(column).is_ok();
            *columns_sum_to_one =
                !options.transpose && transposed(rows).into_iter().all(is_distribution);
        }
        error
    })?;
    let model = Model::new(Dynamics::Chain(Chain::numbered(rows)), layout.names);
    Ok(Model { repairs, ..model })
}

/// The entries of each row that are not zero.
fn entries(layout: &Layout) -> Result<Vec<Vec<Entry>>, FormatError> {
    let mut bits = 0;
    let mut rows = Vec::new();
    for line in &layout.rows {
        let mut row = Vec::new();
        for (state, &column) in layout.columns.iter().enumerate() {
            let value = line.value(column)?;
            if !value.is_zero() {
                bits += value.numer().bits().max(value.denom().bits());
                check_total(bits)?;
                row.push((state, value));
            }
        }
        rows.push(row);
    }
    Ok(rows)
}

fn transposed(rows: Vec<Vec<Entry>>) -> Vec<Vec<Entry>> {
    let mut columns = vec![Vec::new(); rows.len()];
    for (index, row) in rows.into_iter().enumerate() {
        row.into_iter()
            .for_each(|(column, value)| columns[column].push((index, value)));
    }
    columns
}
