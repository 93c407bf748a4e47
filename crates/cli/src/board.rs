//! Boards given as text.

use std::fmt::Display;

use oddsmith::engine::{BoardForm, BoardReader, BoardReading, Size};

use crate::error::{Error, Result};

/// Reads a board of any size. `size` and `form` are what `--size` and `--form` asked for.
pub(crate) fn read(
    text: &str,
    size: Option<Size>,
    form: Option<BoardForm>,
) -> Result<BoardReading> {
    BoardReader::default()
        .with_size(size)
        .with_form(form)
        .read(text)
        .map_err(Error::input)
}

/// The board in a frame, which [`read`] reads back.
pub(crate) fn framed(board: &impl Display) -> String {
    let drawn = board.to_string();
    let rule = "─".repeat(drawn.lines().next().map_or(0, str::len) + 2);
    let rows: String = drawn.lines().map(|row| format!("│ {row} │\n")).collect();
    format!("┌{rule}┐\n{rows}└{rule}┘")
}
