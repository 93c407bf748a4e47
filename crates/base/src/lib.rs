#![doc = include_str!("../README.md")]

mod cancel;
#[cfg(feature = "colours")]
mod colours;
mod compression;
#[cfg(feature = "files")]
mod files;
mod simd;
#[cfg(feature = "text")]
pub mod text;

pub use cancel::Cancel;
#[cfg(feature = "colours")]
pub use colours::without_colours;
pub use compression::Compressed;
#[cfg(feature = "files")]
pub use files::{Destination, WriteError};
pub use simd::{ParseSimdLevelError, Simd, SimdLevel};
