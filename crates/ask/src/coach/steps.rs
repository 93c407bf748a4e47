//! The requests and answers of a game that is played step by step. Each request brings its board.

use std::fmt;

use oddsmith::engine::{Board, Cell, Direction, Game, Size, Spawn, Tile, Turn};
use serde::de::{self, Error as _, SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Error, Result};

/// A board that deserialises from rows of face values, or from text in any form that people write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GivenBoard(pub Board);

impl<'de> Deserialize<'de> for GivenBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Board;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a board, as rows of tiles or as text")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Board, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Board, A::Error> {
                Board::deserialize(SeqAccessDeserializer::new(rows))
            }
        }
        deserializer.deserialize_any(Either).map(Self)
    }
}

/// Asks for the opening of a new game.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewGame {
    /// The size of the board, which is otherwise that of the session.
    pub size: Option<Size>,
}

/// Asks to make one move.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// The board before the move.
    pub board: GivenBoard,
    /// The move.
    pub direction: Direction,
    /// Leaves out the new tile, for a game that is played elsewhere.
    #[serde(default)]
    pub follow: bool,
}

/// Asks for the value of every move.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    /// The board.
    pub board: GivenBoard,
    /// A name from the [menu](super::Session::menu), which is otherwise the coach.
    pub player: Option<String>,
}

/// Asks a player to make some moves.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    /// The board to start from.
    pub board: GivenBoard,
    /// A name from the [menu](super::Session::menu), which is otherwise the coach.
    pub player: Option<String>,
    /// The most moves to make, from 1 to 1000.
    pub moves: u64,
    /// Ends the run once the board has this tile, or a larger one.
    pub until: Option<Tile>,
}

/// A board with its legal moves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// The board.
    pub board: Board,
    /// The legal moves.
    pub legal: Vec<Direction>,
}

impl Position {
    /// The position on `board`.
    ///
    /// # Errors
    ///
    /// If the board is larger than 4x4.
    pub fn of(board: &Board) -> Result<Self> {
        check_size(board.size())?;
        Ok(Self {
            board: *board,
            legal: board.legal_moves().collect(),
        })
    }
}

/// A session's games are kept and reviewed as replays, which end at 4x4.
pub(super) fn check_size(size: Size) -> Result<()> {
    let refusal = || Error::bad_input(format!("the coach plays boards up to 4x4, not {size}"));
    size.fits_bitboard().then_some(()).ok_or_else(refusal)
}

/// The position after some moves, with what it takes to animate the last one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Moved {
    /// The position after the last move.
    #[serde(flatten)]
    pub position: Position,
    /// The number of moves.
    pub moves: u64,
    /// The points that they earned.
    pub gain: u64,
    /// For each tile of the last slide, the row and column that it left and those where it ended.
    pub trails: Vec<[[usize; 2]; 2]>,
    /// The row and column of the last new tile, unless that was left out.
    pub spawn: Option<[usize; 2]>,
    /// Each move with its new tile. It is empty if the new tile was left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<TurnCode>,
}

impl Moved {
    /// `game` has just made `last` on the board `before`. Without `turns`, the new tile is left out.
    pub(super) fn new(
        game: &Game,
        before: &Board,
        last: Turn,
        turns: Vec<TurnCode>,
    ) -> Result<Self> {
        let place = |cell: Cell| [cell.row(), cell.column()];
        let has_spawn = !turns.is_empty();
        let tile = if has_spawn {
            last.spawn.tile
        } else {
            Tile::EMPTY
        };
        let trails = before.trails(last.direction).into_iter();
        Ok(Self {
            position: Position::of(&game.board().with_tile(last.spawn.cell, tile)?)?,
            moves: game.moves(),
            gain: game.score(),
            trails: trails.map(|(from, to)| [from, to].map(place)).collect(),
            spawn: has_spawn.then(|| place(last.spawn.cell)),
            turns,
        })
    }
}

/// A move and its new tile. It serialises as the move's initial and the tile's row, column and value:
/// `"l032"` is a move left, followed by a 2 in the top right corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnCode {
    /// The move.
    pub direction: Direction,
    /// The tile that followed it.
    pub spawn: Spawn,
}

impl From<Turn> for TurnCode {
    fn from(
        Turn {
            direction, spawn, ..
        }: Turn,
    ) -> Self {
        Self { direction, spawn }
    }
}

impl Serialize for TurnCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (initial, Spawn { cell, tile }) = (&self.direction.name()[..1], self.spawn);
        let (row, column) = (cell.row(), cell.column());
        serializer.collect_str(&format_args!("{initial}{row}{column}{tile}"))
    }
}

impl<'de> Deserialize<'de> for TurnCode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        let read = || {
            let digit = |place| code.get(place..=place)?.parse().ok();
            let cell = Cell::new(digit(1)?, digit(2)?)?;
            let (direction, tile) = (code.get(..1)?.parse().ok()?, code.get(3..)?.parse().ok()?);
            let spawn = Spawn { cell, tile };
            Some(Self { direction, spawn })
        };
        read().ok_or_else(|| D::Error::custom(format!("`{code}` is not a turn, such as l032")))
    }
}
