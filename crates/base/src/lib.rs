#![doc = include_str!("../README.md")]

mod cancel;
#[cfg(feature = "files")]
mod files;
mod simd;

pub use cancel::Cancel;
#[cfg(feature = "files")]
pub use files::{Destination, WriteError};
pub use simd::{ParseSimdLevelError, Simd, SimdLevel};
