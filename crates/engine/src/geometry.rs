//! Board sizes and cells.

use std::{cmp::Ordering, fmt, str::FromStr};

use crate::Tile;

/// The number of rows and columns of a board, each from 2 to 8.
///
/// ```
/// use oddsmith_engine::Size;
///
/// let size: Size = "3x5".parse()?;
/// assert_eq!((size.rows(), size.columns()), (3, 5));
/// assert!(!size.fits_bitboard());
/// # Ok::<(), oddsmith_engine::SizeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(4))]
pub struct Size {
    rows: u8,
    columns: u8,
    // These two follow from the sides. They are stored because every bitboard slide needs them.
    /// How many bits of a bitboard lie below the board.
    spare_row_bits: u8,
    /// How many bits of a bitboard's row lie to the right of the board.
    spare_column_bits: u8,
}

/// The error for an invalid board size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is below 2 or above 8.
    #[error("a board has 2 to 8 rows and columns, not {rows}x{columns}")]
    OutOfRange {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
    /// The text is not of the form `RxC`.
    #[error("`{0}` is not a board size: write rows x columns, such as 4x4")]
    Malformed(String),
}

impl Size {
    /// The usual 4x4 board.
    pub const STANDARD: Self = Self::of(4, 4);
    /// The largest number of rows, and of columns.
    pub const MAX_SIDE: usize = 8;

    /// The size with these sides.
    ///
    /// # Errors
    ///
    /// Unless both are from 2 to 8.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        let sides = 2..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&columns) {
            Ok(Self::of(rows as u8, columns as u8))
        } else {
            Err(SizeError::OutOfRange { rows, columns })
        }
    }

    const fn of(rows: u8, columns: u8) -> Self {
        Self {
            rows,
            columns,
            spare_row_bits: 16 * 4u8.saturating_sub(rows),
            spare_column_bits: 4 * 4u8.saturating_sub(columns),
        }
    }

    /// All 49 sizes, from 2x2 to 8x8.
    pub fn all() -> impl Iterator<Item = Self> {
        let sides = || 2..=Self::MAX_SIDE as u8;
        sides().flat_map(move |rows| sides().map(move |columns| Self::of(rows, columns)))
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// Whether neither side is above 4, so that a [`Bitboard`](crate::Bitboard) has room for the board.
    /// Other boards are called *large*.
    #[inline]
    pub const fn fits_bitboard(self) -> bool {
        self.rows <= 4 && self.columns <= 4
    }

    /// The largest tile that a board of this size can hold: 131072 up to 4x4, which no game there can
    /// exceed, and [`Tile::MAX`] on a large board.
    #[inline]
    pub const fn max_tile(self) -> Tile {
        if self.fits_bitboard() {
            Tile::STANDARD_MAX
        } else {
            Tile::MAX
        }
    }

    /// The cells of a board of this size, row by row.
    #[inline]
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        GridCells(self.grid_mask())
    }

    /// Whether `cell` lies on a board of this size.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.column() < self.columns()
    }

    pub(crate) const fn transposed(self) -> Self {
        Self::of(self.columns, self.rows)
    }

    /// The board's cells, as the bits of a [`GridCells`].
    #[inline]
    pub(crate) const fn grid_mask(self) -> u64 {
        let row = 0xff >> (8 - self.columns);
        (row * 0x0101_0101_0101_0101) >> (8 * (8 - self.rows))
    }

    /// The board's cells on a bitboard, as the bits of a [`Cells`].
    #[inline]
    pub(crate) const fn bitboard_mask(self) -> u64 {
        let row = 0x1111 >> self.spare_column_bits;
        (row * 0x0001_0001_0001_0001) >> self.spare_row_bits
    }

    #[inline]
    pub(crate) const fn spare_column_bits(self) -> u32 {
        self.spare_column_bits as u32
    }

    #[inline]
    pub(crate) const fn spare_row_bits(self) -> u32 {
        self.spare_row_bits as u32
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Size({self})")
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let malformed = || SizeError::Malformed(text.into());
        let side = |side: &str| side.trim().parse().map_err(|_| malformed());
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or_else(malformed)?;
        Self::new(side(rows)?, side(columns)?)
    }
}

/// A position on a board, given by its row and column. Cells are ordered row by row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(
    /// The [index](Self::index).
    pub(crate) u8,
);

impl Cell {
    /// The cell at this row and column, or `None` unless both are from 0 to 7.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < Size::MAX_SIDE && column < Size::MAX_SIDE {
            Some(Self::at(row, column))
        } else {
            None
        }
    }

    #[inline]
    const fn at(row: usize, column: usize) -> Self {
        let quarter = 2 * (row / 4) + column / 4;
        Self((16 * quarter + 4 * (row % 4) + column % 4) as u8)
    }

    /// The cell of a 4x4 board with this [index](Self::index), or `None` unless it is from 0 to 15.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 16 {
            Some(Self(index as u8))
        } else {
            None
        }
    }

    /// The number of this cell. On a 4x4 board, cells count from 0 to 15, row by row from the top left.
    /// The other three quarters of an 8x8 board follow, from 16 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() >> 3 & 4 | self.index() >> 2 & 3
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() >> 2 & 4 | self.index() & 3
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.row(), self.column()).cmp(&(other.row(), other.column()))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({}, {})", self.row(), self.column())
    }
}

/// A set of cells of a [`Bitboard`](crate::Bitboard), which iterates row by row from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(
    /// The lowest bit of each member's nibble.
    pub(crate) u64,
);

impl Cells {
    /// The [bits](crate::Bitboard::bits) of a bitboard with a 2 on each of these cells.
    #[inline]
    pub const fn bits(&self) -> u64 {
        self.0
    }
}

/// A set of cells of any board: bit `8 * row + column` for each member.
#[derive(Clone)]
pub(crate) struct GridCells(pub(crate) u64);

/// Makes a set of bits an iterator over the cell of each bit.
macro_rules! iterate_cells {
    ($set:ty, |$bit:ident| $cell:expr) => {
        impl Iterator for $set {
            type Item = Cell;

            #[inline]
            fn next(&mut self) -> Option<Cell> {
                if self.0 == 0 {
                    return None;
                }
                let $bit = self.0.trailing_zeros() as usize;
                self.0 &= self.0 - 1;
                Some($cell)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.len(), Some(self.len()))
            }
        }

        impl ExactSizeIterator for $set {
            #[inline]
            fn len(&self) -> usize {
                self.0.count_ones() as usize
            }
        }

        impl std::iter::FusedIterator for $set {}
    };
}

iterate_cells!(Cells, |bit| Cell((bit / 4) as u8));
iterate_cells!(GridCells, |bit| Cell::at(bit / 8, bit % 8));
