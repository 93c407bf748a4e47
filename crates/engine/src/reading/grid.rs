//! From rows of words to a board.

use super::ParseBoardError;
use super::word::{Row, Word};
use crate::{Board, Size, Tile};

pub(super) fn board(mut rows: Vec<Row>, size: Option<Size>) -> Result<Board, ParseBoardError> {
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
        (0.0..=Tile::STANDARD_MAX.exponent().into())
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

/// The size of a board that is written as one list. Four cells are more likely a lone row.
pub(super) fn square(cells: usize) -> Option<Size> {
    let side = cells.isqrt();
    Size::new(side, side)
        .ok()
        .filter(|_| side * side == cells && side > 2)
}

/// Cuts one list of all the cells into rows.
fn fold<'a>(cells: &[Word<'a>], size: Option<Size>) -> Result<Vec<Row<'a>>, ParseBoardError> {
    let size = size
        .filter(|size| size.rows() * size.columns() == cells.len())
        .or(square(cells.len()));
    let columns = size
        .ok_or(ParseBoardError::Shapeless(cells.len()))?
        .columns();
    Ok(cells.chunks(columns).map(<[_]>::to_vec).collect())
}
