//! What every search offers.

use oddsmith_engine::{Board, BoardError, Player, Size};
use oddsmith_eval::Explanation;

use crate::{Advice, Depth, Forecast, Limits, RatedMove};

/// A [`Player`] that can also value every move.
///
/// [`Player::choose`] finds only the best move, which can be much quicker. Either way a decision
/// depends on the board and the settings alone, never on earlier decisions. Ties go to the first of
/// [`Direction::ALL`](oddsmith_engine::Direction::ALL), except as [`Minimax`](crate::Minimax) describes.
pub trait Search: Player + Send {
    /// Values every legal move on `board`.
    ///
    /// # Errors
    ///
    /// If the evaluator is made for another size, or a move would merge two of the largest tiles.
    fn advise(&mut self, board: &Board) -> Result<Advice, SearchError>;

    /// Sets the limits of the decisions to come. A search that never looks ahead is within any.
    fn set_limits(&mut self, limits: Limits);

    /// Why a move of this search's [`Advice`] on `board` has its value. `depth` is that of the advice.
    ///
    /// This searches the move again, and no limit cuts it short. A search that does not override it
    /// gives the move alone, without reasons.
    fn forecast(&mut self, board: &Board, rated: &RatedMove, depth: Depth) -> Forecast {
        let _ = (board, depth);
        Forecast::without_line(rated, Explanation::new(rated.value))
    }
}

macro_rules! forward_search {
    ($($pointer:ty),*) => {$(
        #[deny(clippy::missing_trait_methods)]
        impl<S: Search + ?Sized> Search for $pointer {
            fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
                (**self).advise(board)
            }

            fn set_limits(&mut self, limits: Limits) {
                (**self).set_limits(limits);
            }

            fn forecast(&mut self, board: &Board, rated: &RatedMove, depth: Depth) -> Forecast {
                (**self).forecast(board, rated, depth)
            }
        }
    )*};
}

forward_search!(&mut S, Box<S>);

/// Why a search cannot be set up or run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The evaluator is made for boards of another size.
    #[error("the evaluator does not support a {0} board")]
    UnsupportedSize(Size),
    /// [`Safety`](crate::Safety) was asked about a board above 4x4.
    #[error("safe moves are counted on boards up to 4x4, not {0}")]
    SafetySize(Size),
    /// A move cannot be made on the board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// Data that the player reads as it goes, such as a table, is damaged. The text says which and how.
    #[error("{0}")]
    Source(String),
    /// The depth is out of range, or not a number.
    #[error("`{0}` is not a valid depth; a search looks 1 to {max} moves ahead", max = Depth::MAX)]
    Depth(String),
    /// The cutoff is out of range, or not a number.
    #[error("`{0}` is not a valid cutoff; use a probability from 0 to 1, such as 0.0001")]
    Cutoff(String),
    /// The number of threads is out of range, or the system refused to start them.
    #[error("cannot search on {count} threads: {reason}")]
    Threads {
        /// The number asked for.
        count: usize,
        /// Why not.
        reason: String,
    },
}

impl oddsmith_base::Classify for SearchError {
    fn kind(&self) -> oddsmith_base::ErrorKind {
        match self {
            Self::Threads { .. } => oddsmith_base::ErrorKind::Io,
            _ => oddsmith_base::ErrorKind::BadInput,
        }
    }
}
