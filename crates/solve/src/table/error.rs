//! Why a table cannot be used.

use std::io;

/// Why a table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// There is no such file.
    #[error("the table file does not exist")]
    Missing,
    /// The file cannot be opened or mapped.
    #[error("the table file cannot be read: {0}")]
    Unreadable(io::Error),
    /// The file is of another kind.
    #[error("the file is not an oddsmith table")]
    Foreign,
    /// The file is of a later version of the format.
    #[error("the table has format version {0}, which needs a newer oddsmith")]
    Version(u32),
    /// The file ends early.
    #[error("the table is truncated")]
    Truncated,
    /// The file contradicts its checksums, or itself.
    #[error("the table is corrupt")]
    Corrupt,
}
