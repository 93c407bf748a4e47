//! Why a file of weights is refused.

use std::io;

use oddsmith_base::text::DecodeError;
use oddsmith_base::{Classify, ErrorKind};

/// Why a file or text holds no [`Weights`](crate::Weights).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsFileError {
    /// The system could not open or read the file.
    #[error("cannot read the file: {0}")]
    Io(#[from] io::Error),
    /// The file is longer than [`Weights::MAX_FILE_BYTES`](crate::Weights::MAX_FILE_BYTES).
    #[error("a file of weights has at most 1 MiB")]
    TooLarge,
    /// The file is not text.
    #[error(transparent)]
    Text(#[from] DecodeError),
    /// The TOML is malformed, or has a setting that does not exist.
    #[error("{0}")]
    Toml(String),
    /// The file declares this other format.
    #[error("its format is `{0}`, not `oddsmith-weights`")]
    Format(String),
    /// A later release wrote the file.
    #[error("it is in version {0} of its format, but this release reads version 1")]
    Version(i64),
    /// The TOML has the weights of no evaluator, or of two.
    #[error("a file of weights has either a [score] or a [matrices] table")]
    Tables,
    /// A line of a bare matrix is not a row of four numbers.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Row {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A bare matrix has this many rows instead of four.
    #[error("expected weights in TOML or a matrix of 4 rows, but found {0} rows of numbers")]
    Rows(usize),
}

impl Classify for WeightsFileError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooLarge => ErrorKind::OverLimit,
            _ => ErrorKind::BadInput,
        }
    }
}
