//! Which games to play: how many, from which seed, and under which rules.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{fmt, io};

use oddsmith_base::Control;
use oddsmith_engine::{GameId, Replay, Rules, Tile};

use crate::{ArenaError, Shard};

type KeepReplay = dyn Fn(GameId, Replay) -> io::Result<()> + Send + Sync;

/// A batch of seeded games for any [`Player`](oddsmith_engine::Player).
///
/// Game *i* is `GameId::new(seed, i)`, so a run can be repeated. The number of threads changes
/// nothing but the measured times.
#[derive(Clone)]
pub struct Arena {
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) rules: Rules,
    pub(crate) stop_at: Option<Tile>,
    pub(crate) shard: Shard,
    pub(crate) control: Control,
    pub(crate) keep_replay: Option<Arc<KeepReplay>>,
    threads: Option<NonZeroUsize>,
}

impl Arena {
    /// The most games in one run.
    pub const MAX_GAMES: u64 = 1_000_000_000;

    /// An arena for `games` complete games of seed 0, under the standard rules, on all cores.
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
            control: Control::new(),
            keep_replay: None,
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

    /// Stops each game as soon as it has this tile, which measures a win rate much faster.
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

    /// Reports each finished game to `control`, with its [`GameRecord`](crate::GameRecord) as the
    /// detail. Games finish in no fixed order. Cancelling stops the run within one move.
    ///
    /// ```
    /// # use oddsmith_engine::{Board, Direction, Player};
    /// # struct FirstLegal;
    /// # impl Player for FirstLegal {
    /// #     fn choose(&mut self, board: &Board) -> Option<Direction> { board.legal_moves().next() }
    /// # }
    /// use std::ops::ControlFlow;
    /// use oddsmith_arena::{Arena, GameRecord};
    /// use oddsmith_base::Control;
    ///
    /// let control = Control::new().on_progress(|progress| {
    ///     if let Some(game) = progress.detail::<GameRecord>() {
    ///         println!("{} games done; the last scored {}", progress.done, game.score());
    ///     }
    ///     ControlFlow::Continue(())
    /// });
    /// Arena::new(3)?.with_control(control).play(|| FirstLegal)?;
    /// # Ok::<(), oddsmith_arena::ArenaError>(())
    /// ```
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Passes the moves of each game to `keep`, on the thread that played it. This happens before a
    /// log records the game, so a resumed run lacks no replay. It needs a board of at most 4x4.
    #[must_use]
    pub fn with_replays(
        mut self,
        keep: impl Fn(GameId, Replay) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.keep_replay = Some(Arc::new(keep));
        self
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

    /// The tile at which games are stopped, if any.
    pub fn stop_at(&self) -> Option<Tile> {
        self.stop_at
    }

    /// The part of the run that is played here.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    pub(crate) fn stops_with(&self, largest_tile: Tile) -> bool {
        self.stop_at.is_some_and(|tile| largest_tile >= tile)
    }

    /// Refuses a `feature` on a board above 4x4.
    pub(crate) fn require_small_board(&self, feature: &'static str) -> Result<(), ArenaError> {
        let size = self.rules.size();
        (size.fits_bitboard().then_some(())).ok_or(ArenaError::LargeBoard { feature, size })
    }

    pub(crate) fn threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).unwrap_or(NonZeroUsize::MIN)
    }
}

impl fmt::Debug for Arena {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arena")
            .field("games", &self.games)
            .field("seed", &self.seed)
            .field("rules", &self.rules)
            .field("stop_at", &self.stop_at)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}
