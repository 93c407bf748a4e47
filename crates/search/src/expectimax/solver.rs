//! What stays the same throughout one pass of expectimax. `layers`, `links` and `leaves` each add
//! their stage of the search to it.

use std::sync::atomic::AtomicBool;

use oddsmith_base::Simd;
use oddsmith_game::tree::Budget;
use rayon::ThreadPool;

use super::{lines::Horizon, odds::Odds};

pub(super) struct Solver<'a, E> {
    pub(super) evaluator: &'a E,
    pub(super) odds: Odds,
    pub(super) horizon: Horizon,
    pub(super) simd: Simd,
    pub(super) budget: &'a Budget<'a>,
    pub(super) pool: Option<&'a ThreadPool>,
    /// Set once the depth, and not the cutoff, has ended a line. Otherwise a deeper pass would
    /// search the same tree again.
    pub(super) can_deepen: AtomicBool,
}
