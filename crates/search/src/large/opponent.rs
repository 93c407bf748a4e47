//! The opponent whom minimax fears: it looks ahead, and places the worst tile.

use std::fmt;

use oddsmith_engine::{
    Board, Cell, FourChance, LargeBoard, LargeOpponent, LargeSize, LargeSpawn, Opponent, Spawn,
    Tile,
};
use oddsmith_eval::{LargeEvaluator, LargeHeuristic};
use oddsmith_game::{AlphaBeta, Chance, Limits};

use super::{
    rules::{Position, Twenty48},
    search::TABLE_BYTES,
};
use crate::Depth;

/// Chooses the spawn that leaves the player the least, by alpha-beta, on a board of any size.
///
/// Its depth is the number of the player's moves that it looks ahead. It has no randomness, so games
/// against it differ only by their two opening tiles.
///
/// ```
/// use oddsmith_engine::{Game, GameId, Player, Rules};
/// use oddsmith_eval::{LargeHeuristic, Matrices};
/// use oddsmith_search::{Depth, Greedy, WorstSpawns};
///
/// let mut opponent = WorstSpawns::new(LargeHeuristic::tuned(), Depth::new(2)?);
/// let mut player = Greedy::new(Matrices::untuned());
/// let mut game = Game::new(Rules::STANDARD, GameId::new(1, 0));
/// while let Some(direction) = player.choose(game.board()) {
///     game.play_against(direction, &mut opponent)?;
/// }
/// assert!(!game.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "adversary", alias = "evil", alias = "spawner")]
#[derive(Clone, Debug)]
pub struct WorstSpawns<E> {
    evaluator: E,
    depth: Depth,
}

impl WorstSpawns<LargeHeuristic> {
    /// The usual opponent for boards of `size`, on the tuned heuristic. It looks three moves ahead up
    /// to 4x4, and two on larger boards, where a move costs much more.
    pub fn for_size(size: impl Into<LargeSize>) -> Self {
        let moves = if size.into().to_size().is_some() {
            3
        } else {
            2
        };
        Self::new(LargeHeuristic::tuned(), Depth(moves))
    }
}

impl<E: LargeEvaluator> WorstSpawns<E> {
    /// The opponent who takes `evaluator` for the player's view of a board.
    pub fn new(evaluator: E, depth: Depth) -> Self {
        Self { evaluator, depth }
    }

    /// Looks this many of the player's moves ahead.
    #[must_use]
    pub fn with_depth(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }
}

/// Such as `worst spawns depth 3`, for the name of a run in a log.
impl<E> fmt::Display for WorstSpawns<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "worst spawns depth {}", self.depth)
    }
}

impl<E: LargeEvaluator> LargeOpponent for WorstSpawns<E> {
    fn spawn(&mut self, &board: &LargeBoard, four: FourChance) -> Option<LargeSpawn> {
        let rules = &Twenty48::new(&self.evaluator, four);
        let search = AlphaBeta::new(rules, rules).with_table_size(TABLE_BYTES);
        let position = Position {
            board,
            is_afterstate: true,
        };
        let worst =
            (search.with_chance(Chance::Min)).search(&position, &Limits::depth(self.depth.0));
        // The move that makes 131072 leaves nothing to search, but is still followed by a tile.
        worst
            .line()
            .first()
            .and_then(|action| action.spawn())
            .or_else(|| {
                let (row, column) = board.empty_cells().next()?;
                let tile = [Tile::TWO, Tile::FOUR]
                    .into_iter()
                    .find(|&tile| four.weight_of(tile) > 0)?;
                Some(LargeSpawn { row, column, tile })
            })
    }
}

impl<E: LargeEvaluator> Opponent for WorstSpawns<E> {
    fn spawn(&mut self, after: &Board, four: FourChance) -> Option<Spawn> {
        let LargeSpawn { row, column, tile } = LargeOpponent::spawn(self, &(*after).into(), four)?;
        let cell = Cell::new(row, column)?;
        Some(Spawn { cell, tile })
    }
}
