//! Temporal-difference learning from self-play.
//!
//! The network plays without search. In batches of 16 moves, the last move first, the value of each
//! afterstate moves towards its λ-return.
//!
//! ```text
//! PlainTrainer   owns the weights, and plays in rounds of 1,000 games for each thread
//! └ Job          one round: deals whole games and late starts to the threads
//!   └ Playout    one game: spawns a tile, values the four moves, plays the best
//!     └ Trail    keeps the last 16 to 32 moves until their targets are known
//!       └ Learner    moves the weights of one afterstate towards its target
//! ```

mod checkpoint;
mod learner;
mod options;
mod playout;
mod prune;
mod starts;
mod trail;
mod trainer;
mod worker;

pub(super) use self::checkpoint::State;
pub use self::options::{Method, TrainOptions};
pub(crate) use self::trainer::PlainTrainer;
