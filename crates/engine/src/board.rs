//! The board with the full rules: any size, and tiles up to 131072.

use std::fmt;

use crate::{Bitboard, Cell, Cells, Direction, Size, SizeError, Symmetry, Tile, TileError};

/// A board of 2 to 4 rows and columns, with tiles up to 131072.
///
/// ```
/// use oddsmith_engine::{Board, Direction};
///
/// let board = Board::from_rows(&[[32768, 32768], [0, 2]])?;
/// let slide = board.slide(Direction::Left)?.expect("the move is legal");
/// assert_eq!(slide.after.rows(), [[65536, 0], [2, 0]]);
/// assert_eq!(slide.gain, 65536);
/// # Ok::<(), oddsmith_engine::BoardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// By [`Cell::index`]; empty outside `size`.
    tiles: [Tile; 16],
}

/// The result of a legal move, before the spawn.
#[doc(alias = "afterstate")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slide {
    /// The afterstate.
    pub after: Board,
    /// The points earned: the sum of the tiles that merges made.
    pub gain: u32,
}

/// Why a board cannot be built or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are too few or too many rows or columns.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A value is no tile.
    #[error(transparent)]
    Tile(#[from] TileError),
    /// The rows differ in length.
    #[error("row {row} has {found} cells, but row 1 has {expected}")]
    Ragged {
        /// The row, counted from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// The cell lies outside the board.
    #[error("{cell} is off the {size} board")]
    OffBoard {
        /// The cell asked for.
        cell: Cell,
        /// The size of the board.
        size: Size,
    },
    /// The move would merge two 131072 tiles, which no game reaches.
    #[error("moving {0} would merge two 131072 tiles, and no larger tile exists")]
    Overflow(Direction),
}

impl Board {
    /// A board without tiles.
    pub const fn empty(size: Size) -> Self {
        Self {
            size,
            tiles: [Tile::EMPTY; 16],
        }
    }

    /// The board with these rows of face values, 0 for empty.
    ///
    /// # Errors
    ///
    /// If a value is no tile, or the rows are not 2 to 4 of one length from 2 to 4.
    pub fn from_rows(rows: &[impl AsRef<[u32]>]) -> Result<Self, BoardError> {
        let mut board = Self::empty(Size::new(rows.len(), row_length(rows)?)?);
        for (cell, &value) in board.size.cells().zip(rows.iter().flat_map(AsRef::as_ref)) {
            board.tiles[cell.index()] = Tile::from_value(value.into())?;
        }
        Ok(board)
    }

    /// The board with `tile(cell)` on each cell, asked row by row.
    pub fn from_fn(size: Size, mut tile: impl FnMut(Cell) -> Tile) -> Self {
        let mut board = Self::empty(size);
        for cell in size.cells() {
            board.tiles[cell.index()] = tile(cell);
        }
        board
    }

    /// The part of `bitboard` that lies within `size`.
    pub fn from_bitboard(bitboard: Bitboard, size: Size) -> Self {
        Self::from_fn(size, |cell| bitboard.tile(cell))
    }

    /// The same tiles as a bitboard; `None` if one is above 32768.
    pub fn to_bitboard(&self) -> Option<Bitboard> {
        (self.max_tile() <= Tile::BITBOARD_MAX).then(|| self.pack_with(|tile| tile))
    }

    #[inline]
    pub(crate) fn pack_with(&self, narrow: impl Fn(Tile) -> Tile) -> Bitboard {
        let nibbles = self
            .tiles
            .iter()
            .rev()
            .map(|&tile| u64::from(narrow(tile).0));
        Bitboard::from_bits(nibbles.fold(0, |bits, nibble| bits << 4 | nibble))
    }

    /// The number of rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The tile on `cell`; empty off the board.
    #[inline]
    pub const fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell.index()]
    }

    /// The tiles row by row, empty cells included.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.size.cells().map(|cell| self.tile(cell))
    }

    /// The face values row by row, 0 for empty.
    pub fn rows(&self) -> Vec<Vec<u32>> {
        let rows = self.tiles.chunks(4).take(self.size.rows());
        rows.map(|row| {
            row[..self.size.columns()]
                .iter()
                .map(|tile| tile.value())
                .collect()
        })
        .collect()
    }

    /// This board with `tile` on `cell`.
    ///
    /// # Errors
    ///
    /// If `cell` is off the board.
    pub fn with_tile(mut self, cell: Cell, tile: Tile) -> Result<Self, BoardError> {
        if !self.size.contains(cell) {
            return Err(BoardError::OffBoard {
                cell,
                size: self.size,
            });
        }
        self.tiles[cell.index()] = tile;
        Ok(self)
    }

    /// The cells that hold no tile.
    pub fn empty_cells(&self) -> Cells {
        self.pack_with(|tile| tile.min(Tile::TWO))
            .empty_cells(self.size)
    }

    /// The largest tile.
    pub fn max_tile(&self) -> Tile {
        self.tiles.into_iter().fold(Tile::EMPTY, Tile::max)
    }

    /// The sum of the face values, which no slide changes.
    pub fn tile_sum(&self) -> u32 {
        self.tiles.iter().map(|tile| tile.value()).sum()
    }

    /// The result of a move, or `None` if it changes nothing and so is illegal.
    ///
    /// # Errors
    ///
    /// [`BoardError::Overflow`] if two 131072 tiles would merge.
    pub fn slide(&self, direction: Direction) -> Result<Option<Slide>, BoardError> {
        let (after, gain) = match self.to_bitboard() {
            Some(bitboard) if self.max_tile() < Tile::BITBOARD_MAX => {
                let after = bitboard.slide(direction, self.size);
                (
                    Self {
                        size: self.size,
                        tiles: after.tiles(),
                    },
                    bitboard.gain(direction),
                )
            }
            _ => self.slide_by_cells(direction)?,
        };
        Ok((after != *self).then_some(Slide { after, gain }))
    }

    fn slide_by_cells(&self, direction: Direction) -> Result<(Self, u32), BoardError> {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let (lines, length) = match direction {
            Direction::Up | Direction::Down => (columns, rows),
            Direction::Left | Direction::Right => (rows, columns),
        };
        let (mut after, mut gain) = (Self::empty(self.size), 0);
        for line in 0..lines {
            let from_wall = |step: usize| match direction {
                Direction::Up => 4 * step + line,
                Direction::Down => 4 * (length - 1 - step) + line,
                Direction::Left => 4 * line + step,
                Direction::Right => 4 * line + length - 1 - step,
            };
            let cells = (0..length).map(|step| self.tiles[from_wall(step)]);
            let mut tiles = cells.filter(|tile| !tile.is_empty()).peekable();
            let mut step = 0;
            while let Some(mut tile) = tiles.next() {
                if tiles.next_if_eq(&tile).is_some() {
                    tile = tile.doubled().ok_or(BoardError::Overflow(direction))?;
                    gain += tile.value();
                }
                after.tiles[from_wall(step)] = tile;
                step += 1;
            }
        }
        Ok((after, gain))
    }

    /// The moves that can be played, in the order of [`Direction::ALL`].
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> + use<> {
        // A copy, so that a loop over the moves may play one.
        let board = *self;
        Direction::ALL
            .into_iter()
            .filter(move |&direction| matches!(board.slide(direction), Ok(Some(_))))
    }

    /// Whether no move can be played.
    pub fn is_over(&self) -> bool {
        self.legal_moves().next().is_none()
    }

    /// The image of this board under `symmetry`.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.size(self.size);
        Self::from_fn(size, |cell| {
            symmetry
                .inverse()
                .cell(cell, size)
                .map_or(Tile::EMPTY, |source| self.tile(source))
        })
    }
}

/// The length that all of `rows` share.
pub(crate) fn row_length(rows: &[impl AsRef<[u32]>]) -> Result<usize, BoardError> {
    let expected = rows.first().map_or(0, |row| row.as_ref().len());
    let lengths = rows.iter().map(|row| row.as_ref().len());
    match (1..).zip(lengths).find(|&(_, found)| found != expected) {
        Some((row, found)) => Err(BoardError::Ragged {
            row,
            found,
            expected,
        }),
        None => Ok(expected),
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} {})", self.size, self.packed())
    }
}
