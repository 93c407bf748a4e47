//! Rows and columns that look like states, but only sum or describe the others.

use super::names::is_total;
use crate::format::draft::Draft;
use crate::format::rounding::{Entry, Fit, approximate, fit};
use crate::format::{FormatError, Result, Warning};
use crate::number::quote;

/// Drops the last state if its name or its numbers show that it is a margin, such as the `All` of
/// pandas. A state that makes every row sum to 1 stays, whatever it is called.
pub(super) fn drop_totals(draft: &mut Draft) {
    let last = draft.reading.states - 1;
    let name = draft.names.last().map(|name| quote(name));
    let is_named_so = last > 0 && name.as_deref().is_some_and(is_total);
    let holds_sums = |entries: &[Entry]| {
        let part = |is_last: bool| {
            entries
                .iter()
                .filter(|entry| (entry.0 == last) == is_last)
                .map(|entry| approximate(&entry.1))
                .sum::<f64>()
        };
        (part(true) - part(false)).abs() <= 0.02 * part(true)
    };
    let rows = || draft.rows.values().map(|row| &row.entries);
    let has_row = draft.rows.contains_key(&(last, 0));
    let has_column = rows().flatten().any(|entry| entry.0 == last);
    let sums_rows = !has_column || rows().all(|row| holds_sums(row));
    let is_sum = last > 1
        && sums_rows
        && (!has_row || draft.columns().iter().all(|column| holds_sums(column)))
        && (has_column || has_row && draft.fit() == Fit::Far);
    if !(is_named_so || is_sum) || draft.fit() >= Fit::Near {
        return;
    }
    let doubt = match (&name, is_named_so, sums_rows) {
        (None, ..) => Some(
            "the last row and column hold the sums of the others, but are read as a state"
                .to_owned(),
        ),
        (Some(name), false, _) => Some(format!(
            "`{name}` holds the sums of the others, so it is not read as a state"
        )),
        (Some(name), true, false) => Some(format!(
            "`{name}` is read as a total, though it is not the sum of the others"
        )),
        _ => None,
    };
    draft.reading.warnings.extend(doubt.map(Warning::Meaning));
    if let Some(name) = name {
        draft
            .reading
            .skipped_parts
            .push(format!("the margin `{name}`"));
        draft.reading.states = last;
        draft.names.pop();
        draft.rows.remove(&(last, 0));
        draft
            .rows
            .values_mut()
            .for_each(|row| row.entries.retain(|entry| entry.0 != last));
    }
}

/// A column without a row is a state that is never left, unless the rows are whole without it.
pub(super) fn check_rowless(draft: &Draft, header: usize) -> Result {
    let has_row = |state: usize| draft.rows.contains_key(&(state, 0));
    let Some(state) = (0..draft.reading.states).find(|&state| !has_row(state)) else {
        return Ok(());
    };
    let without = |entries: &[Entry]| {
        fit(&entries
            .iter()
            .filter(|entry| has_row(entry.0))
            .cloned()
            .collect::<Vec<_>>())
    };
    if draft.rows.values().map(|row| without(&row.entries)).min() > Some(draft.fit()) {
        let name = quote(&draft.names[state]);
        return Err(FormatError::at(
            header,
            format!(
                "no row is called `{name}`, as a column is, and the rows are whole without that column"
            ),
        ));
    }
    Ok(())
}
