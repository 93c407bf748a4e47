//! One game, played and timed.

use std::time::Instant;

use oddsmith_engine::{Board, Direction, Game, GameId, Player, Rules, Size, Tile};

use crate::ArenaError;
use crate::waits::Waits;

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub(crate) id: GameId,
    pub(crate) score: u64,
    pub(crate) largest_tile: Tile,
    pub(crate) waits: Waits,
}

impl GameRecord {
    pub(crate) fn play(
        player: &mut impl Player,
        rules: Rules,
        id: GameId,
        stop_at: Option<Tile>,
    ) -> Result<Self, ArenaError> {
        let mut timed = Timed {
            player,
            waits: Waits::default(),
        };
        let mut game = Game::new(rules, id);
        let done = |game: &Game| stop_at.is_some_and(|tile| game.board().max_tile() >= tile);
        game.play_until(&mut timed, done)
            .map_err(|cause| ArenaError::Player { id, cause })?;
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

struct Timed<'a, P> {
    player: &'a mut P,
    waits: Waits,
}

impl<P: Player> Player for Timed<'_, P> {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        let asked = Instant::now();
        let choice = self.player.choose(board);
        self.waits.record(asked.elapsed());
        choice
    }

    fn start(&mut self, rules: Rules, id: GameId) {
        self.player.start(rules, id);
    }

    fn supports(&self, size: Size) -> bool {
        self.player.supports(size)
    }
}
