//! Makes the Rust samples of the README and the manual into doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
