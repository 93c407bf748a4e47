//! The board with the full rules, for every size.
//!
//! A board keeps one byte for each cell of an 8x8 grid, so that a row is one machine word. Questions
//! about all cells, such as which are empty, then take a few instructions for each row (see `words`).
//! A board of up to 4x4 is packed into a [`Bitboard`] for each slide, which is a table look-up.

mod moves;
mod text;
mod trails;
mod words;

use std::hash::{Hash, Hasher};

pub(crate) use self::moves::MERGES_ON_BITBOARD;
pub use self::moves::Slide;
use crate::geometry::GridCells;
use crate::{Bitboard, Cell, Direction, Size, SizeError, Symmetry, Tile, TileError};

const SIDE: usize = Size::MAX_SIDE;

/// A 2048 position on a board of 2 to 8 rows and columns.
///
/// ```
/// use oddsmith_engine::{Board, Direction};
///
/// let board = Board::from_rows(&[[32768, 32768, 0, 0, 4], [0, 2, 0, 2, 2]])?;
/// let slide = board.slide(Direction::Left)?.expect("the move is legal");
/// assert_eq!(slide.after.rows(), [[65536, 4, 0, 0, 0], [4, 2, 0, 0, 0]]);
/// assert_eq!(slide.gain, 65540);
/// # Ok::<(), oddsmith_engine::BoardError>(())
/// ```
#[doc(alias = "5x5", alias = "6x6", alias = "8x8")]
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct Board {
    /// Row by row; empty outside `size`.
    grid: [[Tile; SIDE]; SIDE],
    size: Size,
}

/// The error for a board that cannot be built or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are too few or too many rows or columns.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A value is not a tile.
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
    /// The tile is above [`Size::max_tile`].
    #[error("{tile} is above {}, the largest tile on a {size} board", .size.max_tile())]
    TileTooLarge {
        /// The tile asked for.
        tile: Tile,
        /// The size of the board.
        size: Size,
    },
    /// The move would merge two tiles of [`Size::max_tile`], which no game does.
    #[error("moving {direction} would merge two {tile} tiles, and this board holds no larger tile")]
    Overflow {
        /// The move.
        direction: Direction,
        /// The value of the two tiles.
        tile: Tile,
    },
}

impl Board {
    /// A board without tiles.
    #[inline]
    pub const fn empty(size: Size) -> Self {
        let grid = [[Tile::EMPTY; SIDE]; SIDE];
        Self { grid, size }
    }

    /// The board with these rows of face values, where 0 is an empty cell.
    ///
    /// # Errors
    ///
    /// Unless there are 2 to 8 rows of one length from 2 to 8, and every value is a tile up to
    /// [`Size::max_tile`].
    pub fn from_rows(rows: &[impl AsRef<[u32]>]) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().len());
        let lengths = rows.iter().map(|row| row.as_ref().len());
        if let Some((row, found)) = (1..).zip(lengths).find(|&(_, found)| found != expected) {
            return Err(BoardError::Ragged {
                row,
                found,
                expected,
            });
        }
        let size = Size::new(rows.len(), expected)?;
        let mut values = size.cells().zip(rows.iter().flat_map(AsRef::as_ref));
        values.try_fold(Self::empty(size), |board, (cell, &value)| {
            board.with_tile(cell, value.try_into()?)
        })
    }

    /// The board with `tile(cell)` on each cell. The function is called row by row.
    pub fn from_fn(size: Size, mut tile: impl FnMut(Cell) -> Tile) -> Self {
        let mut board = Self::empty(size);
        for cell in size.cells() {
            board.set(cell, tile(cell));
        }
        board
    }

    /// The part of `bitboard` that lies within `size`.
    pub fn from_bitboard(bitboard: Bitboard, size: Size) -> Self {
        let inside = bitboard.bits() & (15 * size.bitboard_mask());
        Self::unpacked(Bitboard::from_bits(inside), size)
    }

    /// The same tiles as a bitboard, or `None` if the board is larger than 4x4 or has a tile above 32768.
    #[inline]
    pub fn to_bitboard(&self) -> Option<Bitboard> {
        self.packed_up_to(Tile::BITBOARD_MAX)
    }

    /// The number of rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The tile on `cell`. A cell that is off the board is empty.
    #[inline]
    pub const fn tile(&self, cell: Cell) -> Tile {
        self.grid[cell.row()][cell.column()]
    }

    /// The tiles row by row, empty cells included.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.size.cells().map(|cell| self.tile(cell))
    }

    /// The tiles by row and column, padded with empty cells to 8x8.
    #[inline]
    pub const fn grid(&self) -> &[[Tile; SIDE]; SIDE] {
        &self.grid
    }

    /// The face values row by row, where 0 is an empty cell.
    pub fn rows(&self) -> Vec<Vec<u32>> {
        let values = |row: &[Tile]| row.iter().map(|tile| tile.value()).collect();
        let rows = self.grid[..self.size.rows()].iter();
        rows.map(|row| values(&row[..self.size.columns()]))
            .collect()
    }

    /// This board with `tile` on `cell`.
    ///
    /// # Errors
    ///
    /// If `cell` is off the board, or `tile` is above [`Size::max_tile`].
    #[inline]
    pub fn with_tile(mut self, cell: Cell, tile: Tile) -> Result<Self, BoardError> {
        let size = self.size;
        if !size.contains(cell) {
            return Err(BoardError::OffBoard { cell, size });
        }
        if tile > size.max_tile() {
            return Err(BoardError::TileTooLarge { tile, size });
        }
        self.set(cell, tile);
        Ok(self)
    }

    /// `cell` must be on the board.
    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, tile: Tile) {
        self.grid[cell.row()][cell.column()] = tile;
    }

    /// The cells that hold no tile, row by row.
    #[inline]
    pub fn empty_cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        GridCells(self.size.grid_mask() & !self.occupied())
    }

    /// The largest tile.
    #[inline]
    pub fn max_tile(&self) -> Tile {
        let exponents = self.grid.as_flattened().iter().map(|tile| tile.0);
        Tile(exponents.fold(0, u8::max))
    }

    /// The sum of the face values, which no slide changes.
    #[inline]
    pub fn tile_sum(&self) -> u32 {
        (self.to_bitboard()).map_or_else(|| self.tiles().map(Tile::value).sum(), Bitboard::tile_sum)
    }

    /// The image of this board under `symmetry`.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.size(self.size);
        Self::from_fn(size, |cell| {
            let source = symmetry.inverse().cell(cell, size);
            source.map_or(Tile::EMPTY, |source| self.tile(source))
        })
    }
}

/// Hashes one word for each row, because a transposition table hashes every board that it meets.
impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (0..self.size.rows()).for_each(|row| state.write_u64(self.word(row)));
    }
}
