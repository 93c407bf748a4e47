//! What many runs say about whole games.

use std::collections::BTreeMap;
use std::time::Duration;

use oddsmith_engine::Tile;

use super::run::Run;
use crate::Interval;

/// A player's losses stretch by stretch, and the results of whole games that follow from them.
///
/// A stretch is 512 of tile sum, about 230 moves. The more tiles of 512 or more stand on the board
/// meanwhile, the harder it is. [`Arena::stretches`](crate::Arena::stretches) measures this.
#[doc(alias = "multilevel splitting")]
#[derive(Clone, Debug)]
pub struct Stretches {
    /// At least one, unless a shard had none to play.
    runs: Vec<Run>,
}

/// How the stretches with one number of large tiles went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// The number of tiles of 512 or more that the tile sum implies.
    pub large_tiles: u32,
    /// How many such stretches were lost.
    pub lost: u64,
    /// How many were played, which is at least one.
    pub played: u64,
}

impl Losses {
    /// The share that was lost.
    pub fn share(&self) -> f64 {
        self.lost as f64 / self.played as f64
    }

    /// Its interval. It takes the tries for independent, though some share a board, so it is a
    /// little narrow.
    pub fn interval(&self) -> Interval {
        Interval::of_share(self.lost, self.played)
    }
}

impl Stretches {
    pub(crate) fn new(runs: Vec<Run>) -> Self {
        Self { runs }
    }

    /// The number of independent runs.
    pub fn runs(&self) -> u64 {
        self.runs.len() as u64
    }

    /// The losses for each number of large tiles that was met, the fewest first.
    pub fn losses(&self) -> impl Iterator<Item = Losses> + use<> {
        let mut totals = BTreeMap::<u32, [u64; 2]>::new();
        for (&large_tiles, [lost, played]) in self.runs.iter().flat_map(|run| &run.losses) {
            let total = totals.entry(large_tiles).or_default();
            *total = [total[0] + lost, total[1] + played];
        }
        totals
            .into_iter()
            .map(|(large_tiles, [lost, played])| Losses {
                large_tiles,
                lost,
                played,
            })
    }

    /// The mean score of a whole game.
    pub fn mean_score(&self) -> f64 {
        self.mean(|run| run.score)
    }

    /// Its interval, which takes at least two runs.
    pub fn score_interval(&self) -> Option<Interval> {
        let variance = self.variance(|run| run.score)?;
        Some(Interval::of_mean(self.mean_score(), variance, self.runs()))
    }

    /// The chance that a game makes `tile`.
    pub fn reached(&self, tile: Tile) -> f64 {
        self.mean(chance_of(tile)).min(1.0)
    }

    /// Its interval: Wilson's, for the number of whole games that would be as precise.
    pub fn reached_interval(&self, tile: Tile) -> Interval {
        let chance = self.reached(tile);
        let games_per_run = match self.variance(chance_of(tile)) {
            Some(variance) if variance > 0.0 => (chance * (1.0 - chance) / variance).max(1.0),
            _ => 1.0,
        };
        let games = (games_per_run * self.runs() as f64).round();
        Interval::of_share((chance * games).round() as u64, games as u64)
    }

    /// The mean time of a move in a whole game.
    pub fn mean_wait(&self) -> Duration {
        let seconds = self.mean(|run| run.seconds) / self.mean(|run| run.moves);
        Duration::try_from_secs_f64(seconds).unwrap_or_default()
    }

    fn mean(&self, of: impl Fn(&Run) -> f64) -> f64 {
        self.runs.iter().map(of).sum::<f64>() / self.runs().max(1) as f64
    }

    fn variance(&self, of: impl Fn(&Run) -> f64) -> Option<f64> {
        let mean = self.mean(&of);
        let squares: f64 = self.runs.iter().map(|run| (of(run) - mean).powi(2)).sum();
        (self.runs() > 1).then(|| squares / (self.runs() - 1) as f64)
    }
}

fn chance_of(tile: Tile) -> impl Fn(&Run) -> f64 {
    let tile = tile.max(Tile::TWO);
    move |run| run.reached.get(&tile).copied().unwrap_or_default()
}
