//! How far a search looks ahead.

use std::{fmt, str::FromStr};

use oddsmith_engine::{Board, Tile};

use crate::SearchError;

/// A number of the player's own moves to look ahead. Depth 1 picks the best afterstate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(pub(crate) u8);

impl Depth {
    /// One move: greedy play.
    pub const MIN: Self = Self(1);
    /// The deepest search. Only small boards and tight cutoffs get there.
    pub const MAX: Self = Self(64);

    /// The depth of this many moves.
    ///
    /// # Errors
    ///
    /// Unless `moves` is from 1 to 64.
    pub fn new(moves: u32) -> Result<Self, SearchError> {
        let depth = Self::clamped(moves);
        if depth.get() == moves {
            Ok(depth)
        } else {
            Err(SearchError::Depth(moves.to_string()))
        }
    }

    /// The depth nearest to this many moves.
    pub const fn clamped(moves: u32) -> Self {
        match moves {
            0 => Self::MIN,
            _ if moves > Self::MAX.get() => Self::MAX,
            _ => Self(moves as u8),
        }
    }

    /// One less than the number of different tiles, and at least 4: the more kinds of tile, the less
    /// room for error. A rule for [`Limits::adaptive`](crate::Limits::adaptive),
    /// meant for expectimax with a cutoff.
    pub fn by_distinct_tiles(board: &Board) -> Self {
        let distinct = Tile::all()
            .filter(|&tile| board.tiles().any(|other| other == tile))
            .count();
        Self::clamped(distinct.max(5) as u32 - 1)
    }

    /// The number of moves.
    pub const fn get(self) -> u32 {
        self.0 as u32
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Depth {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Self, SearchError> {
        Self::new(
            text.trim()
                .parse()
                .map_err(|_| SearchError::Depth(text.into()))?,
        )
    }
}
