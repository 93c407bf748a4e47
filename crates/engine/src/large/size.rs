//! The size of a large board, and the rules of a game on it.

use std::{fmt, str::FromStr};

use crate::{FourChance, Rules, Size, SizeError, geometry};

/// Rows by columns, each from 2 to 8. Every [`Size`] is one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LargeSize {
    rows: u8,
    columns: u8,
}

impl LargeSize {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 8;

    /// The size with these sides.
    ///
    /// # Errors
    ///
    /// Unless both are from 2 to 8.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        let sides = 2..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&columns) {
            let (rows, columns) = (rows as u8, columns as u8);
            Ok(Self { rows, columns })
        } else {
            Err(SizeError::OutOfLargeRange { rows, columns })
        }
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

    /// The same size for a [`Board`](crate::Board); `None` if a side is above 4.
    pub fn to_size(self) -> Option<Size> {
        Size::new(self.rows(), self.columns()).ok()
    }

    /// The row and column of each cell, row by row.
    #[inline]
    pub(super) fn cells(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| (row, column)))
    }
}

impl From<Size> for LargeSize {
    fn from(size: Size) -> Self {
        let (rows, columns) = (size.rows() as u8, size.columns() as u8);
        Self { rows, columns }
    }
}

impl fmt::Display for LargeSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for LargeSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, columns) = geometry::sides(text)?;
        Self::new(rows, columns)
    }
}

/// The parameters of a [`LargeGame`](crate::LargeGame).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LargeRules {
    size: LargeSize,
    four: FourChance,
}

impl LargeRules {
    /// The rules with this board size and chance of a 4.
    pub const fn new(size: LargeSize, four: FourChance) -> Self {
        Self { size, four }
    }

    /// The size of the board.
    pub const fn size(self) -> LargeSize {
        self.size
    }

    /// The chance that a spawn is a 4.
    pub const fn four(self) -> FourChance {
        self.four
    }

    /// The same rules for a [`Game`](crate::Game); `None` if a side is above 4.
    pub fn to_rules(self) -> Option<Rules> {
        Some(Rules::new(self.size.to_size()?, self.four))
    }
}

impl From<Rules> for LargeRules {
    fn from(rules: Rules) -> Self {
        Self::new(rules.size().into(), rules.four())
    }
}

/// One spawn in ten is a 4.
impl From<LargeSize> for LargeRules {
    fn from(size: LargeSize) -> Self {
        Self::new(size, FourChance::STANDARD)
    }
}
