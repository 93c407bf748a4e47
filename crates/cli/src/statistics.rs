//! The results of many games, as JSON and for people.

use std::time::Duration;

use oddsmith::arena::{Interval, Summary};
use oddsmith::engine::Tile;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::table::Table;

/// The JSON fields that every measured player has.
#[derive(Debug, Serialize)]
pub(crate) struct Statistics {
    games: u64,
    moves: u64,
    mean_score: f64,
    /// One game has no interval, and gives its score twice.
    score_ci95: [f64; 2],
    reached: Map<String, Value>,
    reached_ci95: Map<String, Value>,
    largest_tile: u32,
    ms_per_move: f64,
    ms_per_move_p99: f64,
}

impl Statistics {
    pub(crate) fn new(summary: &Summary) -> Self {
        let ends = |interval: Interval| [interval.low, interval.high];
        let by_tile = |value: &dyn Fn(Tile) -> Value| {
            Tile::all()
                .take_while(|&tile| tile <= summary.largest_tile().max(Tile::STANDARD_MAX))
                .map(|tile| (tile.to_string(), value(tile)))
                .collect()
        };
        Self {
            games: summary.games(),
            moves: summary.moves(),
            mean_score: summary.mean_score(),
            score_ci95: summary
                .score_interval()
                .map_or([summary.mean_score(); 2], ends),
            reached: by_tile(&|tile| summary.reached(tile).into()),
            reached_ci95: by_tile(&|tile| ends(summary.reached_interval(tile)).into()),
            largest_tile: summary.largest_tile().value(),
            ms_per_move: milliseconds(summary.mean_wait()),
            ms_per_move_p99: milliseconds(summary.wait_p99()),
        }
    }
}

pub(crate) fn milliseconds(wait: Duration) -> f64 {
    wait.as_nanos() as f64 / 1e6
}

/// One player's results in full.
pub(crate) fn describe(summary: &Summary) -> String {
    let mut tiles = Table::new(["tile", "reached", "95% interval"]);
    let always = Tile::all()
        .take_while(|&tile| summary.reached(tile) == 1.0)
        .last();
    for tile in Tile::all().filter(|&tile| Some(tile) >= always && tile <= summary.largest_tile()) {
        tiles.row([
            tile.to_string(),
            percent(summary.reached(tile)),
            share_range(summary.reached_interval(tile)),
        ]);
    }
    format!(
        "{tiles}\n\nmean score  {}\nwait        {} ms a move; 99% within {} ms",
        score(summary),
        wait(summary.mean_wait()),
        wait(summary.wait_p99()),
    )
}

/// The mean score with its interval.
pub(crate) fn score(summary: &Summary) -> String {
    let mean = grouped(summary.mean_score().round() as u64);
    match summary.score_interval() {
        Some(interval) => format!(
            "{mean} ± {}",
            grouped((interval.high - summary.mean_score()).round() as u64)
        ),
        None => mean,
    }
}

/// Milliseconds, to three significant digits.
pub(crate) fn wait(wait: Duration) -> String {
    let decimals = 8usize.saturating_sub(wait.as_nanos().max(100).ilog10() as usize);
    format!("{:.decimals$}", milliseconds(wait))
}

pub(crate) fn percent(share: f64) -> String {
    // Rounding must not turn "nearly always" into "always", or "rarely" into "never".
    let shown = if share == 0.0 || share == 1.0 {
        share
    } else {
        share.clamp(0.001, 0.999)
    };
    format!("{:.1}%", 100.0 * shown)
}

pub(crate) fn share_range(interval: Interval) -> String {
    format!(
        "{:.1} to {:.1}%",
        100.0 * interval.low,
        100.0 * interval.high
    )
}

pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// The headings of [`comparison`].
pub(crate) const COMPARISON: [&str; 7] = [
    "games",
    "wins",
    "95% interval",
    "mean score",
    "largest tile",
    "ms a move",
    "99% within",
];

/// A player's row in a table of several.
pub(crate) fn comparison(summary: &Summary) -> [String; 7] {
    let largest = summary.largest_tile();
    [
        grouped(summary.games()),
        percent(summary.win_rate()),
        share_range(summary.reached_interval(Tile::WINNING)),
        score(summary),
        format!("{largest} in {}", percent(summary.reached(largest))),
        wait(summary.mean_wait()),
        wait(summary.wait_p99()),
    ]
}
