//! One game, played and timed.

use std::time::Duration;

use oddsmith_engine::{Game, GameId, MoveError, Opponent, Player, Tile, Turn};
use web_time::Instant;

use crate::waits::Waits;
use crate::{Arena, ArenaError};

/// Each turn of a game, with the time that the player took for it.
pub(crate) type Turns = Vec<(Turn, Duration)>;

/// The result of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub(crate) id: GameId,
    pub(crate) score: u64,
    pub(crate) largest_tile: Tile,
    pub(crate) is_stopped: bool,
    pub(crate) waits: Waits,
}

impl GameRecord {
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

    /// Whether the game was stopped at a tile instead of being played out: the tile of
    /// [`Arena::with_stop_at`], or the largest one that a board above 4x4 can hold.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}

/// A player, and the opponent that places its tiles unless chance does.
pub(crate) struct Sides<'a, P> {
    player: P,
    opponent: Option<Box<dyn Opponent + 'a>>,
}

impl<'a, P: Player> Sides<'a, P> {
    pub(crate) fn alone(player: P) -> Self {
        let opponent = None;
        Self { player, opponent }
    }

    pub(crate) fn against(player: P, opponent: impl Opponent + 'a) -> Self {
        let opponent = Some(Box::new(opponent) as _);
        Self { player, opponent }
    }

    /// Plays game `index` of `arena`, and adds each turn to `turns`, if given.
    pub(crate) fn play(
        &mut self,
        arena: &Arena,
        index: u64,
        turns: Option<&mut Turns>,
    ) -> Result<GameRecord, ArenaError> {
        let id = GameId::new(arena.seed, index);
        let mut game = Game::new(arena.rules, id);
        let waits = self.play_to_end(&mut game, arena, turns);
        // Even a finished game does not count, because its last search may have been cut short.
        arena.control.check()?;
        let largest_tile = game.board().max_tile();
        Ok(GameRecord {
            id,
            score: game.score(),
            largest_tile,
            is_stopped: game.is_cut_off() || arena.stops_with(largest_tile),
            waits: waits.map_err(|cause| ArenaError::Player { id, cause })?,
        })
    }

    fn play_to_end(
        &mut self,
        game: &mut Game,
        arena: &Arena,
        mut turns: Option<&mut Turns>,
    ) -> Result<Waits, MoveError> {
        if !self.player.supports(arena.rules.size()) {
            return Err(MoveError::UnsupportedSize(arena.rules.size()));
        }
        self.player.start(arena.rules, game.id());
        let mut waits = Waits::default();
        while !game.is_over()
            && (arena.stop_at).is_none_or(|tile| game.board().max_tile() < tile)
            && !arena.control.is_cancelled()
        {
            let asked = Instant::now();
            let direction = game.choice_of(&mut self.player)?;
            let wait = asked.elapsed();
            waits.record(wait);
            let turn = match &mut self.opponent {
                Some(opponent) => game.play_against(direction, &mut **opponent)?,
                None => game.play(direction)?,
            };
            turns.iter_mut().for_each(|turns| turns.push((turn, wait)));
        }
        Ok(waits)
    }
}
