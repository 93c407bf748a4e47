#![doc = include_str!("../README.md")]

mod danger;
mod default_player;

pub use default_player::DefaultPlayer;
