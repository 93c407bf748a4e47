//! The 2048 routes of the page. The server keeps no game: each request brings its board.

use std::time::{Duration, Instant};

use axum::Json;
use oddsmith::engine::{Board, Cell, Game, Player, Rules, Tile, Turn};
use serde::Deserialize;
use serde_json::{Value, json};

use super::record::{Given, describe, turn_code};
use super::request::{Asked, within};
use super::server::State;
use crate::advise::{Answer, Extras};
use crate::error::{Error, Result};

const MAX_MOVES: usize = 1000;

/// A run of moves ends after this long, so that the page stays lively.
const RUN_TIME: Duration = Duration::from_millis(40);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewGame {
    size: Option<String>,
}

pub(super) async fn new(server: State, Asked(asked): Asked<NewGame>) -> Result<Json<Value>> {
    let size = asked
        .size
        .map_or(Ok(server.rules.size()), |size| size.parse());
    let rules = Rules::new(size.map_err(Error::input)?, server.rules.four());
    Ok(describe(
        Game::new(rules, server.players.fresh_game()).board(),
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reading {
    board: Value,
}

pub(super) async fn read(Asked(asked): Asked<Reading>) -> Result<Json<Value>> {
    Ok(describe(&Given::try_from(asked.board)?.0))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Move {
    board: Given,
    direction: String,
    /// The spawn is left for the user to enter.
    #[serde(default)]
    follow: bool,
}

pub(super) async fn make_move(server: State, Asked(asked): Asked<Move>) -> Result<Json<Value>> {
    let (board, direction) = (
        asked.board.0,
        asked.direction.parse().map_err(Error::input)?,
    );
    let mut game = Game::from_board(board, server.rules.four(), server.players.fresh_game());
    let turn = game.play(direction).map_err(Error::input)?;
    let mut json = moved(&game, &board, turn, asked.follow);
    if !asked.follow {
        json["turns"] = json!([turn_code(direction, turn.spawn)]);
    }
    Ok(json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    board: Given,
    player: Option<String>,
}

pub(super) async fn advise(server: State, Asked(asked): Asked<Question>) -> Result<Json<Value>> {
    let board = asked.board.0;
    let answer = server.advise(asked.player, board.size(), move |mut adviser, recipe| {
        let basis = adviser.basis(&board);
        let mut json = Answer::find(board, &mut adviser, recipe, Extras::default())?.json();
        json["player"] = recipe.name().into();
        json["scale"] = basis.scale(recipe.scale()).to_string().into();
        json["exact"] = basis.is_exact().into();
        Ok(Json(json))
    });
    answer.await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Run {
    board: Given,
    player: Option<String>,
    moves: usize,
    /// The run ends with the move after which the board has this tile, or a larger one.
    until: Option<u64>,
}

pub(super) async fn play(server: State, Asked(asked): Asked<Run>) -> Result<Json<Value>> {
    let moves = within("moves", asked.moves, 1..=MAX_MOVES)? as u64;
    let until = (asked.until.map(Tile::from_value).transpose()).map_err(Error::input)?;
    let mut game = Game::from_board(
        asked.board.0,
        server.rules.four(),
        server.players.fresh_game(),
    );
    let run = server.advise(asked.player, game.board().size(), move |mut player, _| {
        let (started, mut turns) = (Instant::now(), Vec::new());
        loop {
            let before = *game.board();
            let direction = player
                .choose(&before)
                .ok_or_else(|| Error::input("the game is over"))?;
            let turn = game.play(direction).map_err(Error::input)?;
            turns.push(turn_code(direction, turn.spawn));
            let has_arrived = until.is_some_and(|tile| game.board().max_tile() >= tile);
            if has_arrived
                || game.moves() == moves
                || game.is_over()
                || started.elapsed() > RUN_TIME
            {
                let mut json = moved(&game, &before, turn, false);
                json["turns"] = turns.into();
                return Ok(json);
            }
        }
    });
    run.await
}

/// The position after `turn`, the last of `game`, with what it takes to animate that turn.
fn moved(game: &Game, before: &Board, turn: Turn, without_spawn: bool) -> Json<Value> {
    let slide = before.slide(turn.direction).ok().flatten();
    let after = slide.map_or(*before, |slide| slide.after);
    let mut json = describe(if without_spawn { &after } else { game.board() });
    json["moves"] = game.moves().into();
    json["gain"] = game.score().into();
    let place = |cell: Cell| [cell.row(), cell.column()];
    let trails = before.trails(turn.direction).into_iter();
    json["trails"] = json!(Vec::from_iter(
        trails.map(|(from, to)| [from, to].map(place))
    ));
    json["spawn"] = json!((!without_spawn).then(|| place(turn.spawn.cell)));
    json
}
