#![doc = include_str!("../README.md")]

mod canonical;
mod limits;
mod mcts;
mod payoff;
mod play;
mod rng;
mod rules;
mod search;
#[cfg(feature = "solve")]
pub mod solve;
pub mod tree;

pub use canonical::Canonical;
pub use limits::Limits;
pub use mcts::{Mcts, NoEvaluator};
pub use oddsmith_base::{Control, Interval};
pub use payoff::Payoff;
pub use play::{Match, MatchError, Player, Random, SearchPlayer, Standing, Win};
pub use rng::Rng;
pub use rules::{Chance, Game, Turn};
pub use search::{AlphaBeta, Analysis, Evaluator, Minimax};
