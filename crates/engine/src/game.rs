//! A seeded game from the opening to the last move.

use crate::{
    Board, BoardError, Direction, FourChance, GameId, Opponent, Player, Size, Slide, Spawn,
    Spawner, Tile,
};

/// The parameters of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Rules {
    size: Size,
    four: FourChance,
}

impl Rules {
    /// A 4x4 board, and one spawn in ten a 4.
    pub const STANDARD: Self = Self::new(Size::STANDARD, FourChance::STANDARD);

    /// The rules with this board size and chance of a 4.
    pub const fn new(size: Size, four: FourChance) -> Self {
        Self { size, four }
    }

    /// The size of the board.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The chance that a spawn is a 4.
    #[inline]
    pub const fn four(self) -> FourChance {
        self.four
    }
}

/// What one move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// The move.
    pub direction: Direction,
    /// The points that it earned.
    pub gain: u32,
    /// The tile that followed it.
    pub spawn: Spawn,
}

/// Why a game did not go on. The game is left as it was before the move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The move changes nothing.
    #[error("moving {0} changes nothing, so it is illegal")]
    Illegal(Direction),
    /// The board cannot hold the result.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The player is made for other boards.
    #[error("the player does not support a {0} board")]
    UnsupportedSize(Size),
    /// The player chose nothing although a move is legal.
    #[error("the player chose no move, but the game is not over")]
    NoChoice,
    /// An [`Opponent`] chose no spawn, or one that chance could not have made.
    #[error("the opponent must put a tile that can spawn on an empty cell")]
    IllegalSpawn,
    /// A [`LargeGame`](crate::LargeGame) has made 131072.
    #[error("the game has ended, since it made 131072")]
    Finished,
}

/// A game whose spawns follow from its [`GameId`].
///
/// ```
/// use oddsmith_engine::{Game, GameId, Rules};
///
/// let mut game = Game::new(Rules::STANDARD, GameId::new(1, 0));
/// let direction = game.board().legal_moves().next().expect("an opening has a move");
/// game.play(direction)?;
/// assert_eq!(game.moves(), 1);
/// # Ok::<(), oddsmith_engine::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    id: GameId,
    spawner: Spawner,
    board: Board,
    score: u64,
    moves: u64,
}

impl Game {
    /// A game with its two opening tiles.
    pub fn new(rules: Rules, id: GameId) -> Self {
        let mut game = Self::from_board(Board::empty(rules.size), rules.four, id);
        game.spawn();
        game.spawn();
        game
    }

    /// A game that goes on from `board`, with no points and no moves so far.
    pub fn from_board(board: Board, four: FourChance, id: GameId) -> Self {
        let (rules, spawner) = (Rules::new(board.size(), four), Spawner::new(id, four));
        Self {
            rules,
            id,
            spawner,
            board,
            score: 0,
            moves: 0,
        }
    }

    /// Slides the tiles and spawns a new one.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game then stays as it was.
    pub fn play(&mut self, direction: Direction) -> Result<Turn, MoveError> {
        let illegal = || MoveError::Illegal(direction);
        let slide = self.board.slide(direction)?.ok_or_else(illegal)?;
        self.board = slide.after;
        self.score += u64::from(slide.gain);
        self.moves += 1;
        // A slide that changes the board always leaves a cell empty.
        let spawn = self.spawn().ok_or_else(illegal)?;
        Ok(Turn {
            direction,
            gain: slide.gain,
            spawn,
        })
    }

    /// Like [`play`](Self::play), but `opponent` chooses the new tile, and nothing is drawn.
    ///
    /// # Errors
    ///
    /// If the move or the spawn is illegal. The game then stays as it was.
    pub fn play_against(
        &mut self,
        direction: Direction,
        opponent: &mut (impl Opponent + ?Sized),
    ) -> Result<Turn, MoveError> {
        let Slide { after, gain } =
            (self.board.slide(direction)?).ok_or(MoveError::Illegal(direction))?;
        let four = self.rules.four;
        let spawn = (opponent.spawn(&after, four))
            .filter(|spawn| four.weight_of(spawn.tile) > 0)
            .filter(|spawn| after.empty_cells().any(|cell| cell == spawn.cell))
            .ok_or(MoveError::IllegalSpawn)?;
        self.board = after.with_tile(spawn.cell, spawn.tile)?;
        self.score += u64::from(gain);
        self.moves += 1;
        Ok(Turn {
            direction,
            gain,
            spawn,
        })
    }

    /// Lets `player` play until no move is legal.
    ///
    /// # Errors
    ///
    /// As for [`play_until`](Self::play_until).
    pub fn play_out(&mut self, player: &mut (impl Player + ?Sized)) -> Result<(), MoveError> {
        self.play_until(player, |_| false)
    }

    /// Lets `player` play until `stop` holds or no move is legal. `stop` sees every position.
    ///
    /// # Errors
    ///
    /// If the player does not support the board, or fails to choose a legal move.
    pub fn play_until(
        &mut self,
        player: &mut (impl Player + ?Sized),
        mut stop: impl FnMut(&Self) -> bool,
    ) -> Result<(), MoveError> {
        if !player.supports(self.rules.size) {
            return Err(MoveError::UnsupportedSize(self.rules.size));
        }
        player.start(self.rules, self.id);
        while !stop(self) && !self.is_over() {
            self.play(player.choose(&self.board).ok_or(MoveError::NoChoice)?)?;
        }
        Ok(())
    }

    fn spawn(&mut self) -> Option<Spawn> {
        let spawn = self.spawner.draw(self.board.empty_cells())?;
        self.board = self.board.with_tile(spawn.cell, spawn.tile).ok()?;
        Some(spawn)
    }

    /// The rules of this game.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The seed and index of this game.
    pub const fn id(&self) -> GameId {
        self.id
    }

    /// The board, with the player to move.
    pub const fn board(&self) -> &Board {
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

    /// Whether no move is legal.
    pub fn is_over(&self) -> bool {
        self.board.is_over()
    }
}
