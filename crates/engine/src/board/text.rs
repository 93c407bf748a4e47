//! Boards as text: the drawing and the packed notation.

use std::fmt;

use crate::{Board, Tile};

impl Board {
    /// Reads the [packed notation](Self::packed), in either letter case.
    ///
    /// ```
    /// use oddsmith_engine::{Board, Size};
    ///
    /// let board = Board::from_packed("123b", Size::new(2, 2)?)?;
    /// assert_eq!(board.rows(), [[2, 4], [8, 2048]]);
    /// assert_eq!(board.packed(), "123b");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `text` has exactly one exponent for each cell of `size`.
    #[cfg(feature = "text")]
    pub fn from_packed(text: &str, size: crate::Size) -> Result<Self, crate::ParseBoardError> {
        crate::reading::packed::plain(text, Some(size))
    }

    /// The packed notation: one character for each cell, row by row. The character is the tile's
    /// exponent, from `0` to `9` and then from `a`, so 2048 is `b` and 131072 is `h`.
    pub fn packed(&self) -> String {
        let digit = |tile: Tile| char::from_digit(tile.exponent().into(), 36);
        self.tiles().filter_map(digit).collect()
    }
}

/// Draws the board as right-aligned columns, with `.` for an empty cell and no final newline.
///
/// ```
/// let board = oddsmith_engine::Board::from_rows(&[[0, 2], [1024, 16]])?;
/// assert_eq!(board.to_string(), "   .    2\n1024   16");
/// # Ok::<(), oddsmith_engine::BoardError>(())
/// ```
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.max_tile().to_string().len().max(4);
        for cell in self.size.cells() {
            match (cell.row(), cell.column()) {
                (0, 0) => {}
                (_, 0) => f.write_str("\n")?,
                _ => f.write_str(" ")?,
            }
            match self.tile(cell) {
                Tile::EMPTY => write!(f, "{:>width$}", "."),
                tile => write!(f, "{tile:>width$}"),
            }?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} {})", self.size, self.packed())
    }
}
