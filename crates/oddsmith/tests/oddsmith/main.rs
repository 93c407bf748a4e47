//! Tests that cross crates.

#![cfg(all(feature = "search", feature = "arena"))]

mod determinism;
mod solving;
mod strength;
