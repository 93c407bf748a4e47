//! The error for a description that does not make a player.

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::{Rules, Size};
use oddsmith_eval::{WeightsError, WeightsFileError};
use oddsmith_ntuple::ReadError;

/// The error for an invalid [`Description`](super::Description), or a part of one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DescriptionError {
    /// The text does not name a search.
    #[error("`{0}` is not a search: write random, greedy, minimax, alphabeta or expectimax")]
    UnknownSearch(String),
    /// The text does not name a built-in evaluator.
    #[error("`{0}` is not an evaluator: write score, snake, spd, zsl, matrices or ntuple")]
    UnknownEvaluator(String),
    /// A file of hand-made weights cannot be used.
    #[error(transparent)]
    WeightsFile(#[from] WeightsFileError),
    /// A network cannot be read, or the file holds no evaluator at all.
    #[error(transparent)]
    Network(#[from] ReadError),
    /// A weight is out of its range.
    #[error("{evaluator}: {cause}")]
    #[non_exhaustive]
    Weights {
        /// The evaluator's name.
        evaluator: String,
        /// Which weight.
        cause: WeightsError,
    },
    /// The evaluator is not made for the board.
    #[error("{evaluator} is made for 4x4 boards, not {size}; the evaluator `score` suits any size")]
    #[non_exhaustive]
    Size {
        /// The evaluator's name.
        evaluator: String,
        /// The size of the board.
        size: Size,
    },
    /// Tables were given with another search or a hand-made evaluator.
    #[error("tables can only be used with expectimax on a network")]
    TablesNeedNetwork,
    /// All tables were solved for other rules than these.
    #[error("no table was solved for a {} board with 4s at probability {}", .0.size(), .0.four())]
    NoTableFits(Rules),
    /// The random player was to be tuned.
    #[error("the random player has no weights to tune")]
    NothingToTune,
    /// A network was to be tuned.
    #[error("a network cannot be tuned; train it instead, as `oddsmith train` does")]
    TunedNetwork,
    /// Weight matrices were to be rounded.
    #[error("only the weights of `score` can be rounded")]
    RoundedMatrices,
}

impl Classify for DescriptionError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}
