//! The boards that the 2048 benchmarks run on.

use oddsmith::engine::Board;

/// Two hundred boards from self-play.
pub(crate) fn positions() -> Vec<Board> {
    let lines = include_str!("../../crates/search/tests/data/positions.txt").lines();
    lines
        .map(|line| line.parse().expect("the file holds packed boards"))
        .collect()
}
