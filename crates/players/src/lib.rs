#![doc = include_str!("../README.md")]

mod danger;
mod default_player;
mod review;
mod tables;

pub use default_player::DefaultPlayer;
pub use review::{Basis, Review, ReviewError, Reviewer, Verdict};
pub use tables::{TablePlayer, Tables, TablesError};
