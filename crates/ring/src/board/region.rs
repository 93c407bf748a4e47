//! The rings, lines and tracks that a board is made of, and counting steps along one.

use crate::{Cell, Direction, Expression};

/// What a roll past the finish of a track does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum End {
    /// It is wasted: the player stays put, and meets no effect.
    Stay,
    /// The steps left over are counted back from the finish.
    Bounce,
    /// It arrives.
    Pass,
}

/// How the cells of a region are joined to one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Shape {
    /// The last cell adjoins the first.
    Ring,
    /// A row of cells. A move can only go past an end of it by a link.
    Line,
    /// A line that is walked forwards, and whose last cell is the finish.
    Track(End),
}

/// A run of a board's cells that form one ring, line or track.
///
/// Forwards is towards higher cell numbers, which is [`Direction::Clockwise`] in any shape.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Region {
    name: String,
    shape: Shape,
    /// The number of its first cell, which the board sets.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) first: usize,
    size: usize,
    one_way: bool,
    pub(super) dice: Option<Expression>,
}

/// Where counting steps along a region leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// To this cell. The number is the steps counted, negative if the last of them went backwards.
    On(Cell, i64),
    /// Past the finish of a track, under [`End::Stay`].
    Wasted,
    /// Past an end of a line.
    Blocked,
}

impl Region {
    /// A region of `size` cells. A ring or a line is walked either way.
    pub fn new(shape: Shape, size: usize) -> Self {
        Self {
            name: String::new(),
            shape,
            first: 0,
            size,
            one_way: false,
            dice: None,
        }
    }

    /// The same region with a name, by which [`Board::cells`](crate::Board::cells) finds its cells.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        let name = name.trim().to_owned();
        Self { name, ..self }
    }

    /// The same region, walked forwards only.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self {
            one_way: true,
            ..self
        }
    }

    /// The same region with dice of its own, for the moves that start in it. `1` is a single step.
    #[must_use]
    pub fn with_dice(self, dice: Expression) -> Self {
        let dice = Some(dice);
        Self { dice, ..self }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// How its cells are joined.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether it is walked forwards only, as every track is.
    pub fn is_one_way(&self) -> bool {
        self.one_way || matches!(self.shape, Shape::Track(_))
    }

    /// The number of its cells.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Its cells in order, by their numbers on the board.
    pub fn cells(
        &self,
    ) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone + use<> {
        (self.first..self.first + self.size).map(Cell)
    }

    /// Whether `cell` is one of its cells.
    pub fn contains(&self, cell: Cell) -> bool {
        (self.first..self.first + self.size).contains(&cell.0)
    }

    /// The directions in which a player may walk.
    pub(crate) fn directions(&self) -> &'static [Direction] {
        match self.is_one_way() {
            true => &[Direction::Clockwise],
            false => &Direction::ALL,
        }
    }

    /// The cell next to `cell`, unless that is an end of a line or track.
    pub(crate) fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (last, is_ring) = (self.first + self.size - 1, self.shape == Shape::Ring);
        match direction {
            Direction::Clockwise if cell.0 == last => is_ring.then_some(Cell(self.first)),
            Direction::Clockwise => Some(Cell(cell.0 + 1)),
            Direction::Anticlockwise if cell.0 == self.first => is_ring.then_some(Cell(last)),
            Direction::Anticlockwise => Some(Cell(cell.0 - 1)),
        }
    }

    /// Counts `steps` from a cell of the region: forwards, or backwards if they are negative.
    pub(super) fn advance(&self, from: Cell, steps: i64) -> Reach {
        let (at, size) = ((from.0 - self.first) as i64, self.size as i64);
        let (to, last) = (at.saturating_add(steps), size - 1);
        let on = |index: i64, steps| Reach::On(Cell(self.first + index as usize), steps);
        match self.shape {
            _ if (0..=last).contains(&to) => on(to, steps),
            Shape::Ring => on((at + steps % size).rem_euclid(size), steps),
            _ if to < 0 && self.is_one_way() => on(0, steps),
            Shape::Line => Reach::Blocked,
            Shape::Track(End::Stay) => Reach::Wasted,
            Shape::Track(End::Bounce) => on((2 * last - to).max(0), -steps),
            Shape::Track(End::Pass) => on(last, steps),
        }
    }
}
