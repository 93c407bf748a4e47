//! The sizes past which a request is refused with [`Error::TooLarge`](crate::Error::TooLarge).

pub use oddsmith_exact::limits::{
    MAX_BOUND_DIGITS, MAX_DIGITS, MAX_EXPONENT, MAX_NUMBER_LENGTH, MAX_TOTAL_DIGITS, MAX_WORK,
};

/// States in one model.
pub const MAX_STATES: usize = 2_000_000;

/// Transitions with a chance above zero in one model, and entries in a dense matrix.
pub const MAX_TRANSITIONS: usize = 20_000_000;

/// States in a [game](crate::games), which is stored more tightly than other models.
pub const MAX_GAME_STATES: usize = 10_000_000;

/// Moves in a game, and their outcomes, together.
pub const MAX_GAME_TRANSITIONS: usize = 100_000_000;

/// Turns in a question with a limit on turns.
pub const MAX_TURNS: usize = 100_000;

/// Decimal digits in all the numerators of a list of answers by turn.
pub const MAX_LISTED_DIGITS: usize = 150_000_000;

/// Players in a race.
pub const MAX_PLAYERS: usize = 100;

/// Estimated operations on machine words for one race: up to a minute on one core.
pub const MAX_RACE_WORK: u64 = 20_000_000_000;

/// The squared lengths, in machine words, of all independent estimates of one question. Writing a
/// number in decimal costs that much, and far more than finding it.
pub(crate) const MAX_ESTIMATE_WORK: u64 = 3_000_000_000;

/// Entries in the solver's triangular factors, where a sparse one counts as two.
pub(crate) const MAX_FILL: usize = 100_000_000;

/// States, times the changes of policy from turn to turn, in a [`Plan`](crate::Plan).
pub(crate) const MAX_PLAN: usize = 100_000_000;

/// Bytes in the file of a model.
pub const MAX_FILE: usize = 256 << 20;

/// Lines in a matrix file. Its cells count as transitions.
pub const MAX_MATRIX_LINES: usize = 100_000;

/// Lines in an edge list.
pub const MAX_EDGE_LINES: usize = 2_000_000;

/// Reward models in a DRN file.
pub const MAX_REWARD_MODELS: usize = 100;

/// Labels on states, and rewards other than zero, in a DRN file.
pub const MAX_LABELS: usize = 5_000_000;
