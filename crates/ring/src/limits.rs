//! The sizes past which a request is refused. Those of [`markov::limits`](crate::markov::limits)
//! apply too.

pub use oddsmith_dice::limits::{
    MAX_DICE, MAX_FACE, MAX_NESTING, MAX_NOTATION, MAX_OUTCOMES, MAX_WEIGHT_DIGITS,
};

/// Cells in a ring.
pub const MAX_CELLS: usize = 100_000;

/// Rolls in one simulation, counted as if every journey used all its turns.
pub const MAX_SIMULATED_TURNS: u64 = 10_000_000_000;

/// Cells, times the different steps that the rolls offer.
pub const MAX_MOVES: usize = 5_000_000;

/// The states of the optimal policy, times the farthest distance to a target, in a question about
/// the mean number of turns. The digits of each state's mean grow with its distance.
pub(crate) const MAX_OPTIMAL_WORK: u64 = 2_000_000_000;

/// Re-roll tokens.
pub const MAX_REROLLS: u32 = 100;

/// Turns lost to one effect.
pub const MAX_LOST_TURNS: u32 = 1_000;

/// Bytes in a board file.
pub const MAX_BOARD_FILE: usize = 4 << 20;

/// Rows in the tables of all cells of a board file.
pub const MAX_EFFECTS: usize = 500_000;

/// The effects that one turn can meet, times the states that it can meet, summed over all turns.
pub(crate) const MAX_TANGLE: u64 = 50_000_000;

/// Landings in one simulated turn, after which it counts as endless.
pub(crate) const MAX_LANDINGS_IN_A_TURN: usize = 1_000_000;
