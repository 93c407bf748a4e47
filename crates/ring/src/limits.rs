//! The limits on the size of a request. Those of [`markov::limits`](crate::markov::limits) apply too.

pub use oddsmith_dice::limits::{
    MAX_DICE, MAX_FACE, MAX_NESTING, MAX_NOTATION, MAX_OUTCOMES, MAX_WEIGHT_DIGITS,
};

/// Cells of a board.
pub const MAX_CELLS: usize = 100_000;

/// Regions of a board.
pub const MAX_REGIONS: usize = 1_000;

/// Links of a board. One that leads both ways counts as two.
pub const MAX_LINKS: usize = 10_000;

/// Parameters of a board.
pub const MAX_PARAMETERS: usize = 100;

/// Different dice and tests in the effects and links of a board.
pub const MAX_EXPRESSIONS: usize = 1_000;

/// Named rolls around one effect.
pub const MAX_NAMED_ROLLS: usize = 10;

/// Trials that one landing can ask for.
pub const MAX_TRIALS: u32 = 100;

/// The number of doubles in a row that brings a penalty.
pub const MAX_DOUBLES: u32 = 100;

/// Links with a test on the route of one move.
pub const MAX_TESTS_IN_A_MOVE: usize = 8;

/// Steps along all the routes that one roll allows, on a board with links.
pub const MAX_TRACED_STEPS: u64 = 100_000;

/// Rolls in one simulation, counted as if every journey used all its turns.
pub const MAX_SIMULATED_TURNS: u64 = 10_000_000_000;

/// Cells, times the different steps that the rolls offer.
pub const MAX_MOVES: usize = 5_000_000;

/// Re-roll tokens.
pub const MAX_REROLLS: u32 = 100;

/// Turns lost to one effect.
pub const MAX_LOST_TURNS: u32 = 1_000;

/// Bytes in a board file.
pub const MAX_BOARD_FILE: usize = 4 << 20;

/// Rows in the tables of all cells of a board file. Each cell that an effect lists counts as one.
pub const MAX_EFFECTS: usize = 500_000;

/// The work of finding where turns end, when effects lead to further effects. For each cell that a
/// turn can start from, it is the effects that the turn can meet times the states that it can pass.
pub(crate) const MAX_TANGLE: u64 = 50_000_000;
