//! A seeded game on a large board.

use super::{
    board::{LargeBoard, LargeSpawn},
    player::{LargeOpponent, LargePlayer},
    size::LargeRules,
};
use crate::{Direction, FourChance, GameId, MoveError, Spawner, Tile};

/// A game on a [`LargeBoard`], whose spawns follow from its [`GameId`] as [`Spawner`] states. It ends
/// when the board is stuck, or with the move that makes 131072.
///
/// ```
/// use oddsmith_engine::{GameId, LargeGame, LargeSize};
///
/// let mut game = LargeGame::new(LargeSize::new(5, 5)?, GameId::new(1, 0));
/// while let Some(first) = game.board().legal_moves().next() {
///     game.play(first)?;
/// }
/// assert!(game.is_over() && game.score() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LargeGame {
    four: FourChance,
    id: GameId,
    spawner: Spawner,
    board: LargeBoard,
    score: u64,
    moves: u64,
}

impl LargeGame {
    /// A game with its two opening tiles.
    pub fn new(rules: impl Into<LargeRules>, id: GameId) -> Self {
        let rules = rules.into();
        let mut game = Self::from_board(LargeBoard::empty(rules.size()), rules.four(), id);
        for _ in 0..2 {
            let spawn = draw(&mut game.spawner, &game.board);
            let opened = spawn.and_then(|spawn| game.board.with_spawn(spawn));
            game.board = opened.unwrap_or(game.board);
        }
        game
    }

    /// A game that goes on from `board`, with no points and no moves so far.
    pub fn from_board(board: LargeBoard, four: FourChance, id: GameId) -> Self {
        Self {
            four,
            id,
            spawner: Spawner::new(id, four),
            board,
            score: 0,
            moves: 0,
        }
    }

    /// Slides the tiles and spawns a new one, which it returns.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game then stays as it was.
    pub fn play(&mut self, direction: Direction) -> Result<LargeSpawn, MoveError> {
        self.advance(direction, draw)
    }

    /// Like [`play`](Self::play), but `opponent` chooses the new tile.
    ///
    /// # Errors
    ///
    /// If the move or the spawn is illegal. The game then stays as it was.
    pub fn play_against(
        &mut self,
        direction: Direction,
        opponent: &mut (impl LargeOpponent + ?Sized),
    ) -> Result<LargeSpawn, MoveError> {
        let four = self.four;
        self.advance(direction, |_, after| opponent.spawn(after, four))
    }

    fn advance(
        &mut self,
        direction: Direction,
        spawn: impl FnOnce(&mut Spawner, &LargeBoard) -> Option<LargeSpawn>,
    ) -> Result<LargeSpawn, MoveError> {
        let refusal = match self.board.max_tile() {
            Tile::MAX => MoveError::Finished,
            _ => MoveError::Illegal(direction),
        };
        let slide = self.board.slide(direction).ok_or(refusal)?;
        let spawn = spawn(&mut self.spawner, &slide.after)
            .filter(|spawn| self.four.weight_of(spawn.tile) > 0)
            .ok_or(MoveError::IllegalSpawn)?;
        self.board = slide
            .after
            .with_spawn(spawn)
            .ok_or(MoveError::IllegalSpawn)?;
        self.score += u64::from(slide.gain);
        self.moves += 1;
        Ok(spawn)
    }

    /// Lets `player` play until the game is over.
    ///
    /// # Errors
    ///
    /// As for [`play_until`](Self::play_until).
    pub fn play_out(&mut self, player: &mut (impl LargePlayer + ?Sized)) -> Result<(), MoveError> {
        self.play_until(player, |_| false)
    }

    /// Lets `player` play until `stop` holds or the game is over. `stop` sees every position.
    ///
    /// # Errors
    ///
    /// If the player fails to choose a legal move.
    pub fn play_until(
        &mut self,
        player: &mut (impl LargePlayer + ?Sized),
        mut stop: impl FnMut(&Self) -> bool,
    ) -> Result<(), MoveError> {
        player.start(self.rules(), self.id);
        while !stop(self) && !self.is_over() {
            self.play(player.choose(&self.board).ok_or(MoveError::NoChoice)?)?;
        }
        Ok(())
    }

    /// The rules of this game.
    pub const fn rules(&self) -> LargeRules {
        LargeRules::new(self.board.size(), self.four)
    }

    /// The seed and index of this game.
    pub const fn id(&self) -> GameId {
        self.id
    }

    /// The board, with the player to move.
    pub const fn board(&self) -> &LargeBoard {
        &self.board
    }

    /// The points so far.
    pub const fn score(&self) -> u64 {
        self.score
    }

    /// The number of moves so far.
    pub const fn moves(&self) -> u64 {
        self.moves
    }

    /// Whether a tile of 2048 or more has been made. Play may go on.
    pub fn is_won(&self) -> bool {
        self.board.max_tile() >= Tile::WINNING
    }

    /// Whether no move can be played: the board is stuck, or holds 131072.
    pub fn is_over(&self) -> bool {
        self.board.is_over()
    }
}

fn draw(spawner: &mut Spawner, board: &LargeBoard) -> Option<LargeSpawn> {
    let mut empty = board.empty_cells();
    let (place, tile) = spawner.draw_among(empty.len())?;
    let (row, column) = empty.nth(place)?;
    Some(LargeSpawn { row, column, tile })
}
