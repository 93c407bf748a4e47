//! What it is worth to make the goal on one board rather than another.

use std::fmt;
use std::sync::Arc;

use oddsmith_engine::Bitboard;

/// The function of [`Solver::with_finish`](crate::Solver::with_finish).
#[derive(Clone)]
pub(crate) struct Finish(pub(crate) Arc<dyn Fn(Bitboard) -> f64 + Send + Sync>);

impl Finish {
    /// From 0 to 1, whatever the function returns.
    pub(crate) fn worth(&self, after: Bitboard) -> f64 {
        let worth = (self.0)(after);
        if worth > 0.0 { worth.min(1.0) } else { 0.0 }
    }
}

impl fmt::Debug for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Finish")
    }
}
