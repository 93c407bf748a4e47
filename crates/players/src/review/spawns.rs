//! Whether a game's new tiles fit the probability of a 4 that its review assumes.

use oddsmith_engine::{FourChance, Replay, Tile};

use super::ReviewError;

/// By the Chernoff bound, fewer than 1 in 5,000 games that do follow the rules reach this ratio.
const MAX_LIKELIHOOD_RATIO: f64 = 1e4;

pub(super) fn check(
    replay: &Replay,
    assumed: FourChance,
    allows_unlikely: bool,
) -> Result<(), ReviewError> {
    let fours = replay.steps().filter(|step| step.spawn.tile == Tile::FOUR);
    let (fours, spawns) = (fours.count(), replay.moves());
    let evidence = log_likelihood_ratio(fours, spawns, assumed.to_f64());
    if evidence <= MAX_LIKELIHOOD_RATIO.ln() || allows_unlikely && evidence.is_finite() {
        return Ok(());
    }
    Err(ReviewError::Spawns {
        fours,
        spawns,
        assumed,
    })
}

/// The logarithm of how many times more likely the tiles are under their own share of 4s than under
/// `probability`. It is infinite if they are impossible.
fn log_likelihood_ratio(fours: usize, spawns: usize, probability: f64) -> f64 {
    [(fours, probability), (spawns - fours, 1.0 - probability)]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, chance)| count as f64 * (count as f64 / spawns as f64 / chance).ln())
        .sum()
}
