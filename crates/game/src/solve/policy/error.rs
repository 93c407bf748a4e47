//! Why a policy could not be saved or loaded.

use std::io;
use std::path::PathBuf;

use oddsmith_base::{Classify, ErrorKind};

/// Why a [`Policy`](super::Policy) could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    /// The file is missing or cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the operating system reported.
        cause: io::Error,
    },
    /// The file holds something else.
    #[error("this is not a saved policy")]
    NotAPolicy,
    /// A later release wrote the file.
    #[error("the policy has format version {0}, which this release of oddsmith cannot read")]
    UnknownVersion(u32),
    /// The file was cut short or changed.
    #[error("the policy is damaged: its length or checksum is wrong")]
    Damaged,
    /// The policy belongs to another game, or to another version of this one.
    #[error("the policy was solved for other rules, hints, label or start; solve the game again")]
    OtherRules,
    /// A policy finds a state by its hash, so it cannot be saved if two states hash the same data.
    #[error(
        "two different states hash alike; make their `Hash` cover all that their `Eq` compares"
    )]
    WeakHash,
    /// The file could not be written. An older file is as it was.
    #[cfg(feature = "files")]
    #[error(transparent)]
    Write(#[from] oddsmith_base::WriteError),
}

impl Classify for PolicyError {
    fn kind(&self) -> ErrorKind {
        match self {
            #[cfg(feature = "files")]
            Self::Write(error) => error.kind(),
            _ => ErrorKind::BadInput,
        }
    }
}
