//! A game as the page keeps it, a board and the turns played on it, and its way to and from a replay.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use oddsmith::engine::{Board, Direction, Replay, ReplayError};
use oddsmith_ask::coach::{GivenBoard, Position, TurnCode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{self, Asked};
use super::server::State;
use crate::error::{Error, Result};
use crate::review::MAX_FILE;

/// Far more than the longest game takes to read.
const TIME: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    start: GivenBoard,
    turns: Vec<TurnCode>,
}

pub(super) type AskedRecord = Asked<Record, { MAX_FILE as usize }>;

impl Record {
    pub(super) async fn replay(self, server: &State) -> Result<Replay> {
        let job = server.jobs.run(TIME, move |_| {
            let mut replay = Replay::from_board(self.start.0).map_err(Error::input)?;
            for turn in self.turns {
                replay
                    .push(turn.direction, turn.spawn, None)
                    .map_err(Error::input)?;
            }
            Ok(replay)
        });
        job.await
    }
}

/// A board with its legal moves.
fn describe(board: &Board) -> Json<Value> {
    let legal: Vec<_> = board.legal_moves().map(Direction::name).collect();
    Json(json!({ "board": board.rows(), "legal": legal }))
}

/// Where a record ends.
pub(super) async fn position(server: State, Asked(record): AskedRecord) -> Result<Json<Value>> {
    let replay = record.replay(&server).await?;
    let mut json = describe(replay.board());
    json["score"] = replay.score().into();
    Ok(json)
}

/// A record as a replay file.
pub(super) async fn save(server: State, Asked(record): AskedRecord) -> Result<impl IntoResponse> {
    let replay = record.replay(&server).await?;
    let (size, score, extension) = (replay.board().size(), replay.score(), replay.extension());
    let attachment = format!("attachment; filename=\"2048-{size}-{score}.{extension}\"");
    let headers = [(header::CONTENT_DISPOSITION, attachment)];
    Ok((headers, replay.to_bytes()))
}

/// The record of a replay file.
pub(super) async fn open(server: State, body: Body) -> Result<Json<Value>> {
    Ok(record_of(&read_file(&server, body).await?))
}

pub(super) async fn read_file(server: &State, body: Body) -> Result<Replay> {
    let bytes = request::body(body, MAX_FILE as usize).await?;
    let read = move |_| Replay::from_bytes(&bytes).map_err(Error::input);
    server.jobs.run(TIME, read).await
}

/// What a pasted text holds: the record of a replay, or a board.
pub(super) async fn paste(
    server: State,
    Asked(text): Asked<String, { MAX_FILE as usize }>,
) -> Result<Json<Value>> {
    let read = move |_| match (text.parse::<Replay>(), text.parse::<Board>()) {
        (Ok(replay), _) => Ok(record_of(&replay)),
        (_, Ok(board)) => Ok(Json(json!(Position::of(&board)?))),
        (Err(ReplayError::Header), Err(error)) => Err(Error::input(error)),
        (Err(error), _) => Err(Error::input(error)),
    };
    server.jobs.run(TIME, read).await
}

fn record_of(replay: &Replay) -> Json<Value> {
    let start = (replay.steps().next()).map_or(*replay.board(), |first| first.board);
    let turns = (replay.steps()).map(|step| TurnCode {
        direction: step.direction,
        spawn: step.spawn,
    });
    Json(json!({ "start": start.rows(), "turns": Vec::from_iter(turns) }))
}
