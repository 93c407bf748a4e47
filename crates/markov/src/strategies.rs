//! Proptest strategies, for checking exact claims of your own.
//!
//! ```
//! use oddsmith_markov::strategies::chain;
//! use proptest::prelude::*;
//!
//! proptest!(ProptestConfig::with_cases(20), |(chain in chain(6))| {
//!     let soon = chain.reach_within(|&state| state == 0, 3)?.to_vec();
//!     let ever = chain.reach(|&state| state == 0)?.to_vec();
//!     prop_assert!(soon.iter().zip(&ever).all(|(soon, ever)| soon <= ever));
//! });
//! ```

pub use oddsmith_exact::strategies::{chance, distribution};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{Chain, DecisionProcess};

/// The most states that a generated model has, whatever is asked for.
const MOST_STATES: usize = 100_000;

/// A chain on the states `0..n`, for `n` from 1 to `max_states`.
///
/// Rows are sparse, so that several classes, periods and unreachable states all come up.
pub fn chain(max_states: usize) -> impl Strategy<Value = Chain> {
    let rows = sizes(max_states).prop_flat_map(|size| vec(distribution(0..size, 3), size));
    rows.prop_map(|rows| {
        let step = |&state: &usize| rows[state].clone();
        Chain::explore(0..rows.len(), rows.len(), step).expect("the chain is small")
    })
}

/// A decision process like [`chain`], whose states each have the actions `0..k`, for `k` from 1 to 3.
pub fn decision_process(max_states: usize) -> impl Strategy<Value = DecisionProcess<usize, usize>> {
    let rows =
        sizes(max_states).prop_flat_map(|size| vec(vec(distribution(0..size, 3), 1..=3), size));
    rows.prop_map(|rows| {
        let actions = |&state: &usize| rows[state].iter().cloned().enumerate();
        DecisionProcess::explore(0..rows.len(), rows.len(), actions).expect("the process is small")
    })
}

fn sizes(max_states: usize) -> impl Strategy<Value = usize> {
    1..=max_states.clamp(1, MOST_STATES)
}
