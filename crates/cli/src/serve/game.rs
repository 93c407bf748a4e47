//! The 2048 routes of the page. The server keeps no game: each request brings its board.

use axum::Json;
use oddsmith_ask::coach::{Advised, GivenBoard, Hint, Move, Moved, NewGame, Position, Run};
use serde::Deserialize;

use super::request::Asked;
use super::server::State;
use crate::error::Result;

pub(super) async fn new(server: State, Asked(request): Asked<NewGame>) -> Result<Json<Position>> {
    Ok(Json(server.session.new_game(request)?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reading {
    board: GivenBoard,
}

pub(super) async fn read(Asked(request): Asked<Reading>) -> Result<Json<Position>> {
    Ok(Json(Position::of(&request.board.0)?))
}

pub(super) async fn make_move(server: State, Asked(request): Asked<Move>) -> Result<Json<Moved>> {
    Ok(Json(server.session.make_move(request)?))
}

pub(super) async fn advise(server: State, Asked(request): Asked<Hint>) -> Result<Json<Advised>> {
    prepare(&server, request.player.as_deref(), request.board).await?;
    let job = server.search(move |session, context| session.hint(&request, context));
    job.await.map(Json)
}

pub(super) async fn play(server: State, Asked(request): Asked<Run>) -> Result<Json<Moved>> {
    prepare(&server, request.player.as_deref(), request.board).await?;
    let job = server.search(move |session, context| session.run(&request, context));
    job.await.map(Json)
}

/// Solves the table that `player` needs in a job of its own, outside the time limit of a search.
async fn prepare(server: &State, player: Option<&str>, board: GivenBoard) -> Result {
    if server.session.plays_perfectly(player, board.0.size()) {
        server.small_table(board.0.size()).await?;
    }
    Ok(())
}
