//! Learning from self-play.
//!
//! ```text
//! Trainer    owns the weights, and plays in rounds of 1,000 games a thread
//! └ Job      one round: deals whole games and late starts to the threads
//!   └ Playout    one game: spawns a tile, values the four moves, plays the best
//!     └ Trail      keeps the last 16 to 32 moves until their targets are known
//!       └ Learner    moves the weights of one afterstate towards its target
//! ```

mod curve;
pub(crate) mod disorder;
mod error;
mod learner;
mod options;
mod playout;
mod prune;
mod runner;
mod starts;
mod trail;
mod trainer;
mod worker;

pub use self::curve::Tally;
pub use self::error::TrainError;
pub use self::options::{Method, TrainOptions};
pub(crate) use self::runner::pool;
pub use self::runner::{Progress, Runner};
pub(crate) use self::starts::Stretch;
pub(crate) use self::trainer::Origin;
pub use self::trainer::Trainer;
