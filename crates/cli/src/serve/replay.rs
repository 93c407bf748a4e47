//! The review of a replay, with every position, so that the page can step through it.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use oddsmith::engine::Replay;
use oddsmith_ask::review::{Judge, Walkthrough};

use super::record::{self, AskedRecord};
use super::request::Asked;
use super::server::State;
use crate::error::Result;

/// A review that takes longer is refused, because a partial one would miss mistakes.
const TIME: Duration = Duration::from_secs(120);

/// More than anyone steps through. The answer still counts them all.
const MAX_MISTAKES: usize = 200;

pub(super) async fn review(server: State, body: Body) -> Result<Json<Walkthrough>> {
    let replay = record::read_file(&server, body).await?;
    judge(server, replay).await
}

pub(super) async fn review_record(
    server: State,
    Asked(record): AskedRecord,
) -> Result<Json<Walkthrough>> {
    let replay = record::replay_of(&server, record).await?;
    judge(server, replay).await
}

async fn judge(server: State, replay: Replay) -> Result<Json<Walkthrough>> {
    let (shared, size) = (server.0.clone(), replay.board().size());
    let table = server.small_table(size).await?;
    let job = server.jobs.run(TIME, move |control| {
        let recipe = shared.session.recipe(size)?;
        let context = oddsmith_ask::Context::from(&shared.context).with_control(control);
        let judge = Judge::new(&recipe, table.as_deref());
        let answer = judge.review(replay, Some(MAX_MISTAKES), &context)?;
        Ok(Json(answer.into()))
    });
    job.await
}
