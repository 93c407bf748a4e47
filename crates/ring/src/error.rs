use crate::limits::MAX_CELLS;
use crate::{Cell, DiceError, markov};

/// The result of anything in this crate that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a ring, a walk or a question about it was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A ring of 0 cells.
    #[error("a ring needs at least one cell")]
    NoCells,
    /// A ring of more than [`MAX_CELLS`] cells.
    #[error("a ring of {0} cells is past the limit of {MAX_CELLS}")]
    TooManyCells(usize),
    /// A cell that the ring does not have.
    #[error("cell {cell} is off the board, whose cells are 0 to {}", size - 1)]
    OffBoard {
        /// The cell asked for.
        cell: Cell,
        /// The number of cells.
        size: usize,
    },
    /// A walk without a target.
    #[error("a walk needs at least one target")]
    NoTarget,
    /// A [`Rule`](crate::Rule) returned a move from another situation.
    #[error("the rule chose a move that the roll does not allow at cell {0}")]
    IllegalMove(Cell),
    /// A request is past one of the [`limits`](crate::limits).
    #[error("too large: this needs more than {limit} {what}")]
    TooLarge {
        /// What there would be too many of.
        what: &'static str,
        /// How many are allowed.
        limit: u64,
    },
    /// The dice were refused.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// The chain under the walk was refused, which means that it is too large.
    #[error(transparent)]
    Markov(#[from] markov::Error),
}

impl Error {
    pub(crate) fn check(what: &'static str, amount: u64, limit: u64) -> Result<()> {
        if amount > limit {
            return Err(Self::TooLarge { what, limit });
        }
        Ok(())
    }
}
