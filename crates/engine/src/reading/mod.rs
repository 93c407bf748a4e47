//! Reading a board in the forms that people write, paste and save.

mod cleaning;
mod error;
mod grid;
mod line;
mod lists;
mod packed;
mod padding;
mod table;
mod word;

use std::str::FromStr;

pub use self::error::ParseBoardError;
use self::line::Line;
use crate::{Board, Size};

impl Board {
    /// The longest text that is read as a board, in bytes.
    pub const MAX_TEXT: usize = 1 << 16;

    /// Reads a board in any form that [`str::parse`] takes, when its size is known. That also
    /// allows the forms that do not show their shape, such as six values in a row.
    ///
    /// ```
    /// use oddsmith_engine::Board;
    ///
    /// let board = Board::from_text("2, 4, 8, 0, 0, 1k", "2x3".parse()?)?;
    /// assert_eq!(board.rows(), [[2, 4, 8], [0, 0, 1024]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no board, or one of another size.
    pub fn from_text(text: &str, size: Size) -> Result<Self, ParseBoardError> {
        let board = read(text, Some(size))?;
        if board.size() == size {
            Ok(board)
        } else {
            Err(ParseBoardError::OtherSize {
                expected: size,
                found: board.size(),
            })
        }
    }
}

/// Reads the packed notation, rows of face values in almost any layout, or the saved state of the
/// original browser game. Numbers are always face values, never exponents.
///
/// ```
/// use oddsmith_engine::Board;
///
/// let board = Board::from_rows(&[[0, 2, 4], [0, 0, 0], [2048, 16, 8]])?;
/// for text in [
///     "012000b43",
///     ". 2 4 / . . . / 2k 16 8",
///     "[[null, 2, 4], [0, 0, 0], [2048, 16, 8]]",
///     "My board\n;2;4\n;;\n2048;16;8\n",
///     "|      |  2 | 4 |\n|      |    |   |\n| 2048 | 16 | 8 |",
/// ] {
///     assert_eq!(text.parse(), Ok(board));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        read(text, None)
    }
}

fn read(text: &str, size: Option<Size>) -> Result<Board, ParseBoardError> {
    if text.len() > Board::MAX_TEXT {
        return Err(ParseBoardError::TooLong);
    }
    if let Ok(board) = Board::from_packed(text, size.unwrap_or_default()) {
        return Ok(board);
    }
    let text = cleaning::clean(text);
    if let Some(rows) = lists::rows(&text)? {
        return grid::board(rows, size);
    }
    let lines: Vec<Line> = text.lines().flat_map(line::read).collect();
    let mut rows = table::rows(&lines, size);
    if size.is_none() && !text.contains(['|', '[']) {
        rows = rows.and_then(padding::with_clear_edges);
    }
    let by_values = rows.and_then(|rows| grid::board(rows, size));
    by_values.or_else(|error| packed::find(&text, size, error))
}
