//! Many games that move in step, as reinforcement learning wants them.

use std::hint::select_unpredictable;

use oddsmith_base::Simd;

use crate::board::MERGES_ON_BITBOARD;
use crate::{Bitboard, Board, Direction, Game, GameId, Rules};

/// A fixed number of [`Game`]s that each make one move per step, and restart when they end.
///
/// With `n` games, a place that has played game `i` of the seed goes on with game `i + n`. A step is
/// faster than playing each game and asking for its legal moves.
///
/// ```
/// use oddsmith_engine::{Direction, Game, GameBatch, GameId, Rules};
///
/// let mut batch = GameBatch::new(Rules::STANDARD, GameId::new(7, 0), 100);
/// batch.step(&[Direction::Left; 100]);
///
/// let mut alone = Game::new(Rules::STANDARD, GameId::new(7, 42));
/// let gain = alone.play(Direction::Left).map_or(0, |turn| turn.gain);
/// assert_eq!((batch.games()[42].board(), batch.gains()[42]), (alone.board(), gain));
/// ```
#[doc(alias = "VectorEnv", alias = "environment")]
#[derive(Clone, Debug)]
pub struct GameBatch {
    rules: Rules,
    simd: Simd,
    games: Vec<Game>,
    gains: Vec<u32>,
    legal: Vec<[bool; 4]>,
    /// Each game's board, or [`Bitboard::EMPTY`] if its size or its tiles are too large for one.
    packed: Vec<Bitboard>,
    afterstates: Vec<[Bitboard; 4]>,
}

impl GameBatch {
    /// The game `first`, and those that follow it in its series, `count` in all.
    pub fn new(rules: Rules, first: GameId, count: usize) -> Self {
        let game = |place| Game::new(rules, later(first, place));
        Self::of(rules, (0..count as u64).map(game).collect())
    }

    fn of(rules: Rules, games: Vec<Game>) -> Self {
        let mut batch = Self {
            rules,
            simd: Simd::detect(),
            gains: vec![0; games.len()],
            legal: vec![[false; 4]; games.len()],
            packed: games.iter().map(pack).collect(),
            afterstates: vec![[Bitboard::EMPTY; 4]; games.len()],
            games,
        };
        batch.find_moves();
        batch
    }

    /// Makes one move in each game. An illegal move changes nothing. A game that was already over
    /// ignores its move, and is replaced by the next game.
    ///
    /// # Panics
    ///
    /// Unless there is one direction for each game.
    pub fn step(&mut self, directions: &[Direction]) {
        assert_eq!(directions.len(), self.games.len(), "one move for each game");
        let (size, count) = (self.rules.size, self.games.len() as u64);
        for (place, (game, &direction)) in self.games.iter_mut().zip(directions).enumerate() {
            let after = self.afterstates[place][direction.index()];
            self.gains[place] = if after != Bitboard::EMPTY {
                let before = self.packed[place];
                // A branch on the direction would be mispredicted. A line scores alike at either end.
                let is_vertical = matches!(direction, Direction::Up | Direction::Down);
                let lines = select_unpredictable(is_vertical, before.transposed(), before);
                let gain = lines.gain(Direction::Left);
                let board = game.spawner.spawn_on(after, size);
                game.board = Board::from_bitboard(board, size);
                game.score += u64::from(gain);
                game.moves += 1;
                let may_be_too_large = gain > MERGES_ON_BITBOARD.value();
                self.packed[place] = if may_be_too_large { pack(game) } else { board };
                gain
            } else if self.legal[place] == [false; 4] {
                *game = Game::new(self.rules, later(game.id, count));
                self.packed[place] = pack(game);
                0
            } else if self.legal[place][direction.index()] {
                game.play(direction).map_or(0, |turn| turn.gain)
            } else {
                0
            };
        }
        self.find_moves();
    }

    fn find_moves(&mut self) {
        if self.rules.size.fits_bitboard() {
            Bitboard::legal_slides(
                &self.packed,
                self.rules.size,
                self.simd,
                &mut self.afterstates,
            );
        }
        for (place, (legal, game)) in self.legal.iter_mut().zip(&self.games).enumerate() {
            *legal = self.afterstates[place].map(|after| after != Bitboard::EMPTY);
            if self.packed[place] == Bitboard::EMPTY && !game.is_cut_off() {
                (game.board.legal_moves()).for_each(|direction| legal[direction.index()] = true);
            }
        }
    }

    /// The rules of all the games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The games in progress.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The points that each game earned in the last step.
    pub fn gains(&self) -> &[u32] {
        &self.gains
    }

    /// For each game, whether each move is legal, by [`Direction::index`]. None is if the game is over.
    pub fn legal_moves(&self) -> &[[bool; 4]] {
        &self.legal
    }
}

fn later(id: GameId, by: u64) -> GameId {
    GameId::new(id.seed(), id.index().wrapping_add(by))
}

fn pack(game: &Game) -> Bitboard {
    (game.board.packed_up_to(MERGES_ON_BITBOARD)).unwrap_or(Bitboard::EMPTY)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::{FourChance, Size};

    /// Plays at random beside plain games, and returns the number of restarts.
    fn compare(mut batch: GameBatch, steps: usize) -> usize {
        let (mut games, mut restarts) = (batch.games.clone(), 0);
        let (mut random, count) = (ChaCha8Rng::seed_from_u64(1), games.len());
        for _ in 0..steps {
            let direction = |_| Direction::ALL[random.next_u32() as usize % 4];
            let directions = Vec::from_iter((0..count).map(direction));
            batch.step(&directions);
            for (place, game) in games.iter_mut().enumerate() {
                let mut gain = 0;
                if game.is_over() {
                    let next = GameId::new(game.id.seed(), game.id.index() + count as u64);
                    (*game, restarts) = (Game::new(game.rules, next), restarts + 1);
                } else if let Ok(turn) = game.play(directions[place]) {
                    gain = turn.gain;
                }
                let facts = |game: &Game| (game.id, game.board, game.score, game.moves);
                assert_eq!(facts(&batch.games[place]), facts(game));
                assert_eq!(batch.gains[place], gain);
                let legal = Direction::ALL.map(|way| game.clone().play(way).is_ok());
                assert_eq!(batch.legal[place], legal);
            }
        }
        restarts
    }

    #[test]
    fn a_batch_plays_the_same_games_on_every_kind_of_board() {
        for (rows, columns) in [(4, 4), (2, 2), (3, 4), (2, 5)] {
            let rules = Rules::new(Size::new(rows, columns).unwrap(), FourChance::STANDARD);
            assert!(compare(GameBatch::new(rules, GameId::new(3, 5), 9), 400) > 0);
        }
    }

    #[test]
    fn tiles_beyond_a_bitboard_follow_the_real_rules() {
        let half = [16384, 16384, 0, 0];
        let board = Board::from_rows(&[half, half, [0; 4], [0; 4]]).unwrap();
        let game = |index| Game::from_board(board, FourChance::STANDARD, GameId::new(0, index));
        let batch = GameBatch::of(Rules::STANDARD, (0..8).map(game).collect());
        assert!(compare(batch, 300) > 0);
    }
}
