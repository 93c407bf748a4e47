//! A game as a starting board and a list of turns, and its conversion to and from a replay.

use oddsmith::engine::{Board, Replay, ReplayError, Step};
use serde::{Deserialize, Deserializer, Serialize};

use crate::coach::{GivenBoard, Position, TurnCode};
use crate::{Context, Error, Question, Result};

/// The largest replay file that is read. The longest possible game takes under 1 MiB, even in UTF-16.
pub const MAX_REPLAY_BYTES: u64 = 2 << 20;

/// A game in a form that a client can extend or cut without knowing the rules. As a [`Question`], it
/// asks where the game ends.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The first board.
    #[serde(deserialize_with = "given_board")]
    pub start: Board,
    /// Each move, with the tile that followed it.
    pub turns: Vec<TurnCode>,
}

/// Where a [`Record`] ends.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// The last board, with its legal moves.
    #[serde(flatten)]
    pub position: Position,
    /// The score.
    pub score: u64,
}

/// What does this pasted text hold?
#[derive(Clone, Debug, Deserialize)]
pub struct Paste(pub String);

/// The content of a [`Paste`].
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Pasted {
    /// A replay.
    Game(Record),
    /// A board.
    Board(Position),
}

impl Record {
    /// The game as a replay.
    ///
    /// # Errors
    ///
    /// If a turn is impossible, or the board is larger than 4x4.
    pub fn replay(&self) -> Result<Replay> {
        let mut replay = Replay::from_board(self.start).map_err(Error::bad_input)?;
        for turn in &self.turns {
            replay
                .push(turn.direction, turn.spawn, None)
                .map_err(Error::bad_input)?;
        }
        Ok(replay)
    }
}

impl From<&Replay> for Record {
    fn from(replay: &Replay) -> Self {
        let turn = |Step {
                        direction, spawn, ..
                    }| TurnCode { direction, spawn };
        Self {
            start: (replay.steps().next()).map_or(*replay.board(), |first| first.board),
            turns: replay.steps().map(turn).collect(),
        }
    }
}

impl Question for Record {
    type Answer = Ending;

    fn answer(&self, _: &Context) -> Result<Ending> {
        let replay = self.replay()?;
        Ok(Ending {
            position: Position::of(replay.board())?,
            score: replay.score(),
        })
    }
}

impl Question for Paste {
    type Answer = Pasted;

    fn answer(&self, _: &Context) -> Result<Pasted> {
        match (self.0.parse::<Replay>(), self.0.parse::<Board>()) {
            (Ok(replay), _) => Ok(Pasted::Game((&replay).into())),
            (_, Ok(board)) => Position::of(&board).map(Pasted::Board),
            (Err(ReplayError::Header), Err(error)) => Err(Error::bad_input(error)),
            (Err(error), _) => Err(Error::bad_input(error)),
        }
    }
}

fn given_board<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
    GivenBoard::deserialize(deserializer).map(|given| given.0)
}
