//! The packed notation: one character a cell, holding the exponent.

use crate::reading::narrow;
use crate::reading::packed::{self, RADIX};
use crate::{Board, ParseBoardError, Size};

impl Board {
    /// Reads the packed notation, in either letter case.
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
    /// Unless `text` has exactly one of `0-9a-h` for each cell of `size`.
    pub fn from_packed(text: &str, size: Size) -> Result<Self, ParseBoardError> {
        narrow(packed::plain(text, Some(size.into()))?)
    }

    /// The packed notation: each cell's exponent as one of `0-9a-h`, row by row.
    pub fn packed(&self) -> String {
        self.tiles()
            .filter_map(|tile| char::from_digit(tile.exponent().into(), RADIX))
            .collect()
    }
}
