#![doc = include_str!("../README.md")]

mod cancel;
mod compression;
#[cfg(feature = "files")]
mod files;
mod simd;
#[cfg(feature = "text")]
pub mod text;

pub use cancel::Cancel;
pub use compression::Compressed;
#[cfg(feature = "files")]
pub use files::{Destination, WriteError};
pub use simd::{ParseSimdLevelError, Simd, SimdLevel};
