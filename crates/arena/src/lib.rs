#![doc = include_str!("../README.md")]

mod arena;
mod difference;
mod error;
#[cfg(feature = "log")]
mod journal;
#[cfg(feature = "log")]
mod log;
mod parallel;
mod play;
mod record;
mod shard;
mod stretches;
mod summary;
#[cfg(feature = "tune")]
mod tune;
mod waits;

pub use arena::Arena;
pub use difference::Difference;
pub use error::ArenaError;
#[cfg(feature = "log")]
pub use journal::FileError;
#[cfg(feature = "log")]
pub use log::{Comparison, Identity, Log, Report, Run};
pub use oddsmith_base::Interval;
pub use record::GameRecord;
pub use shard::Shard;
pub use stretches::{Losses, Stretches};
pub use summary::Summary;
#[cfg(feature = "tune")]
pub use tune::{Goal, TuneEvent, Tuned, Tuner};
