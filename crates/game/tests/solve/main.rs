//! Exact values and bounds of games, against known answers and against trying every policy.

#![cfg(feature = "solve")]

mod known_answers;
mod random_games;
