//! Where games are lost, measured by multilevel splitting.
//!
//! A run is one game, cut into stretches. A hard stretch is tried several times, from the boards that
//! survived the one before, and the run's weight is the chance that a game gets this far:
//!
//! ```text
//! large tiles    3        4            5                     6
//! tries          won ──►  won   ──►    won won won    ──►    ...
//!                         lost         won lost won
//!                         won
//! weight         1        1            2/3                   2/3 · 5/6
//! ```
//!
//! Points and tiles count with that weight, which makes each run an unbiased estimate for a whole
//! game. Runs are independent, so their spread gives the intervals.

mod estimate;
mod run;

pub use self::estimate::{Losses, Stretches};
pub(crate) use self::run::Run;
