//! The answer of a search.

use oddsmith_engine::{Board, Direction, Slide};

use crate::Depth;

/// A legal move with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RatedMove {
    /// The move.
    pub direction: Direction,
    /// Its value, on the evaluator's scale.
    pub value: f32,
    /// The points that the slide earns.
    pub gain: u32,
    /// The board after the slide, before the spawn.
    pub after: Board,
}

impl RatedMove {
    /// The move `direction`, which makes `slide` and is worth `value`.
    pub fn new(direction: Direction, slide: Slide, value: f32) -> Self {
        Self {
            direction,
            value,
            gain: slide.gain,
            after: slide.after,
        }
    }
}

/// The value of every legal move on one [`Board`].
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Best first.
    moves: Vec<RatedMove>,
    depth: Depth,
    nodes: u64,
}

impl Advice {
    /// Ranks `moves`, which a search to `depth` valued with `nodes` evaluations. Moves of equal value
    /// keep their order.
    pub fn new(moves: impl IntoIterator<Item = RatedMove>, depth: Depth, nodes: u64) -> Self {
        let mut moves = Vec::from_iter(moves);
        moves.sort_by(|a, b| comparable(b.value).total_cmp(&comparable(a.value)));
        Self {
            moves,
            depth,
            nodes,
        }
    }

    /// The move to play; `None` when the game is over.
    pub fn best(&self) -> Option<Direction> {
        self.moves.first().map(|best| best.direction)
    }

    /// The legal moves, best first.
    pub fn ranked(&self) -> &[RatedMove] {
        &self.moves
    }

    /// One move; `None` if it is illegal.
    pub fn get(&self, direction: Direction) -> Option<&RatedMove> {
        self.moves.iter().find(|rated| rated.direction == direction)
    }

    /// The depth that the values come from: the last one that was completed.
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// The number of evaluations, at all depths.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Ranks NaN last, and -0 with 0.
pub(crate) fn comparable(value: f32) -> f32 {
    value.max(f32::NEG_INFINITY) + 0.0
}
