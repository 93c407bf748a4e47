//! What perfect play is to achieve.

use std::{fmt, str::FromStr};

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::Tile;

/// What perfect play is to achieve, and so what a value means.
///
/// ```
/// use oddsmith_engine::Tile;
/// use oddsmith_solve::Goal;
///
/// assert_eq!("score".parse(), Ok(Goal::Score));
/// assert_eq!("2048".parse(), Ok(Goal::Tile(Tile::WINNING)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The highest expected score. A value is the expected number of points still to come.
    Score,
    /// This tile or a larger one. A value is the probability of making it.
    Tile(Tile),
    /// The largest tile against an opponent who picks every spawn. A value is that tile's face value.
    Forced,
}

/// The text is not the name of a goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a goal: write score, forced, or a power of two from 2 to 131072")]
pub struct ParseGoalError(String);

impl Classify for ParseGoalError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score => f.pad("score"),
            Self::Tile(tile) => tile.fmt(f),
            Self::Forced => f.pad("forced"),
        }
    }
}

impl FromStr for Goal {
    type Err = ParseGoalError;

    fn from_str(text: &str) -> Result<Self, ParseGoalError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "score" => Ok(Self::Score),
            "forced" => Ok(Self::Forced),
            number => match number.parse::<Tile>() {
                Ok(tile) if !tile.is_empty() => Ok(Self::Tile(tile)),
                _ => Err(ParseGoalError(text.into())),
            },
        }
    }
}
