//! The cells that one table of weights looks at.

use std::{cmp::Reverse, fmt, str::FromStr};

use oddsmith_engine::{Cell, Size};

use crate::ShapeError;

/// Up to seven different cells of the 4x4 board, written as hex digits: `0123` is the top row.
///
/// A pattern of `n` cells has one weight for each of the 16^`n` ways to fill them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(Vec<Cell>);

impl Pattern {
    /// The most cells in a pattern. Seven take 1 GiB of floats.
    pub const MAX_CELLS: usize = 7;

    /// The pattern of these cells, in this order.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to [`Pattern::MAX_CELLS`] cells of a 4x4 board, all different.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, ShapeError> {
        let cells: Vec<Cell> = cells.into_iter().take(Self::MAX_CELLS + 1).collect();
        if !(1..=Self::MAX_CELLS).contains(&cells.len()) {
            return Err(ShapeError::PatternLength);
        }
        if let Some(&cell) = cells.iter().find(|&&cell| !Size::STANDARD.contains(cell)) {
            return Err(ShapeError::OffBoard(cell));
        }
        let pattern = Self(cells);
        if (1..pattern.0.len()).any(|place| pattern.0[..place].contains(&pattern.0[place])) {
            return Err(ShapeError::RepeatedCell(pattern.to_string()));
        }
        Ok(pattern)
    }

    /// The cells, as they were given.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The cells as the digits of an index, the lowest first: inner cells, then edges, then corners.
    ///
    /// Large tiles sit still at the rim, so this puts the weights of successive boards side by side.
    pub(crate) fn digits(&self) -> Vec<Cell> {
        let at_rim = |line: usize| u8::from(line == 0 || line == 3);
        let mut cells = self.0.clone();
        cells.sort_by_key(|cell| {
            (
                at_rim(cell.row()) + at_rim(cell.column()),
                Reverse(cell.index()),
            )
        });
        cells
    }

    pub(crate) fn weight_count(&self) -> usize {
        1 << (4 * self.0.len())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|cell| write!(f, "{:x}", cell.index()))
    }
}

impl FromStr for Pattern {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let cell = |digit: char| Cell::from_index(digit.to_digit(16)? as usize);
        let cells: Option<Vec<Cell>> = text.trim().chars().map(cell).collect();
        Self::new(cells.ok_or_else(|| ShapeError::NotAPattern(text.into()))?)
    }
}
