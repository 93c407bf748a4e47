//! The tables that `oddsmith tables build` makes.

use std::num::NonZeroU32;

use oddsmith_engine::{FourChance, Tile};
use oddsmith_solve::Problem;

/// The bundled network keeps its largest tiles like this of its own accord. The sixth is free.
const FIVE: &str = "xxxx x000 0000 0000";
/// The last stretch before 32768.
const SIX: &str = "xxxx xx00 0000 0000";

/// The name, the formation, the goal and the width.
const SET: [(&str, &str, u64, u32); 3] = [
    ("five", FIVE, 256, 150_000),
    ("five", FIVE, 512, 200_000),
    ("six", SIX, 512, 200_000),
];

/// The name of each file, and what it solves.
pub(super) fn problems(four: FourChance) -> impl Iterator<Item = (String, Problem)> {
    SET.into_iter().map(move |(name, formation, goal, width)| {
        let problem = || {
            let exact =
                Problem::formation(formation.parse().ok()?, Tile::from_value(goal).ok()?, four);
            exact.ok()?.pruned(NonZeroU32::new(width)?).ok()
        };
        let problem = problem().expect("the constants make a problem");
        (format!("{name}-{goal}.table"), problem)
    })
}
