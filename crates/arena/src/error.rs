//! Why games could not be played.

use std::io;
use std::ops::RangeInclusive;

use oddsmith_engine::{GameId, MoveError, Size};

use crate::Arena;

/// Why an [`Arena`] could not be set up or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// No games were asked for, or more than [`Arena::MAX_GAMES`].
    #[error("a run has 1 to {max} games, not {0}", max = Arena::MAX_GAMES)]
    Games(u64),
    /// A setting of tuning is out of its range.
    #[error("{name} is {value}, but must be from {} to {}", .range.start(), .range.end())]
    Setting {
        /// Which setting.
        name: &'static str,
        /// Its value.
        value: f64,
        /// The values allowed.
        range: RangeInclusive<f64>,
    },
    /// A log or a checkpoint could not be used.
    #[cfg(feature = "log")]
    #[error(transparent)]
    File(#[from] crate::FileError),
    /// The player broke the rules.
    #[error("game {} of seed {}: {cause}", .id.index(), .id.seed())]
    Player {
        /// The game in which it happened.
        id: GameId,
        /// What the player did.
        cause: MoveError,
    },
    /// The operating system refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The signal to stop was raised, or the progress callback asked for it.
    #[error("the games were stopped")]
    Cancelled,
    /// A game's replay could not be kept.
    #[error(transparent)]
    Replay(io::Error),
    /// Replays or stretches were asked for on a board above 4x4.
    #[error("{0} are for boards up to 4x4, not {1}")]
    UnsupportedSize(&'static str, Size),
}
