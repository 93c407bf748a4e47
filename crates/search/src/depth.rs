//! How far a search looks ahead.

use std::{fmt, str::FromStr};

use oddsmith_engine::Board;

use crate::SearchError;

/// The limits of one decision: the [`Limits`](oddsmith_game::Limits) of any search, with a depth that
/// may depend on the [`Board`]. A depth above [`Depth::MAX`] counts as that.
///
/// ```
/// use std::time::Duration;
/// use oddsmith_search::{Depth, Limits};
///
/// let quick = Limits::depth(Depth::new(6)?).with_time(Duration::from_millis(1));
/// let by_board = Limits::adaptive(Depth::by_distinct_tiles).with_nodes(1_000_000);
/// # Ok::<(), oddsmith_search::SearchError>(())
/// ```
pub type Limits = oddsmith_game::Limits<Board>;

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
    /// room for error. A rule for [`Limits::adaptive`](oddsmith_game::Limits::adaptive),
    /// meant for expectimax with a cutoff.
    pub fn by_distinct_tiles(board: &Board) -> Self {
        let present = (board.tiles()).fold(0u32, |set, tile| set | tile.value());
        Self::clamped(present.count_ones().max(5) - 1)
    }

    /// Three moves with 4 empty cells or fewer, one with 25 or more, and otherwise two. A crowded board
    /// is both risky and cheap to search. This is the usual rule for boards above 4x4.
    pub fn by_empty_cells(board: &Board) -> Self {
        Self(match board.empty_cells().len() {
            ..=4 => 3,
            25.. => 1,
            _ => 2,
        })
    }

    /// The number of moves.
    pub const fn get(self) -> u32 {
        self.0 as u32
    }
}

impl From<Depth> for u8 {
    fn from(depth: Depth) -> Self {
        depth.0
    }
}

impl From<Depth> for Limits {
    fn from(depth: Depth) -> Self {
        Self::depth(depth)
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
