//! A 4x4 board with locked cells.

use std::{fmt, str::FromStr};

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::{Bitboard, Board, Cell, ParseBoardError, Size, Tile};

/// What stands for a locked tile: two of these never merge on a bitboard.
pub(crate) const LOCKED: Tile = Tile::BITBOARD_MAX;

/// A 4x4 board with locked cells: large tiles that never merge, and that no move may shift.
///
/// It is written in packed notation with `x` for a locked cell. Spaces and `/` are ignored.
///
/// ```
/// use oddsmith_solve::Formation;
///
/// let formation: Formation = "xxx0 / xxx0 / 0021 / 1111".parse()?;
/// assert_eq!(formation.locked_cells().count(), 6);
/// assert_eq!(formation.to_string(), "xxx0xxx000211111");
/// # Ok::<(), oddsmith_solve::ParseFormationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Formation(pub(crate) Bitboard);

/// Why a text is not a formation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseFormationError {
    /// Apart from its `x`s, the text is not a 4x4 board.
    #[error("{0}; a formation writes x for a locked cell")]
    Board(ParseBoardError),
    /// A free tile is above 16384.
    #[error("a formation's free tiles stop at 16384; write x to lock the {0}")]
    TooLarge(Tile),
}

impl Classify for ParseFormationError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}

impl Formation {
    /// The formation that locks every tile of `board` from `smallest` up, and from 32768 up in any
    /// case. `None` unless the board is 4x4.
    pub(crate) fn locking(board: &Board, smallest: Tile) -> Option<Self> {
        let lock = |tile: Tile| match tile >= smallest.clamp(Tile::TWO, LOCKED) {
            true => LOCKED,
            false => tile,
        };
        let masked = Board::from_fn(board.size(), |cell| lock(board.tile(cell)));
        let standard = board.size() == Size::STANDARD;
        masked.to_bitboard().filter(|_| standard).map(Self)
    }

    /// The locked cells, row by row.
    pub fn locked_cells(self) -> impl Iterator<Item = Cell> {
        let cells = Size::STANDARD.cells();
        cells.filter(move |&cell| self.tile(cell).is_none())
    }

    /// The tile on `cell`, or `None` if that is locked or off the board.
    pub fn tile(self, cell: Cell) -> Option<Tile> {
        Some(self.0.tile(cell)).filter(|&tile| tile != LOCKED && Size::STANDARD.contains(cell))
    }

    /// The locked tiles alone.
    pub(crate) fn frame(self) -> Bitboard {
        let lock = |frame: Bitboard, cell| frame.with_tile(cell, LOCKED);
        self.locked_cells().fold(Bitboard::EMPTY, lock)
    }

    pub(crate) fn free_tiles(self) -> Bitboard {
        Bitboard::from_bits(self.0.bits() & !self.frame().bits())
    }
}

impl fmt::Display for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let packed = Board::from_bitboard(self.0, Size::STANDARD).packed();
        f.pad(&packed.replace('f', "x"))
    }
}

impl fmt::Debug for Formation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Formation({self})")
    }
}

impl FromStr for Formation {
    type Err = ParseFormationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cells = text.replace(|c: char| c.is_whitespace() || c == '/', "");
        let read = |locked| {
            Board::from_packed(&cells.replace(['x', 'X'], locked), Size::STANDARD)
                .map_err(ParseFormationError::Board)
        };
        let largest = read("0")?.max_tile();
        let bitboard = read("f")?.to_bitboard().filter(|_| largest < LOCKED);
        bitboard
            .map(Self)
            .ok_or(ParseFormationError::TooLarge(largest))
    }
}
