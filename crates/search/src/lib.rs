#![doc = include_str!("../README.md")]

mod adversary;
mod advice;
mod alpha_beta;
mod depth;
mod driver;
mod expectimax;
mod forecast;
mod greedy;
mod large;
mod minimax;
mod random;
mod root;
mod safety;
mod search;
mod threads;
mod tie_break;

pub use advice::{Advice, RatedMove};
pub use alpha_beta::AlphaBeta;
pub use depth::{Depth, Limits};
pub use expectimax::{Cutoff, Expectimax};
pub use forecast::{ExpectedMove, Forecast};
pub use greedy::Greedy;
pub use large::WorstSpawns;
pub use minimax::Minimax;
pub use oddsmith_base::Control;
pub use random::Random;
pub use safety::Safety;
pub use search::{Search, SearchError};
pub use threads::Threads;
