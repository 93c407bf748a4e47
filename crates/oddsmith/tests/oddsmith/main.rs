//! Tests that cross crates.

#![cfg(all(feature = "search", feature = "arena"))]

mod determinism;
#[cfg(all(feature = "serde", feature = "ring"))]
mod serial;
mod solving;
mod strength;
