//! The baseline that every other player has to beat.

use oddsmith_engine::{Board, Direction, GameId, Player, Rules};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Advice, Depth, Limits, RatedMove, Search, SearchError};

/// Plays a legal move at random. Its choices follow from the [`GameId`] given to [`Player::start`].
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The random player of game 0 of seed 0, until another game starts.
    pub fn new() -> Self {
        Self::for_game(GameId::default())
    }

    fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    fn for_game(id: GameId) -> Self {
        // The spawns pad the seed with zeros; padding with ones keeps the two apart.
        let mut key = [1; 32];
        key[..8].copy_from_slice(&id.seed().to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(id.index());
        Self(words)
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new()
    }
}

impl Player for Random {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        board
            .legal_moves()
            .nth(self.below(board.legal_moves().count()))
    }

    fn start(&mut self, _: Rules, id: GameId) {
        *self = Self::for_game(id);
    }
}

impl Search for Random {
    /// Values every move at 0, and ranks a random one first.
    fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
        let mut moves = Vec::new();
        for direction in Direction::ALL {
            moves.extend(
                board
                    .slide(direction)?
                    .map(|slide| RatedMove::new(direction, slide, 0.0)),
            );
        }
        let choice = self.choose(board);
        moves.sort_by_key(|rated| Some(rated.direction) != choice);
        Ok(Advice::new(moves, Depth::MIN, 0))
    }

    fn set_limits(&mut self, _: Limits) {}
}
