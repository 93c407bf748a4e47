//! 2048 on a whole [`Board`](oddsmith_engine::Board), under the searches that `oddsmith-game` has for any
//! game. This serves the boards that do not fit a bitboard, and the opponent on every board.

mod opponent;
mod rules;
mod search;

pub use self::opponent::WorstSpawns;
pub(crate) use self::search::{Kind, WholeBoard};
