//! Exact values and bounds of games, against known answers and against trying every policy.

#![cfg(feature = "solve")]

mod hints;
mod known_answers;
mod limits;
mod playing;
mod random_games;
