//! Boards given as text.

use oddsmith::engine::{Board, Size};

use crate::error::{Error, Result};

/// Reads packed notation, or rows of face values. `size` is what `--size` asked for.
pub(crate) fn parse(text: &str, size: Option<Size>) -> Result<Board> {
    let text = text.trim();
    if text.chars().all(char::is_alphanumeric) {
        return Board::from_packed(text, size.unwrap_or_default()).map_err(Error::input);
    }
    let value = |cell: &str| match cell {
        "." => Ok(0),
        _ => cell
            .parse()
            .map_err(|_| Error::input(format!("`{cell}` is no tile"))),
    };
    let mut rows = Vec::new();
    for row in text.split(['/', '\n', ']']) {
        let cells = row
            .split([' ', '\t', ',', '['])
            .filter(|cell| !cell.is_empty());
        rows.push(cells.map(value).collect::<Result<Vec<u32>>>()?);
    }
    rows.retain(|row| !row.is_empty());
    let board = Board::from_rows(&rows).map_err(Error::input)?;
    match size {
        Some(size) if size != board.size() => Err(Error::input(format!(
            "the board is {}, but --size is {size}",
            board.size()
        ))),
        _ => Ok(board),
    }
}
