//! Board sizes and cells. A small board is the top left corner of the 4x4 frame.

use std::{fmt, str::FromStr};

/// Rows by columns, each from 2 to 4. [`LargeSize`](crate::LargeSize) goes up to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

/// Why there is no such size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is below 2 or above 4.
    #[error("a board has 2 to 4 rows and columns, not {rows}x{columns}")]
    OutOfRange {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
    /// The text is not of the form `RxC`.
    #[error("`{0}` is no board size: write rows x columns, such as 4x4")]
    Malformed(String),
    /// A side of a [`LargeSize`](crate::LargeSize) is below 2 or above 8.
    #[error("a board has 2 to 8 rows and columns, not {rows}x{columns}")]
    OutOfLargeRange {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
}

impl Size {
    /// The usual 4x4 board.
    pub const STANDARD: Self = Self {
        rows: 4,
        columns: 4,
    };

    /// The size with these sides.
    ///
    /// # Errors
    ///
    /// Unless both are from 2 to 4.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        if (2..=4).contains(&rows) && (2..=4).contains(&columns) {
            Ok(Self {
                rows: rows as u8,
                columns: columns as u8,
            })
        } else {
            Err(SizeError::OutOfRange { rows, columns })
        }
    }

    /// All nine sizes.
    pub fn all() -> impl Iterator<Item = Self> {
        (2..=4).flat_map(|rows| (2..=4).map(move |columns| Self { rows, columns }))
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

    /// The cells of a board of this size.
    #[inline]
    pub const fn cells(self) -> Cells {
        let row = 0x1111 >> self.spare_column_bits();
        Cells((row * 0x0001_0001_0001_0001) >> self.spare_row_bits())
    }

    /// Whether `cell` lies on a board of this size.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.column() < self.columns()
    }

    pub(crate) const fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
        }
    }

    /// How many bits of a bitboard's row lie right of the board.
    #[inline]
    pub(crate) const fn spare_column_bits(self) -> u32 {
        4 * (4 - self.columns as u32)
    }

    /// How many bits of a bitboard lie below the board.
    #[inline]
    pub(crate) const fn spare_row_bits(self) -> u32 {
        16 * (4 - self.rows as u32)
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

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = sides(text)?;
        Self::new(rows, columns)
    }
}

/// The two numbers of `RxC`.
pub(crate) fn sides(text: &str) -> Result<(usize, usize), SizeError> {
    let malformed = || SizeError::Malformed(text.into());
    let side = |side: &str| side.trim().parse().map_err(|_| malformed());
    let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or_else(malformed)?;
    Ok((side(rows)?, side(columns)?))
}

/// A place in the 4x4 frame, counted from 0 to 15, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell at this row and column, each from 0 to 3.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 4 && column < 4 {
            Some(Self((4 * row + column) as u8))
        } else {
            None
        }
    }

    /// The cell with this index, from 0 to 15.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        Self::new(index / 4, index % 4)
    }

    /// Four times the row, plus the column.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask spares callers a bounds check.
        (self.0 & 15) as usize
    }

    /// The row, from the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 4
    }

    /// The column, from the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 4
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row() + 1, self.column() + 1)
    }
}

/// A set of cells, which iterates row by row from the top left.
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

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.0 == 0 {
            return None;
        }
        let cell = Cell((self.0.trailing_zeros() / 4) as u8);
        self.0 &= self.0 - 1;
        Some(cell)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Cells {
    #[inline]
    fn len(&self) -> usize {
        self.0.count_ones() as usize
    }
}

impl std::iter::FusedIterator for Cells {}
