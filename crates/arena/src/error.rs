//! Why games could not be played.

use std::io;
use std::ops::RangeInclusive;

use oddsmith_base::{Cancelled, Classify, ErrorKind};
use oddsmith_engine::{GameId, MoveError, Size};

use crate::{Arena, Shard};

/// Why an [`Arena`] could not be set up or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// The number of games is 0, or more than [`Arena::MAX_GAMES`].
    #[error("a run has 1 to {max} games, not {0}", max = Arena::MAX_GAMES)]
    Games(u64),
    /// The value is not a valid [`Shard`].
    #[error("`{0}` is not a shard: write I/N, such as 2/8, with I from 1 to N and N at most {max}", max = Shard::MAX_COUNT)]
    Shard(String),
    /// A tuning setting is out of its range.
    #[error("{name} is {value}, but must be from {} to {}", .range.start(), .range.end())]
    Setting {
        /// Which setting.
        name: &'static str,
        /// Its value.
        value: f64,
        /// The values allowed.
        range: RangeInclusive<f64>,
    },
    /// Replays, stretches or tuning were requested on a board above 4x4.
    #[error("{feature} works on boards up to 4x4, not {size}")]
    LargeBoard {
        /// What was requested.
        feature: &'static str,
        /// The size of the board.
        size: Size,
    },
    /// A log or a checkpoint could not be used.
    #[cfg(feature = "log")]
    #[error(transparent)]
    File(#[from] crate::FileError),
    /// The player or the opponent could not choose, or broke the rules.
    #[error("game {} of seed {}: {cause}", .id.index(), .id.seed())]
    Player {
        /// The game in which it happened.
        id: GameId,
        /// What went wrong.
        cause: MoveError,
    },
    /// The function given to [`Arena::with_replays`] failed.
    #[error(transparent)]
    Replay(io::Error),
    /// The operating system refused to start a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The run was cancelled through its [`Control`](oddsmith_base::Control).
    #[error("the games were cancelled")]
    Cancelled,
}

impl From<Cancelled> for ArenaError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Classify for ArenaError {
    fn kind(&self) -> ErrorKind {
        match self {
            #[cfg(feature = "log")]
            Self::File(error) => error.kind(),
            Self::Replay(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                ErrorKind::BadInput
            }
            Self::Replay(_) | Self::Thread(_) => ErrorKind::Io,
            Self::Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::BadInput,
        }
    }
}
