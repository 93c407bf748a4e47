//! Play from solved endgames: a directory of tables, the standard set, and the player.

mod collection;
mod player;
mod standard;
mod steering;

pub use collection::{Tables, TablesError};
pub use player::TablePlayer;
