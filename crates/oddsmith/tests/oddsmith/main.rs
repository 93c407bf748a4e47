//! Tests that cross crates.

#![cfg(all(feature = "search", feature = "arena"))]

#[cfg(all(feature = "ring", feature = "tune", feature = "players"))]
mod api;
mod determinism;
mod games;
#[cfg(feature = "game")]
mod real_games;
#[cfg(all(feature = "serde", feature = "ring"))]
mod serial;
mod solving;
mod strength;
