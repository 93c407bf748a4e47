//! Why a solve gave no answer.

use std::{io, path::PathBuf};

const MIB: u64 = 1 << 20;

/// Why a solve gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No amount of memory would do.
    #[error("the formation is too large to solve: lock more cells, lower the goal, or prune it")]
    TooLarge,
    /// The solve does not fit its [memory](crate::Solver::with_memory).
    #[error("the solve needs {} MiB of memory or more, and the limit is {} MiB", .needed.div_ceil(MIB), .limit / MIB)]
    Memory {
        /// An estimate in bytes.
        needed: u64,
        /// The limit in bytes.
        limit: u64,
    },
    /// Fractions were asked of a formation, or of a board with more than six cells.
    #[error("exact fractions are limited to whole games on 2x2, 2x3 and 3x2")]
    NoFractions,
    /// The [progress callback](crate::Solver::with_progress) or the
    /// [signal](crate::Solver::with_cancel) asked to stop.
    #[error("the solve was stopped")]
    Stopped,
    /// Another build is writing the same table.
    #[error("another build is at work in {}", .0.display())]
    Busy(PathBuf),
    /// A build's own work file changed under it. The next build starts afresh.
    #[error("the unfinished work was damaged, and has been removed; build again")]
    DamagedWork,
    /// A file could not be written or read back. The next build resumes.
    #[error("cannot write {}: {cause}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A solver that [values finishes](crate::Solver::with_finish) was given an unpruned problem.
    #[error("finishes can be valued only in a pruned formation, whose chances are lower bounds")]
    NotPruned,
}

impl SolveError {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }
}
