#![doc = include_str!("../README.md")]

mod adversary;
mod advice;
mod alpha_beta;
mod budget;
mod driver;
mod expectimax;
mod greedy;
mod limits;
mod minimax;
mod random;
mod root;
mod safety;
mod search;
mod threads;

pub use advice::{Advice, RatedMove};
pub use alpha_beta::AlphaBeta;
pub use expectimax::{Cutoff, Expectimax};
pub use greedy::Greedy;
pub use limits::{Cancel, Depth, Limits};
pub use minimax::Minimax;
pub use random::Random;
pub use safety::Safety;
pub use search::{Search, SearchError};
pub use threads::Threads;

/// Spreads a board over the high bits. The empty board has the hash 0.
#[inline(always)]
fn hash(board: oddsmith_engine::Bitboard) -> u64 {
    board.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
