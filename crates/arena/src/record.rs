//! One game, played and timed.

use std::time::Duration;

use oddsmith_base::Cancel;
use oddsmith_engine::{Direction, Game, GameId, MoveError, Opponent, Player, Tile, Turn};
use web_time::Instant;

use crate::waits::Waits;
use crate::{Arena, ArenaError};

/// Each turn of a game, with the time that the player took for it.
pub(crate) type Turns = Vec<(Turn, Duration)>;

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub(crate) id: GameId,
    pub(crate) score: u64,
    pub(crate) largest_tile: Tile,
    pub(crate) waits: Waits,
}

impl GameRecord {
    /// Plays game `index` of `arena`, and adds each turn with its wait to `turns`, if given.
    pub(crate) fn play(
        player: &mut impl Player,
        arena: &Arena,
        index: u64,
        cancel: &Cancel,
        turns: Option<&mut Turns>,
    ) -> Result<Self, ArenaError> {
        Self::play_against(player, None, (arena, index), cancel, turns)
    }

    /// The same, with the spawns of `opponent` if there is one.
    pub(crate) fn play_against(
        player: &mut impl Player,
        mut opponent: Option<&mut dyn Opponent>,
        (arena, index): (&Arena, u64),
        cancel: &Cancel,
        mut turns: Option<&mut Turns>,
    ) -> Result<Self, ArenaError> {
        let (rules, id) = (arena.rules, GameId::new(arena.seed, index));
        if !player.supports(rules.size()) {
            let cause = MoveError::UnsupportedSize(rules.size());
            return Err(ArenaError::Player { id, cause });
        }
        let mut game = Game::new(rules, id);
        player.start(rules, id);
        Self::of_turns(id, game.board().max_tile(), arena, cancel, |record| {
            if game.is_over() {
                return Ok(false);
            }
            let (direction, wait) = record.time(|| game.choice_of(player))?;
            let turn = match &mut opponent {
                Some(opponent) => game.play_against(direction, *opponent)?,
                None => game.play(direction)?,
            };
            turns.iter_mut().for_each(|turns| turns.push((turn, wait)));
            (record.score, record.largest_tile) = (game.score(), game.board().max_tile());
            Ok(true)
        })
    }

    /// Calls `turn` until it finds no move left to make, or the arena or the signal ends the game.
    fn of_turns(
        id: GameId,
        largest_tile: Tile,
        arena: &Arena,
        cancel: &Cancel,
        mut turn: impl FnMut(&mut Self) -> Result<bool, MoveError>,
    ) -> Result<Self, ArenaError> {
        let mut record = Self {
            id,
            score: 0,
            largest_tile,
            waits: Waits::default(),
        };
        let mut goes_on = Ok(true);
        while matches!(goes_on, Ok(true))
            && arena.stop_at.is_none_or(|tile| record.largest_tile < tile)
            && !cancel.is_cancelled()
        {
            goes_on = turn(&mut record);
        }
        // Even a game that has ended does not count: the signal may have cut its last search short.
        if cancel.is_cancelled() {
            return Err(ArenaError::Cancelled);
        }
        goes_on.map_err(|cause| ArenaError::Player { id, cause })?;
        Ok(record)
    }

    /// Has the player `choose`, and counts the wait.
    fn time(
        &mut self,
        choose: impl FnOnce() -> Result<Direction, MoveError>,
    ) -> Result<(Direction, Duration), MoveError> {
        let asked = Instant::now();
        let choice = choose();
        let wait = asked.elapsed();
        self.waits.record(wait);
        Ok((choice?, wait))
    }

    /// The seed and index, with which a [`Game`] has the same spawns again.
    pub fn id(&self) -> GameId {
        self.id
    }

    /// The final score.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The number of moves.
    pub fn moves(&self) -> u64 {
        self.waits.count()
    }

    /// The largest tile on the final board.
    pub fn largest_tile(&self) -> Tile {
        self.largest_tile
    }
}
