//! The four moves.

use std::{fmt, str::FromStr};

/// The way that a move slides the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

/// The error for text that does not name a direction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a direction: write up, down, left or right")]
pub struct ParseDirectionError(String);

impl Direction {
    /// Every direction, in the order of [`Direction::index`].
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The place of this direction in an array of four results.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name or its first letter, in either case.
impl FromStr for Direction {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let word = text.trim().to_ascii_lowercase();
        Self::ALL
            .into_iter()
            .find(|direction| word == direction.name() || word == direction.name()[..1])
            .ok_or_else(|| ParseDirectionError(text.into()))
    }
}
