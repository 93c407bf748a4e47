//! Why training cannot begin or go on.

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
    #[error("the network to start from has another {0}")]
    Mismatch(&'static str),
    /// The weights grew without bound, and are now useless.
    #[error("training diverged: lower alpha")]
    Diverged,
    /// There are too many threads, or the system refused to start one.
    #[error("cannot train on {0} threads")]
    Threads(usize),
    /// Nothing tells which weights matter.
    #[error("a size can only be met after some games of temporal coherence")]
    NothingToPruneBy,
    /// Even without a weight, the file would be larger than this.
    #[error("no file of this network fits in {0} bytes")]
    TooSmall(u64),
    /// The progress callback or the signal of a [`Runner`](crate::Runner) asked to stop.
    #[error("training was stopped")]
    Stopped,
}
