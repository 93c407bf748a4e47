//! The packed notation: one character a cell, holding the exponent.

use std::str::FromStr;

use crate::{Board, BoardError, Size, Tile};

/// `0-9a-h` covers the exponents up to that of 131072.
const RADIX: u32 = Tile::MAX.exponent() as u32 + 1;

/// Why a text is no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// A character of the packed notation is no exponent.
    #[error("`{0}` is no tile in packed notation, which has one of 0-9 and a-h for each cell")]
    Character(char),
    /// The packed notation has too few or too many characters.
    #[error("a {size} board has {} cells, but the packed notation has {found}", .size.cells().len())]
    Length {
        /// The size expected.
        size: Size,
        /// The number of characters.
        found: usize,
    },
    /// The cells do not make a board.
    #[error(transparent)]
    Board(#[from] BoardError),
}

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

/// Reads a 4x4 board in packed notation.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        Self::from_packed(text.trim(), Size::STANDARD)
    }
}
