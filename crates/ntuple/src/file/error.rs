//! Why a file cannot be used.

use std::io;

use oddsmith_base::{Classify, Compressed, ErrorKind};

use crate::{MemoryError, ShapeError};

/// Why weights or a checkpoint cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not open or read the file.
    #[error("cannot read the file: {0}")]
    Io(io::Error),
    /// The file is of another kind.
    #[error("not a weight file of oddsmith or TDL2048+")]
    Foreign,
    /// A later release wrote the file.
    #[error("the file is in version {0} of the format, and this release reads version 1")]
    Version(u32),
    /// The file ends too soon.
    #[error("the file is truncated")]
    Truncated,
    /// The file is damaged, in the way that the text says.
    #[error("the file is corrupt: {0}")]
    Corrupt(&'static str),
    /// The file has weights, but no state of training.
    #[error("the file holds weights, but is not a checkpoint")]
    NotACheckpoint,
    /// TDL2048+ wrote the file, with a feature that oddsmith lacks.
    #[error("cannot import these TDL2048+ weights: {0}")]
    Unsupported(&'static str),
    /// TDL2048+ does not store where stages begin, and too few or too many starts were given.
    #[error("these TDL2048+ weights have {0} stages, and need the start of each but the first")]
    StageStarts(usize),
    /// The file describes a network that cannot exist.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The network does not fit in memory.
    #[error(transparent)]
    Memory(#[from] MemoryError),
    /// The file has to be unpacked first, as the published models of TDL2048+ have.
    #[error(transparent)]
    Compressed(#[from] Compressed),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Io(error),
        }
    }
}

impl Classify for ReadError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Memory(error) => error.kind(),
            Self::Shape(error) => error.kind(),
            _ => ErrorKind::BadInput,
        }
    }
}
