//! Why a solve gave no answer.

use std::{io, path::PathBuf};

use oddsmith_base::{Cancelled, Classify, ErrorKind, WriteError};

const MIB: u64 = 1 << 20;

/// Why a solve gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The problem is too large for any amount of memory.
    #[error("the formation is too large to solve: lock more cells, lower the goal, or prune it")]
    TooLarge,
    /// The solve exceeds its [memory limit](crate::Solver::with_memory).
    #[error("the solve needs at least {} MiB of memory, and the limit is {} MiB", .needed.div_ceil(MIB), .limit / MIB)]
    Memory {
        /// An estimate in bytes.
        needed: u64,
        /// The limit in bytes.
        limit: u64,
    },
    /// An exact fraction was requested for a formation, or for a board with more than six cells.
    #[error("exact fractions are limited to whole games on 2x2, 2x3 and 3x2")]
    NoFractions,
    /// A solver with a [finish value](crate::Solver::with_finish) was given an unpruned problem.
    #[error("a finish value needs a pruned formation, whose probabilities are lower bounds")]
    NotPruned,
    /// The solve was stopped through its [control](crate::Solver::with_control).
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The table cannot be written, would replace a file of another kind, or is being written by
    /// another build.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// Something else has the name of the build's work directory.
    #[error("{} exists and is not the work directory of a table: move it, or give the table another name", .0.display())]
    ForeignWork(PathBuf),
    /// A work file changed during the build. The next build starts from the beginning.
    #[error("the unfinished work was damaged, and has been removed; build again")]
    DamagedWork,
    /// A file could not be written or read back. The next build resumes.
    #[error("cannot write {}: {cause}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// The error of the operating system.
        cause: io::Error,
    },
}

impl SolveError {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }
}

impl Classify for SolveError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooLarge | Self::Memory { .. } | Self::NoFractions => ErrorKind::OverLimit,
            Self::NotPruned | Self::ForeignWork(_) => ErrorKind::BadInput,
            Self::Cancelled(_) => ErrorKind::Cancelled,
            Self::Write(error) => error.kind(),
            Self::DamagedWork | Self::Io { .. } => ErrorKind::Io,
        }
    }
}
