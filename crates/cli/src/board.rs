//! Boards given as text.

use oddsmith::engine::{Board, Size};

use crate::error::{Error, Result};

/// Reads a board in any form. `size` is what `--size` asked for.
pub(crate) fn parse(text: &str, size: Option<Size>) -> Result<Board> {
    size.map_or_else(|| text.parse(), |size| Board::from_text(text, size))
        .map_err(Error::input)
}

/// The board in a frame, which [`parse`] reads back.
pub(crate) fn framed(board: &Board) -> String {
    let drawn = board.to_string();
    let rule = "─".repeat(drawn.lines().next().map_or(0, str::len) + 2);
    let rows: String = drawn.lines().map(|row| format!("│ {row} │\n")).collect();
    format!("┌{rule}┐\n{rows}└{rule}┘")
}
