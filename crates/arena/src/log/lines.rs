//! The two kinds of line in a log.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use oddsmith_engine::{GameId, Rules, Tile};
use serde::{Deserialize, Serialize};

use crate::waits::Waits;
use crate::{Arena, GameRecord, Shard};

pub(super) const FORMAT: &str = "oddsmith-arena-log";

/// No game scores more than this for each cell of its board, or has as many moves: the best possible
/// one on 4x4 scores under 4 million. Holding a damaged line to it keeps every sum from overflowing.
const MOST_FOR_A_CELL: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) player: String,
    size: String,
    four: String,
    seed: u64,
    games: u64,
    stop_at: Option<u32>,
    shard: String,
}

impl Header {
    pub(super) fn new(arena: &Arena, player: &str) -> Self {
        Self {
            player: player.to_owned(),
            size: arena.rules.size().to_string(),
            four: arena.rules.four().to_string(),
            seed: arena.seed,
            games: arena.games,
            stop_at: arena.stop_at.map(Tile::value),
            shard: arena.shard.to_string(),
        }
    }

    pub(super) fn arena(&self) -> Result<Arena, Box<dyn Error>> {
        let stop_at = self.stop_at.map(|value| Tile::from_value(value.into()));
        Ok(Arena::new(self.games)?
            .with_seed(self.seed)
            .with_rules(Rules::new(self.size.parse()?, self.four.parse()?))
            .with_stop_at(stop_at.transpose()?)
            .with_shard(self.shard.parse()?))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameLine {
    game: u64,
    score: u64,
    moves: u64,
    largest_tile: u32,
    thinking_ns: u64,
    /// Pairs of a rounded wait in nanoseconds and the number of moves that took it.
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

    pub(super) fn record(self, arena: &Arena) -> Result<GameRecord, Box<dyn Error>> {
        let Self {
            game, moves, score, ..
        } = self;
        if game >= arena.games || arena.shard.sibling_with(game) != arena.shard {
            return Err(format!(
                "game {game} is not in shard {} of {} games",
                arena.shard, arena.games
            )
            .into());
        }
        let size = arena.rules.size();
        if score.max(moves) > MOST_FOR_A_CELL * (size.rows() * size.columns()) as u64 {
            return Err(format!("no game scores {score} in {moves} moves").into());
        }
        let counts: BTreeMap<_, _> = self
            .waits
            .into_iter()
            .map(|(nanos, count)| (nanos, count.into()))
            .collect();
        let waits = Waits {
            total: Duration::from_nanos(self.thinking_ns),
            counts,
        };
        if waits.count() != moves {
            return Err(format!("{moves} moves, but {} waits", waits.count()).into());
        }
        Ok(GameRecord {
            id: GameId::new(arena.seed, game),
            score,
            largest_tile: Tile::from_value(self.largest_tile.into())?,
            waits,
        })
    }
}

pub(super) fn repeated(game: &GameRecord, arena: &Arena) -> String {
    let part = match arena.shard {
        Shard::WHOLE => "the run".to_owned(),
        shard => format!("shard {shard}"),
    };
    format!(
        "{part} is repeated: game {} has been read before",
        game.id.index()
    )
}
