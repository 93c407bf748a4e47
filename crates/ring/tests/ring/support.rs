//! What the tests of walks share.

use oddsmith_ring::{Board, Cell, Ring, Walk};
use proptest::test_runner::{Config, RngSeed};

/// A walk on a plain ring, under the default policy.
pub(crate) fn walk(size: usize, dice: &str, target: usize) -> Walk {
    Walk::new(
        Ring::new(size).unwrap(),
        dice.parse().unwrap(),
        [Cell(target)],
    )
    .unwrap()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Config::with_cases(cases)
    }
}

pub(crate) fn walk_in(file: &str, target: usize) -> Walk {
    Walk::on(Board::from_toml(file).unwrap(), [Cell(target)]).unwrap()
}
