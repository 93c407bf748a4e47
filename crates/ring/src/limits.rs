//! The sizes past which a request is refused. Those of [`markov::limits`](crate::markov::limits)
//! apply too.

/// Cells in a ring.
pub const MAX_CELLS: usize = 100_000;

/// Characters in a dice expression.
pub const MAX_NOTATION: usize = 10_000;

/// Dice in one roll.
pub const MAX_DICE: usize = 100;

/// Faces of one die, and different results of one roll.
pub const MAX_OUTCOMES: usize = 10_000;

/// The size of a face or a constant.
pub const MAX_FACE: i64 = 1_000_000;

/// Rolls in one simulation, counted as if every journey used all its turns.
pub const MAX_SIMULATED_TURNS: u64 = 10_000_000_000;
