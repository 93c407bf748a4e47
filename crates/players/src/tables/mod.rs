//! Play from solved endgames: a directory of tables, the standard set, and the player.

mod collection;
mod error;
mod finish;
mod player;
mod standard;

pub use collection::Tables;
pub use error::TablesError;
pub use player::TablePlayer;
