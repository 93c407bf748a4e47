use oddsmith_markov::{BigRational, Chain};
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
