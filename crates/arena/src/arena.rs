//! A batch of seeded games.

use std::num::NonZeroUsize;

use oddsmith_engine::{GameId, Player, Rules, Tile};

use crate::{ArenaError, GameRecord, Shard, Summary, parallel};

/// A batch of seeded games for any [`Player`].
///
/// Game *i* is `GameId::new(seed, i)`, so every player meets the same spawn streams, and the
/// number of threads changes nothing but the waits.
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

    /// Plays the games. Each thread calls `new_player` once.
    ///
    /// # Errors
    ///
    /// If the player does not support the board, or fails to choose a legal move.
    pub fn play<P: Player>(
        &self,
        new_player: impl Fn() -> P + Sync,
    ) -> Result<Summary, ArenaError> {
        self.play_with(new_player, |_| {})
    }

    /// Like [`Arena::play`], and shows each game to `on_game` as it ends, in no fixed order.
    ///
    /// # Errors
    ///
    /// As for [`Arena::play`].
    pub fn play_with<P: Player>(
        &self,
        new_player: impl Fn() -> P + Sync,
        mut on_game: impl FnMut(&GameRecord) + Send,
    ) -> Result<Summary, ArenaError> {
        let mut summary = Summary::default();
        self.play_games(self.indices(), new_player, |game| {
            summary.add(&game);
            on_game(&game);
            Ok::<_, ArenaError>(())
        })?;
        Ok(summary)
    }

    pub(crate) fn play_games<P: Player, E: From<ArenaError> + Send>(
        &self,
        indices: impl Iterator<Item = u64> + Send,
        new_player: impl Fn() -> P + Sync,
        collect: impl FnMut(GameRecord) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let play = |player: &mut P, index| Ok(self.play_game(player, index)?);
        parallel::for_each(indices, self.threads(), new_player, play, collect)
    }

    pub(crate) fn play_game(
        &self,
        player: &mut impl Player,
        index: u64,
    ) -> Result<GameRecord, ArenaError> {
        GameRecord::play(
            player,
            self.rules,
            GameId::new(self.seed, index),
            self.stop_at,
        )
    }

    pub(crate) fn indices(&self) -> impl Iterator<Item = u64> + Send + use<> {
        self.shard.indices(self.games)
    }

    pub(crate) fn threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(parallel::all_cores)
    }
}
