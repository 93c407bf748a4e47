#![doc = include_str!("../README.md")]

mod limits;
mod rules;
mod search;
#[cfg(feature = "solve")]
pub mod solve;
pub mod tree;

pub use limits::Limits;
pub use oddsmith_base::Control;
pub use rules::{Chance, Game, Turn};
pub use search::{AlphaBeta, Analysis, Evaluator, Minimax};
