#![doc = include_str!("../README.md")]

mod check;
mod contract;
mod evaluator;
mod explanation;
#[cfg(feature = "toml")]
mod file;
mod hand_made;
mod matrices;
mod parameters;
mod replies;
mod rooted;
mod score;
mod tuned;
mod weights;

pub use check::{Breach, ContractError, check_contract};
pub use contract::Contract;
pub use evaluator::Evaluator;
pub use explanation::Explanation;
#[cfg(feature = "toml")]
pub use file::WeightsFileError;
pub use hand_made::Weights;
pub use matrices::{Formation, Matrices, MatrixWeights, Scale};
pub use parameters::Tunable;
pub use replies::{Replies, Spawned, Spawning};
pub use rooted::Rooted;
pub use score::{Phase, ScoreHeuristic, ScoreWeights, Term, TermWeights};
pub use tuned::TunedFor;
pub use weights::{TileWeights, WeightsError};
