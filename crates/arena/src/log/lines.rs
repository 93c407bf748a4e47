//! The two kinds of line in a log.

use std::error::Error;
use std::time::Duration;

use oddsmith_engine::{GameId, Rules, Tile};
use serde::{Deserialize, Serialize};

use crate::waits::Waits;
use crate::{Arena, GameRecord, Identity};

pub(super) const FORMAT: &str = "oddsmith-arena-log";

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(flatten)]
    player: Identity,
    size: String,
    four: String,
    seed: u64,
    games: u64,
    stop_at: Option<u32>,
    shard: String,
    /// The tile that ends a game on a board above 4x4.
    #[serde(default = "max_tile_of_version_1")]
    max_tile: u32,
    /// The games just above have no fingerprint, but were verified to be this player's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    adopts: bool,
}

fn max_tile_of_version_1() -> u32 {
    Tile::STANDARD_MAX.value()
}

/// A header that has been checked. It applies to the games up to the next one.
pub(super) struct Section {
    pub(super) player: Identity,
    pub(super) arena: Arena,
    pub(super) adopts: bool,
    max_tile: u32,
}

impl Header {
    pub(super) fn new(arena: &Arena, player: Identity, adopts: bool) -> Self {
        Self {
            player,
            size: arena.rules.size().to_string(),
            four: arena.rules.four().to_string(),
            seed: arena.seed,
            games: arena.games,
            stop_at: arena.stop_at.map(Tile::value),
            shard: arena.shard.to_string(),
            max_tile: arena.rules.size().max_tile().value(),
            adopts,
        }
    }

    pub(super) fn section(self) -> Result<Section, Box<dyn Error>> {
        let stop_at = self.stop_at.map(|value| Tile::from_value(value.into()));
        let arena = Arena::new(self.games)?
            .with_seed(self.seed)
            .with_rules(Rules::new(self.size.parse()?, self.four.parse()?))
            .with_stop_at(stop_at.transpose()?)
            .with_shard(self.shard.parse()?);
        Ok(Section {
            player: self.player,
            arena,
            adopts: self.adopts,
            max_tile: self.max_tile,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameLine {
    game: u64,
    score: u64,
    moves: u64,
    largest_tile: u32,
    thinking_ns: u64,
    /// Pairs of a rounded time in nanoseconds and the number of moves that took it.
    waits: Vec<(u64, u32)>,
}

impl GameLine {
    pub(super) fn new(game: &GameRecord) -> Self {
        let counts = game.waits.counts.iter();
        Self {
            game: game.id.index(),
            score: game.score,
            moves: game.moves(),
            largest_tile: game.largest_tile.value(),
            thinking_ns: game.waits.total.as_nanos().try_into().unwrap_or(u64::MAX),
            waits: counts
                .map(|(&nanos, &count)| (nanos, count as u32))
                .collect(),
        }
    }

    pub(super) fn record(self, section: &Section) -> Result<GameRecord, Box<dyn Error>> {
        let (game, moves, score) = (self.game, self.moves, self.score);
        let (arena, size) = (&section.arena, section.arena.rules.size());
        let (games, shard) = (arena.games, arena.shard);
        if game >= games || shard.sibling_with(game) != shard {
            return Err(format!("game {game} is not in shard {shard} of {games} games").into());
        }
        // A board full of the largest tile scores less. The limit keeps sums from overflowing.
        let most_for_a_cell =
            u64::from(size.max_tile().value() * u32::from(size.max_tile().exponent()));
        if score.max(moves) > most_for_a_cell * (size.rows() * size.columns()) as u64 {
            return Err(format!("no game scores {score} in {moves} moves").into());
        }
        let counts = self.waits.into_iter();
        let waits = Waits {
            total: Duration::from_nanos(self.thinking_ns),
            counts: counts.map(|(nanos, count)| (nanos, count.into())).collect(),
        };
        if waits.count() != moves {
            return Err(format!("{moves} moves, but {} move times", waits.count()).into());
        }
        let largest_tile = Tile::from_value(self.largest_tile.into())?;
        let is_cut_off = !size.fits_bitboard() && self.largest_tile >= section.max_tile;
        Ok(GameRecord {
            id: GameId::new(arena.seed, game),
            score,
            largest_tile,
            is_stopped: is_cut_off || arena.stops_with(largest_tile),
            waits,
        })
    }
}
