//! What many runs say about whole games.

use std::collections::BTreeSet;
use std::time::Duration;

use oddsmith_engine::Tile;

use super::run::Run;
use crate::Interval;

/// A player's losses stretch by stretch, and the results of whole games that follow from them.
///
/// A stretch is the part of a game in which the tile sum grows by 512, about 230 moves. The more
/// tiles of 512 or more are on the board, the harder it is.
///
/// [`Arena::stretches`](crate::Arena::stretches) measures this.
#[doc(alias = "multilevel splitting")]
#[derive(Clone, Debug)]
pub struct Stretches {
    /// At least one, unless a shard had none to play.
    pub(super) runs: Vec<Run>,
}

/// How the stretches with one number of large tiles went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Losses {
    /// The number of tiles of 512 or more that the tile sum implies.
    pub large_tiles: u32,
    /// How many such stretches were lost.
    pub lost: u64,
    /// How many were played, which is at least one.
    pub played: u64,
    interval: Interval,
}

impl Losses {
    /// The share that was lost.
    pub fn share(&self) -> f64 {
        self.lost as f64 / self.played as f64
    }

    /// Its 95% interval, which allows for the tries of one run being correlated.
    pub fn interval(&self) -> Interval {
        self.interval
    }
}

impl Stretches {
    /// The number of independent runs.
    pub fn runs(&self) -> u64 {
        self.runs.len() as u64
    }

    /// The losses for each number of large tiles that was met, the fewest first.
    pub fn losses(&self) -> impl Iterator<Item = Losses> + use<> {
        let met = self.runs.iter().flat_map(|run| run.losses.keys().copied());
        let counts = BTreeSet::from_iter(met).into_iter();
        Vec::from_iter(counts.map(|large_tiles| self.losses_with(large_tiles))).into_iter()
    }

    fn losses_with(&self, large_tiles: u32) -> Losses {
        let tries = |run: &Run| run.losses.get(&large_tiles).copied().unwrap_or_default();
        let [lost, played] = [0, 1].map(|at| self.runs.iter().map(|run| tries(run)[at]).sum());
        let share = lost as f64 / played as f64;
        // The variance of a ratio estimate, with each run as one cluster.
        let residual = |run: &Run| tries(run)[0] as f64 - share * tries(run)[1] as f64;
        let variance = self.variance(residual) * self.runs() as f64 / (played as f64).powi(2);
        let trials = equivalent_trials(share, variance).unwrap_or(f64::INFINITY);
        Losses {
            large_tiles,
            lost,
            played,
            interval: Interval::of_share(share, trials.min(played as f64)),
        }
    }

    /// The mean score of a whole game.
    pub fn mean_score(&self) -> f64 {
        self.mean(|run| run.score)
    }

    /// Its 95% interval, which needs at least two runs with different scores.
    pub fn score_interval(&self) -> Option<Interval> {
        Interval::of_mean(
            self.mean_score(),
            self.variance(|run| run.score),
            self.runs(),
        )
        .map(Interval::not_negative)
    }

    /// The probability that a game makes `tile`.
    pub fn reached(&self, tile: Tile) -> f64 {
        self.mean(chance_of(tile)).min(1.0)
    }

    /// Its 95% interval: Wilson's, for the number of whole games that would be as precise. That
    /// number lies between the number of runs and the number of endings that they saw.
    pub fn reached_interval(&self, tile: Tile) -> Interval {
        let (chance, runs) = (self.reached(tile), self.runs() as f64);
        let games = equivalent_trials(chance, self.variance(chance_of(tile)) / runs);
        let endings: u64 = self.runs.iter().map(|run| run.endings).sum();
        Interval::of_share(chance, games.unwrap_or(runs).min(endings as f64).max(runs))
    }

    /// The mean time of a move in a whole game.
    pub fn mean_wait(&self) -> Duration {
        let seconds = self.mean(|run| run.seconds) / self.mean(|run| run.moves);
        Duration::try_from_secs_f64(seconds).unwrap_or_default()
    }

    fn mean(&self, of: impl Fn(&Run) -> f64) -> f64 {
        self.runs.iter().map(of).sum::<f64>() / self.runs().max(1) as f64
    }

    fn variance(&self, of: impl Fn(&Run) -> f64) -> f64 {
        let mean = self.mean(&of);
        let squares: f64 = self.runs.iter().map(|run| (of(run) - mean).powi(2)).sum();
        squares / self.runs().saturating_sub(1).max(1) as f64
    }
}

fn chance_of(tile: Tile) -> impl Fn(&Run) -> f64 {
    let tile = tile.max(Tile::TWO);
    move |run| run.reached.get(&tile).copied().unwrap_or_default()
}

/// The number of independent trials that would estimate `share` with this `variance`. It is unknown if
/// the variance is zero or only rounding error.
fn equivalent_trials(share: f64, variance: f64) -> Option<f64> {
    (variance > 1e-24).then(|| share * (1.0 - share) / variance)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_runs(runs: impl IntoIterator<Item = Run>) -> Stretches {
        let runs = runs.into_iter().collect();
        Stretches { runs }
    }

    #[test]
    fn runs_that_nearly_agree_do_not_give_a_narrow_interval() {
        for chances in [[1.0, 1.0 - 1e-15], [0.5, 0.5 + 1e-9]] {
            let stretches = of_runs(chances.map(|chance| Run {
                reached: [(Tile::WINNING, chance)].into(),
                endings: 4,
                ..Run::default()
            }));
            let Interval { low, high } = stretches.reached_interval(Tile::WINNING);
            assert!(high - low > 0.5, "{low} to {high}");
            assert_eq!(stretches.score_interval(), None);
        }
    }

    #[test]
    fn tries_that_always_agree_count_as_one() {
        let stretches = of_runs((0..20).map(|index| Run {
            losses: [(6, [16 * (index % 2), 16])].into(),
            ..Run::default()
        }));
        let found = stretches.losses().next().unwrap().interval();
        assert!((found.low - Interval::of_share(0.5, 19.0).low).abs() < 1e-9);
    }
}
