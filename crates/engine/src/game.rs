//! A seeded game from the opening to the last move.

mod batch;

pub use self::batch::GameBatch;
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

    /// The rules with this board size and probability of a 4.
    pub const fn new(size: Size, four: FourChance) -> Self {
        Self { size, four }
    }

    /// The size of the board.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The probability that a new tile is a 4.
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

/// The error for a move that could not be made. The game is left as it was.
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
    /// The player could not choose, for the reason given by [`Player::fault`].
    #[error("{0}")]
    Player(String),
    /// The game was [cut off](Game::is_cut_off).
    #[error("the game has ended, because it made the largest tile, {}", Tile::MAX)]
    CutOff,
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
        for _ in 0..2 {
            if let Some(spawn) = game.spawner.draw(game.board.empty_cells()) {
                game.board.set(spawn.cell, spawn.tile);
            }
        }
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
        self.advance(direction, |spawner, after| {
            spawner.draw(after.empty_cells())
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
        let four = self.rules.four;
        self.advance(direction, |_, after| {
            (opponent.spawn(after, four))
                .filter(|spawn| four.weight_of(spawn.tile) > 0)
                .filter(|spawn| after.empty_cells().any(|cell| cell == spawn.cell))
        })
    }

    #[inline]
    fn advance(
        &mut self,
        direction: Direction,
        spawn: impl FnOnce(&mut Spawner, &Board) -> Option<Spawn>,
    ) -> Result<Turn, MoveError> {
        if self.is_cut_off() {
            return Err(MoveError::CutOff);
        }
        let Some(Slide { after, gain }) = self.board.slide(direction)? else {
            return Err(MoveError::Illegal(direction));
        };
        let spawn = spawn(&mut self.spawner, &after).ok_or(MoveError::IllegalSpawn)?;
        self.board = after;
        self.board.set(spawn.cell, spawn.tile);
        self.score += u64::from(gain);
        self.moves += 1;
        Ok(Turn {
            direction,
            gain,
            spawn,
        })
    }

    /// Lets `player` play until the game is over.
    ///
    /// # Errors
    ///
    /// As for [`play_until`](Self::play_until).
    pub fn play_out(&mut self, player: &mut (impl Player + ?Sized)) -> Result<(), MoveError> {
        self.play_until(player, |_| false)
    }

    /// Lets `player` play until `stop` holds or the game is over. `stop` sees every position.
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
            self.play(self.choice_of(player)?)?;
        }
        Ok(())
    }

    /// Asks `player` for its move on the current board, without playing it.
    ///
    /// # Errors
    ///
    /// If the player chooses no move. The error includes its [fault](Player::fault), if it has one.
    pub fn choice_of(&self, player: &mut (impl Player + ?Sized)) -> Result<Direction, MoveError> {
        let choice = player.choose(&self.board);
        choice.ok_or_else(|| (player.fault()).map_or(MoveError::NoChoice, MoveError::Player))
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

    /// Whether the game has ended: no move is legal, or it was [cut off](Self::is_cut_off).
    pub fn is_over(&self) -> bool {
        self.board.is_over() || self.is_cut_off()
    }

    /// Whether the game ended because it made [`Tile::MAX`], and not because it was lost. Its score is
    /// then only a lower bound on what the player could have reached. This needs a board above 4x4.
    pub fn is_cut_off(&self) -> bool {
        !self.rules.size.fits_bitboard() && self.board.max_tile() == Tile::MAX
    }
}
