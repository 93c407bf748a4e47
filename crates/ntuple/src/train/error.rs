//! Why training cannot begin or continue.

use oddsmith_base::{Cancelled, Classify, ErrorKind};

use crate::MemoryError;

/// Why a [`Trainer`](crate::Trainer) cannot do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// An option breaks the rule that the text gives.
    #[error("{0}")]
    Option(&'static str),
    /// The tables do not fit in memory.
    #[error(transparent)]
    Memory(#[from] MemoryError),
    /// The network to start from differs in what the text says.
    #[error("the network to start from has a different {0}")]
    Mismatch(&'static str),
    /// The weights grew without bound, and are now useless.
    #[error("training diverged: lower alpha")]
    Diverged,
    /// There are too many threads, or the system refused to start one.
    #[error("cannot train on {0} threads")]
    Threads(usize),
    /// The run has no record of which weights matter.
    #[error(
        "a file can be fitted to a size only after some games of training, and for a plain network only with temporal coherence"
    )]
    NothingToPruneBy,
    /// Even without a weight, the file would be larger than this.
    #[error("no file of this network fits in {0} bytes")]
    TooSmall(u64),
    /// Training was stopped through its [control](crate::Trainer::with_control).
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Classify for TrainError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Memory(error) => error.kind(),
            Self::Cancelled(error) => error.kind(),
            Self::Threads(_) => ErrorKind::Io,
            _ => ErrorKind::BadInput,
        }
    }
}
