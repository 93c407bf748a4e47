#![doc = include_str!("../README.md")]

#[cfg(feature = "colours")]
mod colours;
mod compression;
mod control;
mod error_kind;
#[cfg(feature = "files")]
mod files;
mod interval;
#[cfg(feature = "simd")]
mod simd;
#[cfg(feature = "text")]
pub mod text;

#[cfg(feature = "colours")]
pub use colours::without_colours;
pub use compression::Compressed;
pub use control::{Cancelled, Control, Progress};
pub use error_kind::{Classify, ErrorKind};
#[cfg(feature = "simd")]
pub use fearless_simd;
#[cfg(feature = "files")]
pub use files::{Destination, WriteError};
pub use interval::Interval;
#[cfg(feature = "simd")]
pub use simd::{Baseline, Instructions, ParseSimdLevelError, Simd, SimdLevel};
