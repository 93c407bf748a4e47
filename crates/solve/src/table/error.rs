//! Why a table cannot be used.

use std::io;

use oddsmith_base::{Classify, ErrorKind};

/// Why a table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There is no such file.
    #[error("the table file does not exist")]
    Missing,
    /// The file cannot be opened or read.
    #[error("the table file cannot be read: {0}")]
    Unreadable(io::Error),
    /// The file is of another kind.
    #[error("the file is not an oddsmith table")]
    Foreign,
    /// The file is in a later version of the format.
    #[error("the table has format version {0}, which needs a newer oddsmith")]
    Version(u32),
    /// The file ends early.
    #[error("the table is truncated")]
    Truncated,
    /// The file fails a checksum, or is inconsistent.
    #[error("the table is corrupt")]
    Corrupt,
    /// A part of the file that had passed its checksum has been overwritten since.
    #[error("the table file was changed while it was open")]
    Changed,
}

impl From<io::Error> for TableError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error),
        }
    }
}

impl Classify for TableError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::BadInput
    }
}
