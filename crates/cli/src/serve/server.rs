//! What all requests share, and how one of them gets a search.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use oddsmith::engine::{Rules, Size};
use oddsmith::players::{Adviser, Description, Recipe};
use oddsmith::search::Search;
use oddsmith::solve::Table;

use super::jobs::Jobs;
use super::players::{COACH, Players};
use crate::context::Context;
use crate::error::Result;
use crate::review::perfect;
use crate::sync::lock;

/// After this long, a search answers from the last depth that it completed.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// Solving the largest small board takes about two seconds of one core.
const SOLVE_TIME: Duration = Duration::from_secs(120);

pub(super) type State = axum::extract::State<Arc<Server>>;

pub(super) struct Server {
    pub(super) rules: Rules,
    pub(super) context: Context,
    pub(super) players: Players,
    pub(super) jobs: Jobs,
    small_tables: HashMap<Size, Mutex<Option<Arc<Table>>>>,
}

impl Server {
    pub(super) fn new(coach: Description, rules: Rules, context: Context) -> Result<Self> {
        Ok(Self {
            rules,
            context,
            players: Players::new(coach, rules, context)?,
            jobs: Jobs::new(context.threads),
            small_tables: (Size::all().filter(|&size| perfect::is_quick(size)))
                .map(|size| (size, Mutex::default()))
                .collect(),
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
                let control =
                    oddsmith::base::Control::new().cancel_when(move || cancel.is_cancelled());
                search.set_limits(recipe.limits().clone().with_control(control));
                work(search, recipe)
            })
        });
        job.await
    }

    /// Like [`search`](Self::search), but the coach plays a small board from the table that reviews it.
    pub(super) async fn advise<T: Send + 'static>(
        self: &Arc<Self>,
        player: Option<String>,
        size: Size,
        work: impl FnOnce(Adviser<'_, &mut Box<dyn Search>>, &Recipe) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let table = match player.as_deref() {
            None | Some(COACH) => self.small_table(size).await?,
            Some(_) => None,
        };
        let job = self.search(player, size, move |search, recipe| {
            let reviewer = perfect::reviewer(recipe, table.as_deref());
            work(reviewer.adviser(search), recipe)
        });
        job.await
    }

    /// The table of perfect play on a small board, which the first request that needs it solves.
    pub(super) async fn small_table(self: &Arc<Self>, size: Size) -> Result<Option<Arc<Table>>> {
        if !self.small_tables.contains_key(&size) {
            return Ok(None);
        }
        let server = self.clone();
        // The solve goes on if its client leaves: it is short, and the next hint needs it too.
        let job = self.jobs.run(SOLVE_TIME, move |_| {
            let mut slot = lock(&server.small_tables[&size]);
            if slot.is_none() {
                let rules = Rules::new(size, server.rules.four());
                *slot = Some(perfect::table(rules, &server.context)?.into());
            }
            Ok(slot.clone())
        });
        job.await
    }
}
