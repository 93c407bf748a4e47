//! The first move of a search, which is made on the wide board.

use oddsmith_engine::{Bitboard, Board, BoardError, Direction, Lowering, Size, Slide};
use oddsmith_eval::Contract;

use crate::advice::comparable;

/// A value for each direction, by [`Direction::index`]. Those of illegal moves mean nothing.
pub(crate) type Values = [f32; 4];

#[derive(Clone, Copy)]
pub(crate) struct RootMove {
    pub(crate) direction: Direction,
    /// The afterstate that search goes on from, with its large tiles lowered.
    pub(crate) after: Bitboard,
    /// What search adds for this move: the gain between lowered tiles, if the contract wants it.
    pub(crate) reward: f32,
}

pub(crate) struct Root {
    pub(crate) size: Size,
    /// The board itself, with its large tiles lowered.
    pub(crate) lowered: Bitboard,
    moves: [Option<RootMove>; 4],
    /// A move that is left out because no board can hold its result.
    pub(crate) overflow: Option<BoardError>,
}

impl Root {
    pub(crate) fn new(board: &Board, contract: Contract) -> Self {
        let lowering = Lowering::new(board, contract.ceiling());
        let lowered = lowering.apply(board);
        let gains = if contract.adds_gains() {
            lowered.gains()
        } else {
            [0; 4]
        };
        let mut root = Self {
            size: board.size(),
            lowered,
            moves: [None; 4],
            overflow: None,
        };
        for direction in Direction::ALL {
            match board.slide(direction) {
                Ok(slide) => {
                    let reward = gains[direction.index()] as f32;
                    let lowered = |slide: Slide| RootMove {
                        direction,
                        after: lowering.apply(&slide.after),
                        reward,
                    };
                    root.moves[direction.index()] = slide.map(lowered);
                }
                Err(error) => root.overflow = Some(error),
            }
        }
        root
    }

    /// The legal moves, in the order of [`Direction::ALL`].
    pub(crate) fn moves(&self) -> impl Iterator<Item = &RootMove> + Clone {
        self.moves.iter().flatten()
    }

    /// The value of each legal move.
    pub(crate) fn values(&self, mut value: impl FnMut(&RootMove) -> f32) -> Values {
        self.moves
            .each_ref()
            .map(|slot| slot.as_ref().map_or(f32::NEG_INFINITY, &mut value))
    }

    /// One move; `None` if it is illegal.
    pub(crate) fn get(&self, direction: Direction) -> Option<&RootMove> {
        self.moves[direction.index()].as_ref()
    }

    /// The first legal move with the highest value, and among those with the highest `tie_break`.
    pub(crate) fn best(&self, values: &Values, tie_break: &Values) -> Option<&RootMove> {
        let merit = |candidate: &RootMove| {
            [values, tie_break].map(|values| comparable(values[candidate.direction.index()]))
        };
        self.moves().reduce(|best, other| {
            if merit(other) > merit(best) {
                other
            } else {
                best
            }
        })
    }
}
