//! The packed notation: one character a cell, holding the exponent.

use crate::{Board, ParseBoardError, Size, Tile};

/// `0-9a-h` covers the exponents up to that of 131072.
const RADIX: u32 = Tile::MAX.exponent() as u32 + 1;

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
        let tile = |character: char| match character.to_digit(RADIX) {
            Some(exponent) => Ok(Tile(exponent as u8)),
            None => Err(ParseBoardError::Character(character)),
        };
        let tiles = text.chars().map(tile).collect::<Result<Vec<_>, _>>()?;
        if tiles.len() != size.cells().len() {
            return Err(ParseBoardError::Length {
                size,
                found: tiles.len(),
            });
        }
        Ok(Self::from_fn(size, |cell| {
            tiles[cell.row() * size.columns() + cell.column()]
        }))
    }

    /// The packed notation: each cell's exponent as one of `0-9a-h`, row by row.
    pub fn packed(&self) -> String {
        self.tiles()
            .filter_map(|tile| char::from_digit(tile.exponent().into(), RADIX))
            .collect()
    }
}
