//! Why a description makes no player.

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::{Rules, Size};
use oddsmith_eval::{WeightsError, WeightsFileError};
use oddsmith_ntuple::ReadError;

/// Why a [`Description`](super::Description), or a part of one, makes no player.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DescriptionError {
    /// The text names no search.
    #[error("`{0}` is no search: write random, greedy, minimax, alphabeta or expectimax")]
    UnknownSearch(String),
    /// The text names no built-in evaluator.
    #[error("`{0}` is no evaluator: write score, snake, spd, zsl, matrices or ntuple")]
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
    #[error("tables go only with expectimax on a network")]
    TablesNeedNetwork,
    /// All tables were solved for other rules than these.
    #[error("no table is for a {} board with 4s at {}", .0.size(), .0.four())]
    NoTableFits(Rules),
    /// The random player was to be tuned.
    #[error("the random player has no weights to tune")]
    NothingToTune,
    /// A network was to be tuned.
    #[error("a network is not tuned, but trained")]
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
