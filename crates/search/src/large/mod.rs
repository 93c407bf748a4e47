//! 2048 on boards up to 8x8, under the searches that `oddsmith-game` has for any game.

mod opponent;
mod rules;
mod search;

pub use self::{opponent::WorstSpawns, search::LargeSearch};
