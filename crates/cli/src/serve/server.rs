//! What all requests share, and how one of them gets a search.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use oddsmith::engine::{Rules, Size};
use oddsmith::players::{Description, Recipe};
use oddsmith::search::Search;
use oddsmith::solve::Table;

use super::jobs::Jobs;
use super::players::Players;
use crate::context::Context;
use crate::error::Result;
use crate::review::perfect;
use crate::sync::lock;

/// After this long, a search answers from the last depth that it completed.
const SEARCH_TIME: Duration = Duration::from_secs(5);

pub(super) type State = axum::extract::State<Arc<Server>>;

pub(super) struct Server {
    pub(super) rules: Rules,
    pub(super) context: Context,
    pub(super) players: Players,
    pub(super) jobs: Jobs,
    small_tables: Mutex<HashMap<Size, Arc<Table>>>,
}

impl Server {
    pub(super) fn new(coach: Description, rules: Rules, context: Context) -> Result<Self> {
        Ok(Self {
            rules,
            context,
            players: Players::new(coach, rules, context)?,
            jobs: Jobs::new(context.threads),
            small_tables: Mutex::default(),
        })
    }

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
                search.set_limits(recipe.limits().clone().with_cancel(cancel));
                work(search, recipe)
            })
        });
        job.await
    }

    /// The table of perfect play on a small board. The first review that needs one solves it.
    pub(super) fn small_table(&self, rules: Rules) -> Result<Option<Arc<Table>>> {
        if !perfect::is_quick(rules.size()) {
            return Ok(None);
        }
        Ok(Some(match lock(&self.small_tables).entry(rules.size()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place
                .insert(perfect::table(rules, &self.context)?.into())
                .clone(),
        }))
    }
}
