//! The answer of a search.

use oddsmith_engine::{Board, Direction, LargeBoard, Slide};

use crate::Depth;

/// A legal move with its value, on a [`Board`] or a [`LargeBoard`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RatedMove<B = Board> {
    /// The move.
    pub direction: Direction,
    /// Its value, on the evaluator's scale.
    pub value: f32,
    /// The points that the slide earns.
    pub gain: u32,
    /// The board after the slide, before the spawn.
    pub after: B,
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

/// The value of every legal move on one [`Board`] or [`LargeBoard`].
#[derive(Clone, Debug, PartialEq)]
pub struct Advice<B = Board> {
    /// Best first.
    moves: Vec<RatedMove<B>>,
    depth: Depth,
    nodes: u64,
}

impl Advice {
    /// Ranks `moves`, which a search to `depth` valued with `nodes` evaluations. Moves of equal value
    /// keep their order.
    pub fn new(moves: impl IntoIterator<Item = RatedMove>, depth: Depth, nodes: u64) -> Self {
        Self::ranking(moves.into_iter().collect(), depth, nodes)
    }
}

impl<B> Advice<B> {
    pub(crate) fn ranking(mut moves: Vec<RatedMove<B>>, depth: Depth, nodes: u64) -> Self {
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
    pub fn ranked(&self) -> &[RatedMove<B>] {
        &self.moves
    }

    /// One move; `None` if it is illegal.
    pub fn get(&self, direction: Direction) -> Option<&RatedMove<B>> {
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

/// For code that treats boards of all sizes alike.
impl From<Advice> for Advice<LargeBoard> {
    fn from(advice: Advice) -> Self {
        let widened = |rated: RatedMove| RatedMove {
            direction: rated.direction,
            value: rated.value,
            gain: rated.gain,
            after: rated.after.into(),
        };
        let moves = advice.moves.into_iter().map(widened).collect();
        Self::ranking(moves, advice.depth, advice.nodes)
    }
}

/// Ranks NaN last, and -0 with 0.
pub(crate) fn comparable(value: f32) -> f32 {
    value.max(f32::NEG_INFINITY) + 0.0
}
