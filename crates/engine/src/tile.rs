//! The contents of one cell.

use std::{fmt, str::FromStr};

/// What a cell holds: nothing, or a power of two from 2 to [`Tile::MAX`].
///
/// ```
/// use oddsmith_engine::Tile;
///
/// assert_eq!(Tile::from_value(2048)?.exponent(), 11);
/// assert!(Tile::from_value(63).is_err());
/// # Ok::<(), oddsmith_engine::TileError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "u32", into = "u32")
)]
pub struct Tile(pub(crate) u8);

/// The error for a value that is not a tile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TileError {
    /// The value is not one of 2, 4, 8 and so on.
    #[error("{0} is not a tile: a tile is a power of two, such as 2, 4 or 2048")]
    NotPowerOfTwo(u64),
    /// The value is above [`Tile::MAX`].
    #[error("{0} is above {max}, the largest tile", max = Tile::MAX)]
    TooLarge(u64),
    /// The text is not a whole number.
    #[error("`{0}` is not a tile: write its face value, such as 2048")]
    NotANumber(String),
}

impl Tile {
    /// An empty cell. It sorts below every tile, and its value is 0.
    pub const EMPTY: Self = Self(0);
    /// The common spawn.
    pub const TWO: Self = Self(1);
    /// The rare spawn.
    pub const FOUR: Self = Self(2);
    /// 2048, the tile that wins.
    pub const WINNING: Self = Self(11);
    /// 32768, the largest tile that a [`Bitboard`](crate::Bitboard) holds.
    pub const BITBOARD_MAX: Self = Self(15);
    /// 131072, the largest tile that a game on a 4x4 board can reach.
    pub const STANDARD_MAX: Self = Self(17);
    /// 33554432, or 2^25, the largest tile on a board above 4x4. It takes 15 million moves to make, and
    /// the sum of 64 such tiles still fits a `u32`.
    pub const MAX: Self = Self(25);

    /// The tile with this face value; 0 is [`Tile::EMPTY`].
    ///
    /// # Errors
    ///
    /// Unless `value` is 0, or a power of two from 2 to [`Tile::MAX`].
    pub fn from_value(value: u64) -> Result<Self, TileError> {
        if value == 0 {
            Ok(Self::EMPTY)
        } else if value == 1 || !value.is_power_of_two() {
            Err(TileError::NotPowerOfTwo(value))
        } else {
            Self::from_exponent(value.ilog2() as u8).ok_or(TileError::TooLarge(value))
        }
    }

    /// The tile 2^`exponent`, or `None` above [`Tile::MAX`]; 0 is [`Tile::EMPTY`].
    #[inline]
    pub const fn from_exponent(exponent: u8) -> Option<Self> {
        if exponent <= Self::MAX.0 {
            Some(Self(exponent))
        } else {
            None
        }
    }

    /// Every tile from 2 to [`Tile::MAX`], in ascending order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=Self::MAX.0).map(Self)
    }

    /// The base-2 logarithm of the face value; 0 when empty.
    #[inline]
    pub const fn exponent(self) -> u8 {
        self.0
    }

    /// The face value; 0 when empty.
    #[inline]
    pub const fn value(self) -> u32 {
        (1 << self.0) & !1
    }

    /// Whether this is [`Tile::EMPTY`].
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// What two of this tile merge into; `None` when empty or [`Tile::MAX`].
    #[inline]
    pub const fn doubled(self) -> Option<Self> {
        if self.is_empty() {
            None
        } else {
            Self::from_exponent(self.0 + 1)
        }
    }
}

impl TryFrom<u32> for Tile {
    type Error = TileError;

    fn try_from(value: u32) -> Result<Self, TileError> {
        Self::from_value(value.into())
    }
}

impl From<Tile> for u32 {
    fn from(tile: Tile) -> Self {
        tile.value()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl FromStr for Tile {
    type Err = TileError;

    fn from_str(text: &str) -> Result<Self, TileError> {
        let value = text
            .trim()
            .parse()
            .map_err(|_| TileError::NotANumber(text.into()))?;
        Self::from_value(value)
    }
}
