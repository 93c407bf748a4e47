//! Which weights a network has.

use std::{fmt, str::FromStr};

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::Tile;

use crate::Pattern;

const NAMED: [(&str, &str); 2] = [
    ("4x6", "012345 456789 012456 45689a"),
    (
        "8x6",
        "012456 456789 012345 234569 01259a 345678 134567 01489a",
    ),
];

/// Stages and ranking look only at tiles from this one up, so that one byte tells which are there.
pub(crate) const LEAST_LARGE_TILE: u32 = 256;

/// The patterns of a network, its stages, and how it sees large tiles.
///
/// ```
/// use oddsmith_ntuple::Shape;
///
/// let shape: Shape = "4x6".parse()?;
/// assert_eq!(shape.to_string(), "012345,456789,012456,45689a");
/// assert_eq!(shape.with_stages([16384])?.weight_count(), 2 * 4 * 16usize.pow(6));
/// # Ok::<(), oddsmith_ntuple::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    patterns: Vec<Pattern>,
    stages: Vec<u32>,
    ranked_from: Option<Tile>,
}

/// Why a [`Shape`] or a [`Pattern`] is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is neither a name nor hex digits.
    #[error("`{0}` is not a pattern: write 4x6, 8x6, or cells as hex digits, such as 0123,4567")]
    NotAPattern(String),
    /// A pattern is empty or too long.
    #[error("a pattern has 1 to {} cells", Pattern::MAX_CELLS)]
    PatternLength,
    /// A pattern names a cell outside the 4x4 board.
    #[error("{0} is off the 4x4 board that a network plays on")]
    OffBoard(oddsmith_engine::Cell),
    /// A pattern names a cell twice.
    #[error("the pattern {0} repeats a cell")]
    RepeatedCell(String),
    /// There are no patterns, or too many.
    #[error("a network has 1 to {} patterns", Shape::MAX_PATTERNS)]
    PatternCount,
    /// The stages are out of order, out of range, or too many.
    #[error(
        "stages begin at up to {} ascending multiples of 256, all below 65536",
        Shape::MAX_STAGES - 1
    )]
    Stages,
    /// Ranking begins at too small or too large a tile.
    #[error("ranking begins at a tile from 256 to 16384, not at {0}")]
    RankedFrom(Tile),
    /// The tables would hold too many weights.
    #[error("the network is too large: it has {0} weights, and the limit is {max}", max = Shape::MAX_WEIGHTS)]
    TooManyWeights(u64),
}

impl Classify for ShapeError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManyWeights(_) => ErrorKind::OverLimit,
            _ => ErrorKind::BadInput,
        }
    }
}

impl Shape {
    /// The most patterns in a network.
    pub const MAX_PATTERNS: usize = 32;
    /// The most stages in a network.
    pub const MAX_STAGES: usize = 16;
    /// The most weights in a network: 8 GiB of floats.
    pub const MAX_WEIGHTS: u64 = 1 << 31;

    /// One stage of these patterns, which sees every tile as it is.
    ///
    /// # Errors
    ///
    /// If there is not a pattern, or there are too many patterns or weights.
    pub fn new(patterns: impl IntoIterator<Item = Pattern>) -> Result<Self, ShapeError> {
        let patterns: Vec<_> = patterns.into_iter().take(Self::MAX_PATTERNS + 1).collect();
        if !(1..=Self::MAX_PATTERNS).contains(&patterns.len()) {
            return Err(ShapeError::PatternCount);
        }
        let shape = Self {
            patterns,
            stages: Vec::new(),
            ranked_from: None,
        };
        shape.within_limit()
    }

    /// Gives the game a fresh set of tables from each of `starts` on.
    ///
    /// Add up a board's distinct tiles of 256 or more, after ranking. The board is in the last stage
    /// whose start that sum has reached. So `[16384, 24576]` begins a stage with the 16384
    /// tile, and another when an 8192 joins it.
    ///
    /// # Errors
    ///
    /// Unless the starts are up to 15 ascending multiples of 256 below 65536, and the weights stay
    /// within [`Shape::MAX_WEIGHTS`].
    #[doc(alias = "multi-stage")]
    pub fn with_stages(self, starts: impl IntoIterator<Item = u32>) -> Result<Self, ShapeError> {
        let stages: Vec<u32> = starts.into_iter().take(Self::MAX_STAGES).collect();
        let valid =
            |start: &u32| (1..1 << 16).contains(start) && start.is_multiple_of(LEAST_LARGE_TILE);
        if stages.len() == Self::MAX_STAGES
            || !stages.is_sorted_by(|a, b| a < b)
            || !stages.iter().all(valid)
        {
            return Err(ShapeError::Stages);
        }
        Self { stages, ..self }.within_limit()
    }

    /// Represents the tiles of `least` or more only by their rank: the smallest of them as `least`,
    /// the next as twice that, and so on.
    ///
    /// From 1024, a board with 16384 and 2048 looks like one with 2048 and 1024, so the same
    /// weights serve every part of the game. This suits
    /// [`Objective::Survival`](crate::Objective::Survival); points depend on the real tiles.
    ///
    /// # Errors
    ///
    /// Unless `least` is from 256 to 16384.
    #[doc(alias = "tile downgrading")]
    pub fn with_ranking(self, least: Tile) -> Result<Self, ShapeError> {
        if least.value() < LEAST_LARGE_TILE || least >= Tile::BITBOARD_MAX {
            return Err(ShapeError::RankedFrom(least));
        }
        Ok(Self {
            ranked_from: Some(least),
            ..self
        })
    }

    fn within_limit(self) -> Result<Self, ShapeError> {
        let sizes = self.patterns.iter().map(|p| p.weight_count() as u64);
        match sizes.sum::<u64>() * self.stage_count() as u64 {
            count if count > Self::MAX_WEIGHTS => Err(ShapeError::TooManyWeights(count)),
            _ => Ok(self),
        }
    }

    /// The patterns, each of which is read under all eight symmetries.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// Where the stages after the first begin.
    pub fn stages(&self) -> &[u32] {
        &self.stages
    }

    /// The smallest tile that is represented by its rank, if ranking is used.
    pub fn ranked_from(&self) -> Option<Tile> {
        self.ranked_from
    }

    /// The number of weights in all tables.
    pub fn weight_count(&self) -> usize {
        self.stage_count() * self.weights_per_stage()
    }

    /// The stage of a board whose different large tiles add up to `sum`.
    pub(crate) fn stage_at(&self, sum: u32) -> usize {
        self.stages.partition_point(|&start| start <= sum)
    }

    fn stage_count(&self) -> usize {
        self.stages.len() + 1
    }

    pub(crate) fn weights_per_stage(&self) -> usize {
        self.patterns.iter().map(Pattern::weight_count).sum()
    }

    /// The number of weights that add up to one value.
    pub(crate) fn weights_per_board(&self) -> usize {
        8 * self.patterns.len()
    }
}

/// The patterns, with commas between them.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns: Vec<_> = self.patterns.iter().map(Pattern::to_string).collect();
        f.pad(&patterns.join(","))
    }
}

/// Reads patterns and the names `4x6` and `8x6`, with commas or spaces between them.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let expand = |word| {
            let named = NAMED
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word));
            named.map_or(word, |&(_, patterns)| patterns)
        };
        let words = text.split(',').flat_map(str::split_whitespace);
        let patterns = words.map(expand).flat_map(str::split_whitespace);
        Self::new(patterns.map(str::parse).collect::<Result<Vec<_>, _>>()?)
    }
}
