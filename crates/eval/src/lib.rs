#![doc = include_str!("../README.md")]

mod contract;
mod evaluator;
mod explanation;
mod matrices;
mod replies;
mod score;
mod weights;

pub use contract::Contract;
pub use evaluator::Evaluator;
pub use explanation::Explanation;
pub use matrices::{Formation, Matrices, MatrixWeights, Scale};
pub use replies::{Replies, Spawned};
pub use score::{Phase, ScoreHeuristic, ScoreWeights, Term, TermWeights};
pub use weights::{TileWeights, WeightsError};
