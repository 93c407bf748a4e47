//! From rows of words to a board.

use super::ParseBoardError;
use super::padding::without_padding;
use super::word::{Row, Word};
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
