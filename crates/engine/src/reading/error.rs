//! Why a text is not a board.

use oddsmith_base::{Classify, ErrorKind};

use crate::{Board, BoardError, Size};

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// Nothing in the text looks like a board.
    #[error(
        "no board found: write rows of tiles such as `2 4 . . / . 8 . . / . . . . / . . . 2`, or the packed notation"
    )]
    NotFound,
    /// The text holds more than one board.
    #[error(
        "the text holds more than one board; give them to `advise --batch`, one on each line, or pass --size if it is one long board"
    )]
    Several,
    /// The text is longer than [`Board::MAX_TEXT`].
    #[error("the text of a board is limited to {} KiB", Board::MAX_TEXT / 1024)]
    TooLong,
    /// A character of the packed notation is not an exponent.
    #[error("`{}` is not a tile in packed notation, which has one exponent (0-9, then a for 10) for each cell", .0.escape_debug())]
    Character(char),
    /// The packed notation has too few or too many characters.
    #[error("a {size} board has {} cells, but the packed notation has {found}", .size.cells().len())]
    Length {
        /// The size expected.
        size: Size,
        /// The number of characters.
        found: usize,
    },
    /// A cell holds neither a tile nor a symbol for an empty cell.
    #[error(
        "`{text}` in row {row} is not a tile: a tile is a power of two, and an empty cell is 0 or `.`"
    )]
    Cell {
        /// The row, counted from 1.
        row: usize,
        /// What the cell holds, shortened if it is long.
        text: String,
    },
    /// Every number is small, and this one is not a tile.
    #[error(
        "{0} is not a tile, which is a power of two. If these are exponents, write face values (2, 4, 8, ...) or the packed notation"
    )]
    Exponents(u32),
    /// The cells stand in one list, and their number does not give the shape.
    #[error(
        "{0} cells in one row do not make a board of a known size: put / between the rows, or pass --size"
    )]
    Shapeless(usize),
    /// A row or column at the edge has only separators, so the board may be smaller than it looks.
    #[error(
        "cannot tell the board's size, because blank cells at its edge may be padding; pass --size, or write 0 in every empty cell"
    )]
    UnknownSize,
    /// There are blank rows or columns on both sides, and more of them than the size allows.
    #[error(
        "cannot tell which blank cells belong to the board; delete the spare rows and columns, or write 0 in every empty cell"
    )]
    UnknownPlace,
    /// A bracket is never closed.
    #[error("a bracket is never closed: the text seems to be cut short")]
    Unclosed,
    /// The board has another size than was asked for.
    #[error("the board is {found}, not {expected}")]
    OtherSize {
        /// The size asked for.
        expected: Size,
        /// The size of the board in the text.
        found: Size,
    },
    /// The cells do not make a board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// Each cell is one character, which does not show whether 2 is a 2 or a 4.
    #[error(
        "with one character a cell, a digit may be an exponent or a face value: put spaces between face values, or write the packed notation, with 0 for an empty cell"
    )]
    Unspaced,
    /// Spaces separate the cells, but wider gaps suggest cells that were left blank.
    #[error(
        "the columns do not line up, so some cells may be blank: write 0 or `.` in every empty cell"
    )]
    Gaps,
    /// The word names no [`BoardForm`](crate::BoardForm).
    #[error("a board's form is packed, rows, lists or saved")]
    UnknownForm,
}

impl ParseBoardError {
    pub(super) fn cell(row: usize, text: &str) -> Self {
        let mut characters = text.chars().map(|c| if c.is_control() { '?' } else { c });
        let mut text: String = characters.by_ref().take(24).collect();
        if characters.next().is_some() {
            text.push('…');
        }
        Self::Cell { row, text }
    }
}

impl Classify for ParseBoardError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooLong => ErrorKind::OverLimit,
            _ => ErrorKind::BadInput,
        }
    }
}
