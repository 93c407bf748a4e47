//! Boards drawn for people.

use std::fmt::Display;

/// The board in a frame, which can be read back as a board.
pub(crate) fn framed(board: &impl Display) -> String {
    let drawn = board.to_string();
    let rule = "─".repeat(drawn.lines().next().map_or(0, str::len) + 2);
    let rows: String = drawn.lines().map(|row| format!("│ {row} │\n")).collect();
    format!("┌{rule}┐\n{rows}└{rule}┘")
}
