//! The answer to a problem.

use crate::{MoveValues, Value};

/// The answer to a [`Problem`](crate::Problem).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution {
    pub(crate) value: Value,
    pub(crate) moves: Option<MoveValues>,
    pub(crate) counts: Counts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counts {
    pub(crate) states: u64,
    pub(crate) afterstates: u64,
}

impl Solution {
    /// The value of the start. For a whole game it is the expected value over the openings, or the worst of them for
    /// [`Goal::Forced`](crate::Goal::Forced).
    pub const fn value(&self) -> Value {
        self.value
    }

    /// The value of each first move; `None` if play opens with spawns.
    pub const fn moves(&self) -> Option<MoveValues> {
        self.moves
    }

    /// The number of boards with the player to move, up to symmetry and with the lost ones. Play
    /// stops at a goal tile, so only the other two goals count the states of the whole game.
    pub const fn states(&self) -> u64 {
        self.counts.states
    }

    /// The number of boards that wait for a spawn, counted like [`Solution::states`].
    pub const fn afterstates(&self) -> u64 {
        self.counts.afterstates
    }
}
