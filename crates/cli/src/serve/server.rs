//! What all requests share, and how one of them runs its work.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use oddsmith::engine::Rules;
use oddsmith_ask::Context;
use oddsmith_ask::coach::{PlayerSettings, Session};

use super::jobs::Jobs;
use crate::error::Result;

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
        let session = Session::new(coach, rules, seed, &(&context).into())?;
        // A coach that does not suit the rules is refused now, and not at the first hint.
        session.recipe(rules.size())?;
        Ok(Self {
            context,
            session,
            jobs: Jobs::new(context.threads),
        })
    }

    /// Runs `work` as a job, in a context that is cancelled after `time`.
    pub(super) async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        time: Duration,
        work: impl FnOnce(&Session, &Context) -> oddsmith_ask::Result<T> + Send + 'static,
    ) -> Result<T> {
        let server = self.clone();
        let job = self.jobs.run(time, move |control| {
            let context = Context::from(&server.context).with_control(control);
            Ok(work(&server.session, &context)?)
        });
        job.await
    }
}
