#![doc = include_str!("../README.md")]

mod arena;
mod error;
mod interval;
mod parallel;
mod record;
mod summary;
mod waits;

pub use arena::Arena;
pub use error::ArenaError;
pub use interval::Interval;
pub use record::GameRecord;
pub use summary::Summary;
