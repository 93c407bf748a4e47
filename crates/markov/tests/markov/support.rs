//! What the tests of chains share.

use oddsmith_markov::{BigRational, Bounds, Chain, Expectation, ratio};
#[cfg(feature = "proptest")]
use proptest::test_runner::{Config, RngSeed};

#[cfg(feature = "proptest")]
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::with_cases(cases)
    }
}

/// Rows apart by `;`, entries by spaces.
pub(crate) fn matrix(text: &str) -> Vec<Vec<BigRational>> {
    let row = |row: &str| {
        row.split_whitespace()
            .map(|entry| entry.parse().unwrap())
            .collect()
    };
    text.split(';').map(row).collect()
}

pub(crate) fn chain(text: &str) -> Chain {
    Chain::from_matrix(&matrix(text)).unwrap()
}

pub(crate) fn strings(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// Asserts that the bounds hold `exact`, and are at most `10^-digits` apart.
#[track_caller]
pub(crate) fn assert_encloses<V>(bounds: &Bounds<V>, exact: &V, digits: usize)
where
    V: Clone + PartialOrd + std::fmt::Display + Into<Expectation>,
{
    assert!(bounds.contains(exact), "{exact} is outside {bounds}");
    match (bounds.lower().clone().into(), bounds.upper().clone().into()) {
        (Expectation::Finite(lower), Expectation::Finite(upper)) => {
            assert!(
                upper - lower <= ratio(1, 10).pow(digits as i32),
                "{bounds} is too wide"
            );
        }
        (lower, upper) => assert_eq!(lower, upper),
    }
}
