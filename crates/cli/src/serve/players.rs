//! The players that a request may name. None of them makes the server read a file.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use oddsmith::engine::{GameId, Rules};
use oddsmith::players::{Description, SearchKind};
use oddsmith::search::Depth;
use serde_json::{Value, json};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::pool::Pool;

/// The name of the player that the server's own flags describe.
pub(super) const COACH: &str = "coach";

pub(super) struct Players {
    /// Each with its name in requests, and its label on the page.
    pools: Vec<(&'static str, &'static str, Pool)>,
    seed: u64,
    games: AtomicU64,
}

impl Players {
    pub(super) fn new(coach: Description, rules: Rules, context: Context) -> Result<Self> {
        let pool = |player| Pool::new(player, rules.four(), context.threads);
        let mut pools = vec![(COACH, "Coach", pool(coach))];
        // A coach that does not suit the board is refused now, and not at every request.
        pools[0].2.recipe(rules.size())?;
        let by_score = Description::new()
            .with_evaluator("score".parse()?)
            .with_simd(context.simd);
        for (search, label, moves) in [
            (SearchKind::Expectimax, "Expectimax", 3),
            (SearchKind::AlphaBeta, "Alpha-beta", 4),
            (SearchKind::Greedy, "Greedy", 1),
            (SearchKind::Random, "Random", 1),
        ] {
            let player = by_score
                .clone()
                .with_search(search)
                .with_depth(Depth::clamped(moves));
            pools.push((search.name(), label, pool(player)));
        }
        Ok(Self {
            pools,
            seed: RandomState::new().hash_one(0),
            games: AtomicU64::new(0),
        })
    }

    pub(super) fn menu(&self) -> Value {
        self.pools
            .iter()
            .map(|(name, label, _)| json!({ "name": name, "label": label }))
            .collect()
    }

    pub(super) fn get(&self, name: Option<&str>) -> Result<&Pool> {
        let name = name.unwrap_or(COACH);
        let found = self.pools.iter().find(|entry| entry.0 == name);
        found.map(|entry| &entry.2).ok_or_else(|| {
            let names: Vec<_> = self.pools.iter().map(|entry| entry.0).collect();
            Error::input(format!(
                "`{name}` is no player: the players are {}",
                names.join(", ")
            ))
        })
    }

    /// A stream of chance that no other request has.
    pub(super) fn fresh_game(&self) -> GameId {
        GameId::new(self.seed, self.games.fetch_add(1, Relaxed))
    }
}
