//! The review of a replay, with every position, so that the page can step through it.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use oddsmith::engine::Replay;
use serde_json::Value;

use super::record::{self, AskedRecord};
use super::request::Asked;
use super::server::State;
use crate::error::{Error, Result};
use crate::review::{Verdicts, perfect};

/// After this long, the review lists the mistakes that it has confirmed so far.
const TIME: Duration = Duration::from_secs(20);

/// More than anyone steps through.
const MAX_MISTAKES: usize = 200;

pub(super) async fn review(server: State, body: Body) -> Result<Json<Value>> {
    let replay = record::read_file(&server, body).await?;
    judge(server, replay).await
}

pub(super) async fn review_record(
    server: State,
    Asked(record): AskedRecord,
) -> Result<Json<Value>> {
    let replay = record.replay(&server).await?;
    judge(server, replay).await
}

async fn judge(server: State, replay: Replay) -> Result<Json<Value>> {
    let (shared, size) = (server.0.clone(), replay.board().size());
    let table = server.small_table(size).await?;
    let job = server.jobs.run(TIME, move |control| {
        let recipe = shared.session.recipe(size)?;
        let reviewer = perfect::reviewer(&recipe, table.as_deref())
            .with_threads(shared.context.threads)
            .with_cancel(oddsmith::base::Cancel::when({
                let control = control.clone();
                move || control.is_cancelled()
            }));
        let review = reviewer.review(&replay, || {
            let mut search = recipe.build();
            search.set_limits(recipe.limits().clone().with_control(control.clone()));
            search
        });
        let review = review.map_err(Error::input)?;
        let verdicts = Verdicts {
            replay: &replay,
            review: &review,
            recipe: &recipe,
        };
        let mut json = verdicts.json(MAX_MISTAKES);
        json["outlook"] = serde_json::json!(verdicts.outlook());
        json["positions"] = positions(&replay).into();
        Ok(Json(json))
    });
    job.await
}

/// A line for each position: the packed board, the score, and the move made there. As JSON objects,
/// a long game would take a hundred times the memory.
fn positions(replay: &Replay) -> String {
    let lines = replay.steps().map(|step| {
        format!(
            "{} {} {}\n",
            step.board.packed(),
            step.score,
            step.direction
        )
    });
    lines
        .chain([format!("{} {}", replay.board().packed(), replay.score())])
        .collect()
}
