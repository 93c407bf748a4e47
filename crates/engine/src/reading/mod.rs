//! Reading a board in the forms that people write, paste and save.
//!
//! Each form has a reader of its own: `saved`, `lists`, `rows` and `packed`. The first three yield
//! rows of words, which `padding` frees of spare separators and `grid` turns into tiles.

mod cleaning;
mod error;

mod grid;
mod line;
mod lists;
pub(crate) mod packed;
mod padding;
mod reader;
mod rows;
mod saved;
mod word;

use std::str::FromStr;

pub use self::error::ParseBoardError;
pub use self::reader::{BoardForm, BoardReader, BoardReading};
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
        Ok(*BoardReader::default().with_size(size).read(text)?.board())
    }
}

/// Reads the packed notation, rows of face values in almost any layout, or the saved state of a
/// browser game; a [`BoardReader`] also tells how. Numbers are always face values, never exponents.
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
        Ok(*BoardReader::default().read(text)?.board())
    }
}
