//! The Matrix Market exchange format, which SciPy, R, MATLAB and Julia write.
//!
//! ```text
//! %%MatrixMarket matrix coordinate real general
//! 2 2 3        rows, columns, entries
//! 1 1 0.5      row and column, both from 1, and the value
//! ```
//!
//! An `array` has only the values, column by column. A `symmetric` file has only the lower triangle.

use super::draft::Draft;
use super::hints::{Orientation, mentions_rates};
use super::{Form, FormatError, Result, content};
use crate::Error;
use crate::format::quote;
use crate::limits::MAX_STATES;

pub(super) fn recognises(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches('%').get(..12);
    start.is_some_and(|start| start.eq_ignore_ascii_case("MatrixMarket"))
}

pub(super) fn read(text: &str) -> Result<Draft> {
    let banner = text
        .trim_start()
        .lines()
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let words: Vec<&str> = banner.split_whitespace().collect();
    let [
        _,
        "matrix",
        layout @ ("coordinate" | "array"),
        field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
        symmetry @ ("general" | "symmetric"),
    ] = words[..]
    else {
        let problem = format!(
            "`{}` announces no general or symmetric matrix of real numbers",
            quote(&banner)
        );
        return Err(FormatError::at(1, problem));
    };
    let (is_array, is_symmetric) = (layout == "array", symmetry == "symmetric");
    let mut lines = content(text, "%");
    let (mut last, sizes) = lines.next().ok_or(FormatError::NoModel)?;
    let sizes: Option<Vec<usize>> = sizes
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect();
    let (size, columns, count) = match (sizes.as_deref(), is_array) {
        (Some(&[rows, columns]), true) => (rows, columns, None),
        (Some(&[rows, columns, count]), false) => (rows, columns, Some(count as u64)),
        _ => return Err(FormatError::at(last, "expected the size of the matrix")),
    };
    if size != columns {
        return Err(FormatError::NotSquare {
            rows: size,
            columns,
        });
    }
    let n = size as u64;
    Error::check("states", n, MAX_STATES as u64)?;
    let declared = count.unwrap_or(if is_symmetric { n * (n + 1) / 2 } else { n * n });

    let mut places = (0..size)
        .flat_map(|to| (if is_symmetric { to } else { 0 }..size).map(move |from| (from, to)));
    let index = |word: &str| {
        word.parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|&index| index < size)
    };
    let (mut draft, mut found) = (Draft::new(Form::MatrixMarket, size), 0);
    for (number, line) in lines {
        let entry = match (
            &line.split_whitespace().take(4).collect::<Vec<_>>()[..],
            field,
        ) {
            (&[value], _) if is_array => places.next().zip(Some(value)),
            _ if is_array => None,
            (&[from, to], "pattern") => index(from).zip(index(to)).zip(Some("1")),
            (&[from, to, value], _) => index(from).zip(index(to)).zip(Some(value)),
            _ => None,
        };
        let Some(((from, to), value)) = entry.filter(|((from, to), _)| !is_symmetric || to <= from)
        else {
            let problem = format!(
                "`{}` is no entry of a {symmetry} {size}x{size} {layout} matrix, which counts from 1",
                quote(line)
            );
            return Err(FormatError::at(number, problem));
        };
        draft.add((from, 0), to, value, number, None)?;
        if is_symmetric && from != to {
            draft.add((to, 0), from, value, number, None)?;
        }
        (last, found) = (number, found + 1);
    }
    FormatError::check_count(last, "entries", declared, found)?;
    draft.check_size()?;
    draft.names = (1..=size).map(|number| number.to_string()).collect();
    draft.reading.naming = Some("their numbers from 1");
    for comment in text
        .lines()
        .take_while(|line| line.starts_with('%'))
        .take(100)
    {
        draft.orientation = draft.orientation.max(Orientation::of_note(comment));
        draft.may_hold_rates |= mentions_rates(comment);
    }
    Ok(draft)
}
