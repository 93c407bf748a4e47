//! One machine's part of a run.

use std::fmt;
use std::str::FromStr;

use crate::ArenaError;

/// Part *I* of *N* of a run, counted from 1 and written `I/N`. It has every *N*th game, starting at game
/// *I* − 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole run: `1/1`.
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };
    /// The most parts that a run can have.
    pub const MAX_COUNT: u32 = 1_000_000;

    /// Part `number` of `count`.
    ///
    /// # Errors
    ///
    /// Unless 1 ≤ `number` ≤ `count` ≤ [`Shard::MAX_COUNT`].
    pub fn new(number: u32, count: u32) -> Result<Self, ArenaError> {
        if (1..=count).contains(&number) && count <= Self::MAX_COUNT {
            Ok(Self { number, count })
        } else {
            Err(ArenaError::Shard(format!("{number}/{count}")))
        }
    }

    /// Which part this is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// The indices of this part's games in a run of `games`.
    pub(crate) fn indices(self, games: u64) -> impl Iterator<Item = u64> + Send {
        (u64::from(self.number) - 1..games).step_by(self.count as usize)
    }

    /// How many games this part has in a run of `games`.
    pub fn games(self, games: u64) -> u64 {
        let skipped = u64::from(self.number) - 1;
        games.saturating_sub(skipped).div_ceil(self.count.into())
    }

    /// The part that has game `index` when the run is cut as this one is.
    #[cfg(feature = "log")]
    pub(crate) fn sibling_with(self, index: u64) -> Self {
        let number = (index % u64::from(self.count)) as u32 + 1;
        Self { number, ..self }
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let parse = |(number, count): (&str, &str)| {
            Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?).ok()
        };
        text.split_once('/')
            .and_then(parse)
            .ok_or_else(|| ArenaError::Shard(text.into()))
    }
}
