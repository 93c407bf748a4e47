//! The choices of how, and how far, a described player looks ahead.

use std::fmt;
use std::str::FromStr;

use oddsmith_engine::{Board, Size};
use oddsmith_eval::TunedFor;
use oddsmith_search::{Depth, Limits, SearchError};

use super::error::DescriptionError;

/// One of the searches of `oddsmith-search`, by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SearchKind {
    /// Any legal move.
    Random,
    /// The best board after the slide.
    Greedy,
    /// The best move against the worst spawns, trying every line.
    Minimax,
    /// Minimax without the lines that cannot matter.
    AlphaBeta,
    /// The best move on average over the spawns.
    #[default]
    Expectimax,
}

impl SearchKind {
    /// Every search.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Greedy,
        Self::Minimax,
        Self::AlphaBeta,
        Self::Expectimax,
    ];

    /// The name in lower case, such as `alphabeta`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Minimax => "minimax",
            Self::AlphaBeta => "alphabeta",
            Self::Expectimax => "expectimax",
        }
    }

    /// Whether it looks beyond its own next slide. If not, limits have no effect on it.
    pub const fn looks_ahead(self) -> bool {
        !matches!(self, Self::Random | Self::Greedy)
    }

    /// On large boards, the weights that were tuned for alpha-beta play best under every search.
    pub(crate) const fn tuned_for(self, size: Size) -> TunedFor {
        match self {
            _ if !size.fits_bitboard() => TunedFor::AlphaBeta,
            Self::Minimax | Self::AlphaBeta => TunedFor::AlphaBeta,
            Self::Random | Self::Greedy | Self::Expectimax => TunedFor::Expectimax,
        }
    }
}

impl fmt::Display for SearchKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SearchKind {
    type Err = DescriptionError;

    fn from_str(text: &str) -> Result<Self, DescriptionError> {
        let name = text.to_ascii_lowercase().replace("alpha-beta", "alphabeta");
        let found = Self::ALL.iter().find(|search| search.name() == name);
        (found.copied()).ok_or_else(|| DescriptionError::UnknownSearch(text.into()))
    }
}

/// A depth that can be written down, unlike the function in [`Limits::adaptive`]: a number, or `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DepthChoice {
    /// The same on every board.
    Fixed(Depth),
    /// [`Depth::by_distinct_tiles`] up to 4x4, and [`Depth::by_empty_cells`] on larger boards.
    Auto,
}

impl DepthChoice {
    pub(super) fn limits(self) -> Limits {
        match self {
            Self::Fixed(depth) => Limits::depth(depth),
            Self::Auto => Limits::adaptive(|board: &Board| match board.size().fits_bitboard() {
                true => Depth::by_distinct_tiles(board),
                false => Depth::by_empty_cells(board),
            }),
        }
    }
}

impl From<Depth> for DepthChoice {
    fn from(depth: Depth) -> Self {
        Self::Fixed(depth)
    }
}

impl FromStr for DepthChoice {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Self, SearchError> {
        if text.eq_ignore_ascii_case("auto") {
            Ok(Self::Auto)
        } else {
            text.parse().map(Self::Fixed)
        }
    }
}

impl fmt::Display for DepthChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(depth) => depth.fmt(f),
            Self::Auto => f.write_str("auto"),
        }
    }
}
