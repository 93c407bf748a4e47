//! Why a replay is refused.

use oddsmith_base::{Classify, Compressed, ErrorKind};

use crate::{Cell, Direction, Size, SizeError};

/// Why a replay cannot be read or extended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The text has no header.
    #[error(
        "not a .vrs replay, which begins with a header such as `4x4-1_`, nor one that begins `replay_`"
    )]
    Header,
    /// The text has two headers.
    #[error("the text holds more than one replay; put each in a file of its own")]
    Several,
    /// The header names a board that is not supported.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The board has a side above 4, for which the replay formats have no notation.
    #[error("a replay has a board of up to 4x4, not {0}")]
    UnsupportedSize(Size),
    /// One of the two opening tiles is at fault.
    #[error("the opening tiles, before move 1: {0}")]
    Opening(ReplayFault),
    /// A move is at fault.
    #[error("move {number}: {fault}")]
    Move {
        /// The move, counted from 1.
        number: usize,
        /// What is wrong with it.
        fault: ReplayFault,
    },
    /// A replay of 2048next is damaged or of another game, as the text says.
    #[error("cannot read this replay of 2048next: {0}")]
    Next(&'static str),
    /// The file has to be unpacked first.
    #[error(transparent)]
    Compressed(#[from] Compressed),
}

impl Classify for ReplayError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}

/// What is wrong with one record of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayFault {
    /// The text ends within the record.
    #[error("the replay is cut short")]
    Cut,
    /// A character is not one of the format's 128 digits.
    #[error("`{}` is not a character of a replay", .0.escape_debug())]
    Character(char),
    /// The move changes nothing.
    #[error("moving {0} changes nothing, so it is illegal")]
    Illegal(Direction),
    /// The new tile is neither a 2 nor a 4.
    #[error("the new tile is neither a 2 nor a 4")]
    SpawnTile,
    /// The new tile lies outside the board.
    #[error("the new tile is off the board")]
    OffBoard,
    /// The new tile lands on another.
    #[error("the new tile lands on {0}, which is occupied")]
    Occupied(Cell),
}
