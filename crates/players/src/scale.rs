//! What the value of a move measures.

use std::fmt;

/// The unit of the values that a search or a table gives to moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueScale {
    /// The points still to come.
    Points,
    /// A value from 0 to 1. From a table, it is the probability of reaching the goal. From a network, it is
    /// only a rating of how safe a move is, and must not be shown as a probability.
    Chance,
    /// A heuristic's own units, which only compare the moves of one board.
    Heuristic,
}

/// `points`, `chance` or `heuristic`.
impl fmt::Display for ValueScale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Points => "points",
            Self::Chance => "chance",
            Self::Heuristic => "heuristic",
        })
    }
}
