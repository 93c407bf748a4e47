#![doc = include_str!("../README.md")]

#[cfg(feature = "arena")]
pub use oddsmith_arena as arena;
pub use oddsmith_base as base;
#[cfg(feature = "dice")]
pub use oddsmith_dice as dice;
#[cfg(feature = "engine")]
pub use oddsmith_engine as engine;
#[cfg(feature = "eval")]
pub use oddsmith_eval as eval;
#[cfg(feature = "exact")]
pub use oddsmith_exact as exact;
#[cfg(feature = "game")]
pub use oddsmith_game as game;
#[cfg(feature = "markov")]
pub use oddsmith_markov as markov;
#[cfg(feature = "ntuple")]
pub use oddsmith_ntuple as ntuple;
#[cfg(feature = "players")]
pub use oddsmith_players as players;
#[cfg(feature = "ring")]
pub use oddsmith_ring as ring;
#[cfg(feature = "search")]
pub use oddsmith_search as search;
#[cfg(feature = "solve")]
pub use oddsmith_solve as solve;
