//! The routes that convert between the page's record of a game and a replay.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use oddsmith::engine::Replay;
use oddsmith_ask::review::{Ending, MAX_REPLAY_BYTES, Paste, Pasted, Record};
use oddsmith_ask::{Context, Question};

use super::request::{self, Asked};
use super::server::State;
use crate::error::{Error, Result};

/// Far more than the longest game takes to read.
const TIME: Duration = Duration::from_secs(20);

const MAX_BODY: usize = MAX_REPLAY_BYTES as usize;

pub(super) type AskedRecord = Asked<Record, MAX_BODY>;

/// Where a record ends.
pub(super) async fn position(server: State, Asked(record): AskedRecord) -> Result<Json<Ending>> {
    let job = move |_| Ok(Json(record.answer(&Context::new())?));
    server.jobs.run(TIME, job).await
}

/// A record as a replay file.
pub(super) async fn save(server: State, Asked(record): AskedRecord) -> Result<impl IntoResponse> {
    let replay = replay_of(&server, record).await?;
    let (size, score, extension) = (replay.board().size(), replay.score(), replay.extension());
    let attachment = format!("attachment; filename=\"2048-{size}-{score}.{extension}\"");
    let headers = [(header::CONTENT_DISPOSITION, attachment)];
    Ok((headers, replay.to_bytes()))
}

/// The record of a replay file.
pub(super) async fn open(server: State, body: Body) -> Result<Json<Record>> {
    Ok(Json(Record::from(&read_file(&server, body).await?)))
}

/// The record of a pasted replay, or a pasted board.
pub(super) async fn paste(
    server: State,
    Asked(paste): Asked<Paste, MAX_BODY>,
) -> Result<Json<Pasted>> {
    let job = move |_| Ok(Json(paste.answer(&Context::new())?));
    server.jobs.run(TIME, job).await
}

pub(super) async fn replay_of(server: &State, record: Record) -> Result<Replay> {
    server.jobs.run(TIME, move |_| Ok(record.replay()?)).await
}

pub(super) async fn read_file(server: &State, body: Body) -> Result<Replay> {
    let bytes = request::body(body, MAX_BODY).await?;
    let read = move |_| Replay::from_bytes(&bytes).map_err(Error::input);
    server.jobs.run(TIME, read).await
}
