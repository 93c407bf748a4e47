//! Why a file was not written.

use std::io;
use std::path::{Path, PathBuf};

use crate::{Classify, ErrorKind};

/// Why a [`Destination`](super::Destination) was refused, or could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The operating system refused.
    #[error("cannot write {}: {cause}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The destination.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The same work reads or writes this file for another purpose.
    #[error("writing {} would replace {}, which is in use here: give the output another name", .path.display(), .other.display())]
    #[non_exhaustive]
    AlsoUsed {
        /// The destination.
        path: PathBuf,
        /// The input or other output that is the same file.
        other: PathBuf,
    },
    /// The file that is there holds something else.
    #[error("{} exists and is not {kind}: give the output another name", .path.display())]
    #[non_exhaustive]
    OtherKind {
        /// The destination.
        path: PathBuf,
        /// What was to be written, such as `a plot`.
        kind: &'static str,
    },
    /// Another run has claimed the file.
    #[error("another run is writing {}", .path.display())]
    #[non_exhaustive]
    Busy {
        /// The destination.
        path: PathBuf,
    },
}

impl Classify for WriteError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::AlsoUsed { .. } | Self::OtherKind { .. } => ErrorKind::BadInput,
            Self::Io { .. } | Self::Busy { .. } => ErrorKind::Io,
        }
    }
}

impl WriteError {
    pub(super) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }
}

/// For callers whose own error has the path already: an [`Io`](WriteError::Io) gives its bare cause.
impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io { cause, .. } => cause,
            WriteError::Busy { .. } => Self::new(io::ErrorKind::ResourceBusy, error),
            _ => Self::new(io::ErrorKind::AlreadyExists, error),
        }
    }
}
