//! The route of the dice tab, and the server's limits on dice.

use std::time::Duration;

use axum::Json;
use oddsmith_ask::dice::{Overview, OverviewAnswer};
use oddsmith_ask::{Context, Question};

use super::request::{Asked, within};
use super::server::State;
use crate::error::Result;

const MAX_NOTATION: usize = 500;
const TIME: Duration = Duration::from_secs(8);

pub(super) async fn totals(
    server: State,
    Asked(question): Asked<Overview>,
) -> Result<Json<OverviewAnswer>> {
    for dice in &question.dice {
        within("characters of dice", dice.len(), 1..=MAX_NOTATION)?;
    }
    let job = server.jobs.run(TIME, move |control| {
        Ok(Json(
            question.answer(&Context::new().with_control(control))?,
        ))
    });
    job.await
}
