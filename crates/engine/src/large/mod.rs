//! 2048 on boards of any size up to 8x8.
//!
//! The types of the rest of this crate pack a board into a 4x4 frame, which is what makes them fast.
//! These keep a byte for each cell instead. On a size that both can hold, they play the same game
//! from the same seed, except that a game here ends at 131072.

mod board;
mod game;
mod player;
mod size;

pub use self::{
    board::{LargeBoard, LargeSlide, LargeSpawn},
    game::LargeGame,
    player::{LargeOpponent, LargePlayer},
    size::{LargeRules, LargeSize},
};
