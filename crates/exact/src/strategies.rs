//! Proptest strategies, for checking exact claims of your own. Needs the feature `proptest`.

use std::fmt::Debug;
use std::hash::Hash;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::{BigRational, Distribution, ratio};

/// A fraction from 0 to 1 with a small denominator; both ends come up often.
pub fn chance() -> impl Strategy<Value = BigRational> {
    (1..=36i64).prop_flat_map(|below| (0..=below).prop_map(move |above| ratio(above, below)))
}

/// A distribution with weights from 1 to 6, on at least one and at most `max_outcomes` outcomes.
pub fn distribution<T: Clone + Eq + Hash + Debug>(
    outcome: impl Strategy<Value = T>,
    max_outcomes: usize,
) -> impl Strategy<Value = Distribution<T>> {
    vec((outcome, 1..=6u8), 1..=max_outcomes.max(1))
        .prop_map(|weights| Distribution::weighted(weights).expect("the weights are positive"))
}
