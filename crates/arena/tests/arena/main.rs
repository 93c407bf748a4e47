//! The arena through its public API.

mod games;
#[cfg(feature = "log")]
mod logs;
mod opponents;
mod running;
mod stretches;
mod support;
#[cfg(feature = "tune")]
mod tuning;
