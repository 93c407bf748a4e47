//! The parts that the answers about measured players share.

use std::collections::BTreeMap;
use std::time::Duration;

use oddsmith::arena::{Arena, Identity, Interval, Summary};
use oddsmith::engine::{FourChance, Size, Tile};
use serde::{Serialize, Serializer};

/// What was measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Setup {
    /// The player's name and fingerprint.
    #[serde(flatten)]
    pub player: Identity,
    /// The seed of the games.
    pub seed: u64,
    /// The size of the board.
    pub size: Size,
    /// The probability of a 4.
    pub four: FourChance,
    /// The value of the tile at which games were stopped, if any.
    pub stop_at: Option<u32>,
}

impl Setup {
    pub(super) fn new(player: Identity, arena: &Arena) -> Self {
        Self {
            player,
            seed: arena.seed(),
            size: arena.rules().size(),
            four: arena.rules().four(),
            stop_at: arena.stop_at().map(Tile::value),
        }
    }
}

/// A [`Summary`] that serialises to the documented JSON fields.
#[derive(Clone, Debug)]
pub struct Statistics {
    /// The results of the games.
    pub summary: Summary,
    /// Decides which tiles are listed.
    pub(super) size: Size,
}

impl Serialize for Statistics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            games: u64,
            stopped_games: u64,
            moves: u64,
            mean_score: f64,
            score_ci95: Option<[f64; 2]>,
            reached: BTreeMap<u32, f64>,
            reached_ci95: BTreeMap<u32, [f64; 2]>,
            largest_tile: u32,
            ms_per_move: f64,
            ms_per_move_p99: f64,
        }
        let summary = &self.summary;
        let fields = Fields {
            games: summary.games(),
            stopped_games: summary.stopped_games(),
            moves: summary.moves(),
            mean_score: summary.mean_score(),
            score_ci95: summary.score_interval().map(ends),
            reached: by_tile(self.size, |tile| summary.reached(tile)),
            reached_ci95: by_tile(self.size, |tile| ends(summary.reached_interval(tile))),
            largest_tile: summary.largest_tile().value(),
            ms_per_move: milliseconds(summary.mean_wait()),
            ms_per_move_p99: milliseconds(summary.wait_p99()),
        };
        fields.serialize(serializer)
    }
}

pub(super) fn ends(interval: Interval) -> [f64; 2] {
    [interval.low, interval.high]
}

/// `figure` for each tile that a board of this size can hold.
pub(super) fn by_tile<T>(size: Size, figure: impl Fn(Tile) -> T) -> BTreeMap<u32, T> {
    let tiles = Tile::all().filter(|&tile| tile <= size.max_tile());
    tiles.map(|tile| (tile.value(), figure(tile))).collect()
}

pub(super) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
