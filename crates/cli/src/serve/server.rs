//! What all requests share, and how one of them runs a search.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use oddsmith::engine::{Rules, Size};
use oddsmith::solve::Table;
use oddsmith_ask::Context;
use oddsmith_ask::coach::{PlayerSettings, Session};

use super::jobs::Jobs;
use crate::error::Result;

/// After this long, a search answers from the last depth that it completed.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// Solving the largest small board takes about two seconds of one core.
const SOLVE_TIME: Duration = Duration::from_secs(120);

pub(super) type State = axum::extract::State<Arc<Server>>;

pub(super) struct Server {
    pub(super) context: crate::context::Context,
    pub(super) session: Session,
    pub(super) jobs: Jobs,
}

impl Server {
    pub(super) fn new(
        coach: &PlayerSettings,
        rules: Rules,
        context: crate::context::Context,
    ) -> Result<Self> {
        let seed = RandomState::new().hash_one(0);
        Ok(Self {
            context,
            session: Session::new(coach, rules, seed, &(&context).into())?,
            jobs: Jobs::new(context.threads),
        })
    }

    /// Runs `work` as a job, in a context that stops its searches in time.
    pub(super) async fn search<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Session, &Context) -> oddsmith_ask::Result<T> + Send + 'static,
    ) -> Result<T> {
        let server = self.clone();
        let job = self.jobs.run(SEARCH_TIME, move |control| {
            let context = Context::from(&server.context).with_control(control);
            Ok(work(&server.session, &context)?)
        });
        job.await
    }

    /// The table of perfect play on a small board, which the first request that needs it solves.
    pub(super) async fn small_table(self: &Arc<Self>, size: Size) -> Result<Option<Arc<Table>>> {
        let server = self.clone();
        // The solve goes on if its client leaves: it is short, and the next hint needs it too.
        let job = self.jobs.run(SOLVE_TIME, move |_| {
            Ok((server.session).perfect_table(size, &(&server.context).into())?)
        });
        job.await
    }
}
