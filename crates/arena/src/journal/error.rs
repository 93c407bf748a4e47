//! Why a file of JSON lines is refused.

use std::io;

use oddsmith_base::{Classify, ErrorKind};

use super::VERSION;
use crate::Shard;

/// Why a log or a checkpoint could not be used. The file is left intact.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Reading failed.
    #[error("cannot read it: {0}")]
    Read(io::Error),
    /// Opening or writing failed.
    #[error("cannot write to it: {0}")]
    Write(io::Error),
    /// Another run has the file open.
    #[error("another run is writing to it")]
    Busy,
    /// The file is not in the format of this name.
    #[error("it is not in the format `{0}`")]
    Format(&'static str),
    /// The file is in a version that this release does not know.
    #[error("it is in version {0} of its format, but this release reads versions 1 to {VERSION}")]
    Version(u64),
    /// A line is damaged.
    #[error("line {line}: {cause}")]
    Corrupt {
        /// The line, counted from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// The file was started with another value of this setting.
    #[error("it belongs to a run with a different {0}; choose another file, or delete it")]
    OtherRun(&'static str),
    /// The file has no fingerprint, and the player did not reproduce its results.
    #[error(
        "it belongs to a different player of the same name: replaying its games gave other results; choose another file"
    )]
    NotReproduced,
    /// A game occurs twice in the logs of one run.
    #[error("shard {shard} is repeated: game {game} has been read before")]
    #[non_exhaustive]
    Repeated {
        /// The shard in which it was read again.
        shard: Shard,
        /// The index of the game.
        game: u64,
    },
}

impl Classify for FileError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Write(_) | Self::Busy => ErrorKind::Io,
            _ => ErrorKind::BadInput,
        }
    }
}

impl FileError {
    /// Refuses a file unless every named setting is the same as when it was started.
    pub(crate) fn unless_same<const N: usize>(
        settings: [(&'static str, bool); N],
    ) -> Result<(), Self> {
        match settings.into_iter().find(|&(_, same)| !same) {
            Some((name, _)) => Err(Self::OtherRun(name)),
            None => Ok(()),
        }
    }
}
