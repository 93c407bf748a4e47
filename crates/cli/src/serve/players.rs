//! The players that a request may name. None of them makes the server read a file.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use clap::Parser;
use oddsmith::engine::{GameId, Rules, Size};
use oddsmith::search::Search;
use serde_json::{Value, json};

use super::Server;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::player::{PlayerArgs, Pool, Recipe};

/// After this long, a search answers from the last depth that it completed.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// The player that the server's own flags describe.
const DEFAULT: (&str, &str) = ("coach", "Coach");

/// A name, a label, and the flags.
const OTHERS: [(&str, &str, &[&str]); 4] = [
    (
        "expectimax",
        "Expectimax",
        &["--search=expectimax", "--eval=score"],
    ),
    (
        "alphabeta",
        "Alpha-beta",
        &["--search=alphabeta", "--eval=score", "--depth=4"],
    ),
    ("greedy", "Greedy", &["--search=greedy", "--eval=score"]),
    ("random", "Random", &["--search=random", "--eval=score"]),
];

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    player: PlayerArgs,
}

pub(super) struct Players {
    pools: Vec<(&'static str, &'static str, Pool)>,
    seed: u64,
    games: AtomicU64,
}

impl Players {
    pub(super) fn new(flags: PlayerArgs, rules: Rules, context: Context) -> Result<Self> {
        let own = Pool::new(flags, rules.four(), context);
        own.recipe(rules.size())?;
        let mut pools = vec![(DEFAULT.0, DEFAULT.1, own)];
        for (name, label, flags) in OTHERS {
            let flags = Flags::try_parse_from(flags).map_err(Error::failure)?;
            pools.push((name, label, Pool::new(flags.player, rules.four(), context)));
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
        let name = name.unwrap_or(DEFAULT.0);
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

impl Server {
    /// Runs `work` as a job, with a search of the named player that stops in time.
    pub(super) async fn search<T: Send + 'static>(
        self: &Arc<Self>,
        player: Option<String>,
        size: Size,
        work: impl FnOnce(&mut Box<dyn Search>, &Recipe) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let server = self.clone();
        let job = self.jobs.run(SEARCH_TIME, move |cancel| {
            let pool = server.players.get(player.as_deref())?;
            pool.with(size, server.players.fresh_game(), |search, recipe| {
                search.set_limits(recipe.limits.clone().with_cancel(cancel));
                work(search, recipe)
            })
        });
        job.await
    }
}
