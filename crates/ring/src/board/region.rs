//! The rings, lines and tracks that a board is made of, and counting steps along one.

use std::cmp::Ordering;

use super::names::tidy;
use crate::{Cell, Direction, Error, Expression, Result};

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
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) goal: Option<Cell>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) retreat: Option<Cell>,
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
            goal: None,
            retreat: None,
        }
    }

    /// The same region with a name, by which [`Board::cells`](crate::Board::cells) finds its cells.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        let name = tidy(name);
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

    /// The same region, in which every move sets off on the shortest way to `goal`, one of its cells.
    ///
    /// The player chooses if both ways are equally long. From the goal, only a link leads on.
    #[must_use]
    pub fn towards(self, goal: Cell) -> Self {
        let goal = Some(goal);
        Self { goal, ..self }
    }

    /// The same region, in which the player may turn back to `cell` at the start of any turn.
    ///
    /// That turn and each later one is then a single step, until the player is on `cell`. The steps
    /// take the shortest way, or go backwards in a one-way region. Cells have no effect on the way,
    /// but a target still counts. Turning back also ends a trial or a hold.
    #[must_use]
    pub fn with_retreat_to(self, cell: Cell) -> Self {
        let retreat = Some(cell);
        Self { retreat, ..self }
    }

    /// The cell that every move heads [`towards`](Self::towards), if there is one.
    pub fn goal(&self) -> Option<Cell> {
        self.goal
    }

    /// The cell that the player may [turn back to](Self::with_retreat_to), if there is one.
    pub fn retreat(&self) -> Option<Cell> {
        self.retreat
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

    /// Checks the rules of a region whose place on the board is known.
    pub(super) fn check(&mut self) -> Result<()> {
        // A deserialised region has not been through `named`.
        self.name = tidy(&self.name);
        let mut ends = self.goal.into_iter().chain(self.retreat);
        let fault = match ends.find(|&cell| !self.contains(cell)) {
            Some(cell) => {
                format!("a region cannot head or turn back to cell {cell}, which is outside it")
            }
            None if self.goal.is_some() && self.is_one_way() => {
                "a region that is walked one way cannot also head towards a cell".to_owned()
            }
            None => return Ok(()),
        };
        Err(Error::BadRule(fault))
    }

    /// The directions in which a move may set off from `cell`.
    pub(crate) fn directions(&self, cell: Cell) -> &'static [Direction] {
        match self.goal {
            Some(goal) => self.shortest_ways(cell, goal),
            None if self.is_one_way() => &[Direction::Clockwise],
            None => &Direction::ALL,
        }
    }

    /// The directions in which a player on `cell` can turn back.
    pub(crate) fn retreat_directions(&self, cell: Cell) -> &'static [Direction] {
        match self.retreat.filter(|&end| end != cell) {
            Some(end) if !self.is_one_way() => self.shortest_ways(cell, end),
            Some(end) if end < cell || self.shape == Shape::Ring => &[Direction::Anticlockwise],
            _ => &[],
        }
    }

    fn shortest_ways(&self, from: Cell, to: Cell) -> &'static [Direction] {
        let clockwise = (to.0 + self.size - from.0) % self.size;
        let order = match self.shape {
            Shape::Ring => (2 * clockwise).cmp(&self.size),
            _ => from.cmp(&to),
        };
        match order {
            _ if from == to => &[],
            Ordering::Less => &[Direction::Clockwise],
            Ordering::Equal => &Direction::ALL,
            Ordering::Greater => &[Direction::Anticlockwise],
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
