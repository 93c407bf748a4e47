//! Solved values, which know whether they are exact.

use oddsmith_engine::Direction;

/// A value under perfect play. The [`Goal`](crate::Goal) says what it measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// The true value, apart from rounding.
    Exact(f64),
    /// A lower bound from a pruned solve: play from its table achieves this much.
    AtLeast(f64),
}

impl Value {
    pub(crate) fn new(number: f64, pruned: bool) -> Self {
        if pruned {
            Self::AtLeast(number)
        } else {
            Self::Exact(number)
        }
    }

    /// The value if it is exact.
    pub const fn exact(self) -> Option<f64> {
        match self {
            Self::Exact(number) => Some(number),
            Self::AtLeast(_) => None,
        }
    }

    /// The number, which the true value equals or exceeds.
    pub const fn lower_bound(self) -> f64 {
        match self {
            Self::Exact(number) | Self::AtLeast(number) => number,
        }
    }
}

/// The value of each move on one board, the move's own points included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveValues(pub(crate) [Option<Value>; 4]);

impl MoveValues {
    /// The value of a move, or `None` if it is illegal. One that shifts a locked tile is worth 0.
    pub const fn get(&self, direction: Direction) -> Option<Value> {
        self.0[direction.index()]
    }

    /// The legal moves with their values, in the order of [`Direction::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = (Direction, Value)> + use<> {
        let moves = Direction::ALL.into_iter().zip(self.0);
        moves.filter_map(|(direction, value)| Some((direction, value?)))
    }

    /// The first of the best moves, or `None` when the game is over.
    pub fn best(&self) -> Option<(Direction, Value)> {
        self.iter()
            .min_by(|a, b| b.1.lower_bound().total_cmp(&a.1.lower_bound()))
    }
}
