//! Boards drawn as text.

use std::fmt;

use crate::Board;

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
        for cell in self.size().cells() {
            match (cell.row(), cell.column()) {
                (0, 0) => {}
                (_, 0) => f.write_str("\n")?,
                _ => f.write_str(" ")?,
            }
            match self.tile(cell) {
                tile if tile.is_empty() => write!(f, "{:>width$}", "."),
                tile => write!(f, "{tile:>width$}"),
            }?;
        }
        Ok(())
    }
}
