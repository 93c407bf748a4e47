//! One game, played and timed.

use std::time::Duration;

use oddsmith_base::Cancel;
use oddsmith_engine::{Board, Direction, Game, GameId, Player, Rules, Size, Tile};
use web_time::Instant;

use crate::waits::Waits;
use crate::{Arena, ArenaError};

type Moves = Vec<(Direction, Option<Duration>)>;

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub(crate) id: GameId,
    pub(crate) score: u64,
    pub(crate) largest_tile: Tile,
    pub(crate) waits: Waits,
}

impl GameRecord {
    /// Plays game `index` of `arena`, and adds each move with its wait to `moves`, if given.
    pub(crate) fn play(
        player: &mut impl Player,
        arena: &Arena,
        index: u64,
        cancel: &Cancel,
        moves: Option<&mut Moves>,
    ) -> Result<Self, ArenaError> {
        let mut timed = Timed {
            player,
            waits: Waits::default(),
            moves,
        };
        let id = GameId::new(arena.seed, index);
        let mut game = Game::new(arena.rules, id);
        let has_tile =
            |game: &Game| (arena.stop_at).is_some_and(|tile| game.board().max_tile() >= tile);
        let played = game.play_until(&mut timed, |game| has_tile(game) || cancel.is_cancelled());
        // Even a game that has ended does not count: the signal may have cut its last search short.
        if cancel.is_cancelled() {
            return Err(ArenaError::Cancelled);
        }
        played.map_err(|cause| ArenaError::Player { id, cause })?;
        Ok(Self {
            id,
            score: game.score(),
            largest_tile: game.board().max_tile(),
            waits: timed.waits,
        })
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

/// A player with a stopwatch.
struct Timed<'a, P> {
    player: &'a mut P,
    waits: Waits,
    moves: Option<&'a mut Moves>,
}

impl<P: Player> Player for Timed<'_, P> {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        let asked = Instant::now();
        let choice = self.player.choose(board);
        let wait = asked.elapsed();
        self.waits.record(wait);
        if let Some(moves) = &mut self.moves {
            moves.extend(choice.map(|direction| (direction, Some(wait))));
        }
        choice
    }

    fn start(&mut self, rules: Rules, id: GameId) {
        self.player.start(rules, id);
    }

    fn supports(&self, size: Size) -> bool {
        self.player.supports(size)
    }
}
