//! Reading and writing networks and checkpoints. The format is laid down in docs/learning.md.

mod checkpoint;
mod description;
pub(crate) mod envelope;
mod error;
mod fields;
mod format;
mod sparse;
mod tdl;
mod weights;

pub use self::error::ReadError;
pub(crate) use self::format::{Format, buffered};
pub(crate) use self::sparse::deflate;
