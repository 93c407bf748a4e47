//! From rows of words to a board.

use super::ParseBoardError;
use super::word::{Row, Word, is_blank};
use crate::{Board, Size, Tile};

pub(super) fn board(rows: Vec<Row>, size: Option<Size>) -> Result<Board, ParseBoardError> {
    let mut rows = without_padding(rows, size.unwrap_or_default());
    if let [cells] = &rows[..] {
        rows = fold(cells, size)?;
    }
    let mut values = Vec::new();
    for (number, row) in (1..).zip(&rows) {
        let value = |&word: &Word| {
            word.tile()
                .map(Tile::value)
                .ok_or_else(|| refusal(word, number, &rows))
        };
        values.push(row.iter().map(value).collect::<Result<Vec<_>, _>>()?);
    }
    Ok(Board::from_rows(&values)?)
}

fn refusal(word: Word, row: usize, rows: &[Row]) -> ParseBoardError {
    let exponent = |word: &Word| {
        let number = word.number().filter(|number| number.fract() == 0.0)?;
        (0.0..=Tile::MAX.exponent().into())
            .contains(&number)
            .then_some(number as u32)
    };
    let is_letter = |word: &Word| matches!(word.text().as_bytes(), [b'a'..=b'h' | b'A'..=b'H']);
    match exponent(&word) {
        Some(number)
            if rows
                .iter()
                .flatten()
                .all(|word| exponent(word).is_some() || is_letter(word)) =>
        {
            ParseBoardError::Exponents(number)
        }
        _ => ParseBoardError::cell(row, word.text()),
    }
}

/// Cuts one list of all the cells into rows. Four cells are more likely a lone row than a board.
fn fold<'a>(cells: &[Word<'a>], size: Option<Size>) -> Result<Vec<Row<'a>>, ParseBoardError> {
    let columns = match (size, cells.len()) {
        (Some(size), count) if size.cells().len() == count => size.columns(),
        (_, 16) => 4,
        (_, 9) => 3,
        (_, count) => return Err(ParseBoardError::Shapeless(count)),
    };
    Ok(cells.chunks(columns).map(<[_]>::to_vec).collect())
}

/// Drops blank cells that come from spare separators. A blank is an empty cell wherever that fits.
fn without_padding(mut rows: Vec<Row<'_>>, size: Size) -> Vec<Row<'_>> {
    let has_shape = |rows: &[Row], height, width| {
        rows.len() == height && rows.iter().all(|row| row.len() == width)
    };
    let fits = |rows: &[Row]| {
        has_shape(rows, size.rows(), size.columns()) || has_shape(rows, 1, size.cells().len())
    };
    if fits(&rows) || has_shape(&rows, rows.len(), rows.len()) {
        return rows;
    }

    // Where the writer has a sign for an empty cell, or needs none, a blank is no cell.
    let written = rows
        .iter()
        .map(|row| Row::from_iter(row.iter().copied().filter(|word| !word.is_blank())));
    let written: Vec<Row> = written.filter(|row| !row.is_empty()).collect();
    let has_sign = written
        .iter()
        .flatten()
        .any(|word| word.tile() == Some(Tile::EMPTY));
    let is_square = has_shape(&written, written.len(), written.len()) || has_shape(&written, 1, 9);
    if fits(&written) || has_sign && is_square {
        return written;
    }

    if rows.len() > size.rows() {
        if written.len() == size.rows() {
            rows.retain(|row| !is_blank(row));
        }
        // A spreadsheet's spare rows lie below its data.
        while rows.len() > size.rows() && rows.pop_if(|row| is_blank(row)).is_some() {}
        let spare = rows
            .iter()
            .take(rows.len().saturating_sub(size.rows()))
            .take_while(|row| is_blank(row));
        rows.drain(..spare.count());
    }
    let width = if rows.len() == 1 {
        size.cells().len()
    } else {
        size.columns()
    };
    let is_indented = rows
        .iter()
        .all(|row| row.len() > width && row[0].is_blank());
    for row in &mut rows {
        while !is_indented && row.len() > width && row.last().is_some_and(|word| word.is_blank()) {
            row.pop();
        }
    }
    if is_indented
        && rows
            .iter()
            .any(|row| row.last().is_some_and(|word| !word.is_blank()))
    {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    rows
}
