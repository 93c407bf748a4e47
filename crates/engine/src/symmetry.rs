//! The rotations and reflections of a board.

use std::fmt;

use crate::{Cell, Direction, Size};

/// One of the eight ways to turn or mirror a board.
///
/// Each is some of three steps, in this order: swap left and right, swap top and bottom, and swap
/// rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// Left and right change places.
    MirrorLeftRight,
    /// Top and bottom change places.
    MirrorTopBottom,
    /// Half a turn.
    HalfTurn,
    /// Rows become columns.
    Transpose,
    /// A quarter turn anticlockwise.
    TurnAnticlockwise,
    /// A quarter turn clockwise.
    TurnClockwise,
    /// The mirror image in the diagonal from the top right to the bottom left.
    AntiTranspose,
}

impl Symmetry {
    /// Every symmetry. The first four keep the size of any board.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::MirrorLeftRight,
        Self::MirrorTopBottom,
        Self::HalfTurn,
        Self::Transpose,
        Self::TurnAnticlockwise,
        Self::TurnClockwise,
        Self::AntiTranspose,
    ];

    /// The symmetries that map a board of this size onto itself.
    #[inline]
    pub fn of(size: Size) -> &'static [Self] {
        if size.rows() == size.columns() {
            &Self::ALL
        } else {
            &Self::ALL[..4]
        }
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        match self {
            Self::TurnAnticlockwise => Self::TurnClockwise,
            Self::TurnClockwise => Self::TurnAnticlockwise,
            mirror => mirror,
        }
    }

    /// The size of the image of a board.
    pub fn size(self, size: Size) -> Size {
        if self.transposes() {
            size.transposed()
        } else {
            size
        }
    }

    /// Where `cell` of a board of this size goes; `None` if it is off that board.
    pub const fn cell(self, cell: Cell, size: Size) -> Option<Cell> {
        if !size.contains(cell) {
            return None;
        }
        let (mut row, mut column) = (cell.row(), cell.column());
        if self.reverses_columns() {
            column = size.columns() - 1 - column;
        }
        if self.reverses_rows() {
            row = size.rows() - 1 - row;
        }
        if self.transposes() {
            Cell::new(column, row)
        } else {
            Cell::new(row, column)
        }
    }

    /// The move on the image that matches `direction` on the original.
    pub const fn direction(self, direction: Direction) -> Direction {
        // An index has the axis in bit 1, and the end of that axis in bit 0.
        let index = direction.index();
        let reversed = if index < 2 {
            self.reverses_rows()
        } else {
            self.reverses_columns()
        };
        Direction::ALL[index ^ (reversed as usize) ^ (2 * self.transposes() as usize)]
    }

    #[inline]
    pub(crate) const fn reverses_columns(self) -> bool {
        self as u8 & 1 != 0
    }

    #[inline]
    pub(crate) const fn reverses_rows(self) -> bool {
        self as u8 & 2 != 0
    }

    #[inline]
    pub(crate) const fn transposes(self) -> bool {
        self as u8 & 4 != 0
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Identity => "as written",
            Self::MirrorLeftRight => "mirrored left to right",
            Self::MirrorTopBottom => "mirrored top to bottom",
            Self::HalfTurn => "turned half round",
            Self::Transpose => "transposed",
            Self::TurnAnticlockwise => "turned anticlockwise",
            Self::TurnClockwise => "turned clockwise",
            Self::AntiTranspose => "transposed and turned half round",
        })
    }
}
