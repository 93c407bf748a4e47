//! Players of any [`Game`](crate::Game), and matches between them.

mod matches;
mod player;
mod standing;

pub use matches::{Match, MatchError, Win};
pub use player::{Player, Random, SearchPlayer};
pub use standing::Standing;
