//! Playing an arena's games on all threads.

use std::collections::HashSet;
use std::io;

use oddsmith_base::Progress;
use oddsmith_engine::{GameId, Opponent, Player, Replay, ReplayError, Rules};

use crate::record::{Sides, Turns};
use crate::{Arena, ArenaError, GameRecord, Summary, parallel};

impl Arena {
    /// Plays the games. Each thread calls `new_player` once.
    ///
    /// # Errors
    ///
    /// If the player does not support the board or fails to choose a legal move, a replay cannot be
    /// kept, or the run is cancelled.
    pub fn play<P: Player>(
        &self,
        new_player: impl Fn() -> P + Sync,
    ) -> Result<Summary, ArenaError> {
        self.play_all(|| Sides::alone(new_player()), |_| Ok(()))
    }

    /// Like [`play`](Self::play), but an opponent chooses every new tile after the opening two. The
    /// opponent's time is not measured.
    ///
    /// # Errors
    ///
    /// As for [`play`](Self::play), or if the opponent places an illegal tile.
    pub fn play_against<P: Player, O: Opponent>(
        &self,
        new_player: impl Fn() -> P + Sync,
        new_opponent: impl Fn() -> O + Sync,
    ) -> Result<Summary, ArenaError> {
        self.play_all(|| Sides::against(new_player(), new_opponent()), |_| Ok(()))
    }

    pub(crate) fn play_all<'a, P: Player>(
        &self,
        new_sides: impl Fn() -> Sides<'a, P> + Sync,
        on_game: impl FnMut(&GameRecord) -> Result<(), ArenaError> + Send,
    ) -> Result<Summary, ArenaError> {
        self.play_rest(&HashSet::new(), Summary::default(), new_sides, on_game)
    }

    /// Plays the games that are not yet `played`, and adds them to the `summary` of those that are.
    pub(crate) fn play_rest<'a, P: Player>(
        &self,
        played: &HashSet<u64>,
        mut summary: Summary,
        new_sides: impl Fn() -> Sides<'a, P> + Sync,
        mut on_game: impl FnMut(&GameRecord) -> Result<(), ArenaError> + Send,
    ) -> Result<Summary, ArenaError> {
        if self.keep_replay.is_some() {
            self.require_small_board("saving replays")?;
        }
        let play = |sides: &mut Sides<'a, P>, index| {
            let mut turns = self.keep_replay.as_ref().map(|_| Turns::new());
            let game = sides.play(self, index, turns.as_mut())?;
            if let Some((keep, turns)) = self.keep_replay.as_ref().zip(turns) {
                let replay = replay(self.rules, game.id, turns).map_err(io::Error::other);
                (replay.and_then(|replay| keep(game.id, replay))).map_err(ArenaError::Replay)?;
            }
            Ok(game)
        };
        let (mut done, total) = (0, self.shard.games(self.games) - summary.games());
        let collect = |game: GameRecord| {
            on_game(&game)?;
            summary.add(&game);
            done += 1;
            let progress = Progress::new("games", done, total).with_detail(&game);
            Ok(self.control.report(progress)?)
        };
        let missing = (self.shard.indices(self.games)).filter(|index| !played.contains(index));
        parallel::for_each(missing, self.threads(), new_sides, play, collect)?;
        Ok(summary)
    }
}

/// The seed gives the opening, and `turns` the rest.
fn replay(rules: Rules, id: GameId, turns: Turns) -> Result<Replay, ReplayError> {
    let mut replay = Replay::of_game(rules, id, [])?;
    for (turn, wait) in turns {
        replay.push(turn.direction, turn.spawn, Some(wait))?;
    }
    Ok(replay)
}
