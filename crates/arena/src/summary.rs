//! The statistics of many games.

use std::collections::BTreeMap;
use std::time::Duration;

use oddsmith_engine::Tile;

use crate::waits::{Waits, add_counts};
use crate::{GameRecord, Interval};

/// How often a player wins, how far it gets and how long it thinks.
///
/// It holds integer sums only, so the order in which games are added never changes a figure.
/// Without any games, means and shares are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    games: u64,
    score_sum: u128,
    score_square_sum: u128,
    games_by_largest_tile: BTreeMap<Tile, u64>,
    stopped_by_largest_tile: BTreeMap<Tile, u64>,
    waits: Waits,
}

impl Summary {
    /// Counts one more game.
    pub fn add(&mut self, game: &GameRecord) {
        self.games += 1;
        self.score_sum += u128::from(game.score);
        self.score_square_sum += u128::from(game.score).pow(2);
        let tile = game.largest_tile;
        *self.games_by_largest_tile.entry(tile).or_default() += 1;
        if game.is_stopped {
            *self.stopped_by_largest_tile.entry(tile).or_default() += 1;
        }
        self.waits.merge(&game.waits);
    }

    /// Counts all the games of `other` too.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.score_sum += other.score_sum;
        self.score_square_sum += other.score_square_sum;
        add_counts(
            &mut self.games_by_largest_tile,
            &other.games_by_largest_tile,
        );
        add_counts(
            &mut self.stopped_by_largest_tile,
            &other.stopped_by_largest_tile,
        );
        self.waits.merge(&other.waits);
    }

    /// The number of games that were [stopped at a tile](GameRecord::is_stopped). If there are any,
    /// the mean score is only a lower bound on that of complete games.
    pub fn stopped_games(&self) -> u64 {
        self.stopped_by_largest_tile.values().sum()
    }

    /// The smallest tile at which a game was stopped. [`reached`](Self::reached) says nothing about
    /// the player for larger tiles.
    pub fn stopped_at(&self) -> Option<Tile> {
        self.stopped_by_largest_tile.keys().next().copied()
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The number of moves in all games.
    pub fn moves(&self) -> u64 {
        self.waits.count()
    }

    /// The mean final score.
    pub fn mean_score(&self) -> f64 {
        self.score_sum as f64 / self.games.max(1) as f64
    }

    /// Student's 95% interval for the mean score, which needs at least two different scores.
    pub fn score_interval(&self) -> Option<Interval> {
        Interval::of_mean(self.mean_score(), self.score_variance()?, self.games)
            .map(Interval::not_negative)
    }

    pub(crate) fn score_variance(&self) -> Option<f64> {
        let games = u128::from(self.games);
        let spread = games * self.score_square_sum - self.score_sum.pow(2);
        (games > 1).then(|| spread as f64 / (games * (games - 1)) as f64)
    }

    /// The share of games, from 0 to 1, that made `tile` or a larger one.
    pub fn reached(&self, tile: Tile) -> f64 {
        self.games_reaching(tile) as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval for [`Summary::reached`].
    pub fn reached_interval(&self, tile: Tile) -> Interval {
        Interval::of_share(self.reached(tile), self.games as f64)
    }

    /// The share of games that made 2048.
    pub fn win_rate(&self) -> f64 {
        self.reached(Tile::WINNING)
    }

    /// The largest tile of any game.
    pub fn largest_tile(&self) -> Tile {
        let largest = self.games_by_largest_tile.keys().next_back();
        largest.copied().unwrap_or(Tile::EMPTY)
    }

    /// The mean time that the player took for a move.
    pub fn mean_wait(&self) -> Duration {
        self.waits.mean()
    }

    /// The time within which 99 moves in 100 were chosen, accurate to 1.6%.
    pub fn wait_p99(&self) -> Duration {
        self.waits.percentile(99)
    }

    fn games_reaching(&self, tile: Tile) -> u64 {
        self.games_by_largest_tile
            .range(tile..)
            .map(|(_, games)| games)
            .sum()
    }
}
