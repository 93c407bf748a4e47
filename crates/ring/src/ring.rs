//! Cells in a circle, and the distance between them.

use std::fmt;

use crate::limits::MAX_CELLS;
use crate::{Error, Result};

/// A cell, numbered clockwise from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Cell(pub usize);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A way round the ring. Clockwise sorts first, as it wins ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Direction {
    /// Towards higher cell numbers.
    Clockwise,
    /// Towards lower cell numbers.
    Anticlockwise,
}

impl Direction {
    /// Both directions, clockwise first.
    pub const ALL: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Clockwise => "clockwise",
            Self::Anticlockwise => "anticlockwise",
        }
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The cells 0 to `size - 1` in a circle. Its arithmetic takes cell numbers modulo the size.
///
/// ```
/// use oddsmith_ring::{Cell, Direction, Ring};
///
/// let ring = Ring::new(24)?;
/// assert_eq!(ring.distance(Cell(20), Cell(3)), 7);
/// assert_eq!(ring.advance(Cell(2), Direction::Anticlockwise, 5), Cell(21));
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ring {
    size: usize,
}

impl Ring {
    /// A ring of `size` cells.
    ///
    /// # Errors
    ///
    /// If `size` is 0, or more than [`MAX_CELLS`].
    pub fn new(size: usize) -> Result<Self> {
        match size {
            0 => Err(Error::NoCells),
            1..=MAX_CELLS => Ok(Self { size }),
            _ => Err(Error::TooManyCells(size)),
        }
    }

    /// The number of cells.
    pub fn size(self) -> usize {
        self.size
    }

    /// Every cell, clockwise from 0.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.size).map(Cell)
    }

    /// The number of steps between two cells by the shorter way.
    pub fn distance(self, a: Cell, b: Cell) -> usize {
        self.clockwise_distance(a, b)
            .min(self.clockwise_distance(b, a))
    }

    /// The number of steps clockwise from one cell to another.
    pub fn clockwise_distance(self, from: Cell, to: Cell) -> usize {
        (to.0 % self.size + self.size - from.0 % self.size) % self.size
    }

    /// The cell `steps` away in `direction`; negative steps go the other way.
    pub fn advance(self, from: Cell, direction: Direction, steps: i64) -> Cell {
        let steps = steps.rem_euclid(self.size as i64) as usize;
        let offset = match direction {
            Direction::Clockwise => steps,
            Direction::Anticlockwise => self.size - steps,
        };
        Cell((from.0 % self.size + offset) % self.size)
    }

    pub(crate) fn check(self, cell: Cell) -> Result<Cell> {
        if cell.0 >= self.size {
            return Err(Error::OffBoard {
                cell,
                size: self.size,
            });
        }
        Ok(cell)
    }
}
