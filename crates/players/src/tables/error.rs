//! Why tables cannot be opened or built.

use std::io;
use std::path::PathBuf;

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_ntuple::ReadError;
use oddsmith_solve::{SolveError, TableError};

/// Why there are no tables to play from, or they cannot be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablesError {
    /// The directory is missing, or holds no table.
    #[error("there are no tables in {}", .0.display())]
    Empty(PathBuf),
    /// One file is damaged, or the directory cannot be read.
    #[error("{}: {cause}", .path.display())]
    #[non_exhaustive]
    File {
        /// The file or directory.
        path: PathBuf,
        /// What is wrong with it.
        cause: TableError,
    },
    /// The directory for a build cannot be made or looked into.
    #[error("cannot write {}: {cause}", .path.display())]
    #[non_exhaustive]
    Directory {
        /// The directory.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The solver refused a table, or was cancelled.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The bundled network, which a build consults, does not fit in memory.
    #[error(transparent)]
    Network(#[from] ReadError),
}

impl Classify for TablesError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Empty(_) | Self::File { .. } => ErrorKind::BadInput,
            Self::Directory { .. } => ErrorKind::Io,
            Self::Solve(error) => error.kind(),
            Self::Network(error) => error.kind(),
        }
    }
}
