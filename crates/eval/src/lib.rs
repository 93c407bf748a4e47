#![doc = include_str!("../README.md")]

mod contract;
mod evaluator;
mod explanation;
mod replies;

pub use contract::Contract;
pub use evaluator::Evaluator;
pub use explanation::Explanation;
pub use replies::{Replies, Spawned};
