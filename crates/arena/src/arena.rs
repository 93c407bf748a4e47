//! Which games to play: how many, of which seed and under which rules.

use std::num::NonZeroUsize;

use oddsmith_engine::{Rules, Tile};

use crate::{ArenaError, Shard, parallel};

/// A batch of seeded games for any [`Player`](oddsmith_engine::Player).
///
/// Game *i* is `GameId::new(seed, i)`, so a run can be repeated, and the number of threads changes
/// nothing but the waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arena {
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) rules: Rules,
    pub(crate) stop_at: Option<Tile>,
    pub(crate) shard: Shard,
    pub(crate) threads: Option<NonZeroUsize>,
}

impl Arena {
    /// The most games in one run.
    pub const MAX_GAMES: u64 = 1_000_000_000;

    /// `games` whole games of seed 0 under the standard rules, on all cores.
    ///
    /// # Errors
    ///
    /// If `games` is 0 or above [`Arena::MAX_GAMES`].
    pub fn new(games: u64) -> Result<Self, ArenaError> {
        if !(1..=Self::MAX_GAMES).contains(&games) {
            return Err(ArenaError::Games(games));
        }
        Ok(Self {
            games,
            seed: 0,
            rules: Rules::STANDARD,
            stop_at: None,
            shard: Shard::WHOLE,
            threads: None,
        })
    }

    /// Plays the games of this seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays by these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Ends a game as soon as it has this tile, which measures a win rate much sooner.
    #[must_use]
    pub fn with_stop_at(self, tile: impl Into<Option<Tile>>) -> Self {
        let stop_at = tile.into();
        Self { stop_at, ..self }
    }

    /// Plays only this part of the games, and leaves the rest to other machines.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Plays this many games at a time.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        let threads = Some(threads);
        Self { threads, ..self }
    }

    /// The number of games in the whole run.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The seed of the games.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The rules of the games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The tile that ends a game early, if any does.
    pub fn stop_at(&self) -> Option<Tile> {
        self.stop_at
    }

    /// The part of the run that is played here.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = u64> + Send + use<> {
        self.shard.indices(self.games)
    }

    pub(crate) fn threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(parallel::all_cores)
    }
}
