//! Boards drawn as text.

use std::fmt;

use crate::{Board, LargeBoard, Tile};

/// Draws the board as right-aligned columns, with `.` for an empty cell and no final newline.
///
/// ```
/// let board = oddsmith_engine::Board::from_rows(&[[0, 2], [1024, 16]])?;
/// assert_eq!(board.to_string(), "   .    2\n1024   16");
/// # Ok::<(), oddsmith_engine::BoardError>(())
/// ```
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        LargeBoard::from(*self).fmt(f)
    }
}

/// Draws the board as a [`Board`] is drawn.
impl fmt::Display for LargeBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.max_tile().to_string().len().max(4);
        for (index, tile) in self.tiles().enumerate() {
            match (index, index % self.size().columns()) {
                (0, _) => {}
                (_, 0) => f.write_str("\n")?,
                _ => f.write_str(" ")?,
            }
            match tile {
                Tile::EMPTY => write!(f, "{:>width$}", "."),
                _ => write!(f, "{tile:>width$}"),
            }?;
        }
        Ok(())
    }
}
