//! The 2048 routes of the page. The server keeps no game: each request brings its board.

use std::time::{Duration, Instant};

use axum::Json;
use oddsmith::engine::{Board, Cell, Direction, Game, Rules, Turn};
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Asked, within};
use super::server::State;
use crate::advise::{Answer, Extras};
use crate::error::{Error, Result};

const MAX_MOVES: usize = 1000;

/// A run of moves ends after this long, so that the page stays lively.
const RUN_TIME: Duration = Duration::from_millis(40);

/// Rows of face values, or a text in any form.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Given(Board);

impl TryFrom<Value> for Given {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let text = value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned);
        text.parse().map(Self).map_err(Error::input)
    }
}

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
    Ok(position(
        Game::new(rules, server.players.fresh_game()).board(),
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reading {
    board: Value,
}

pub(super) async fn read(Asked(asked): Asked<Reading>) -> Result<Json<Value>> {
    Ok(position(&Given::try_from(asked.board)?.0))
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
    Ok(moved(&game, &board, turn, asked.follow))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    board: Given,
    player: Option<String>,
}

pub(super) async fn advise(server: State, Asked(asked): Asked<Question>) -> Result<Json<Value>> {
    let board = asked.board.0;
    let answer = server.search(asked.player, board.size(), move |search, recipe| {
        let mut json = Answer::find(board, search, recipe, Extras::default())?.json();
        json["player"] = recipe.name().into();
        json["scale"] = recipe.scale().to_string().into();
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
}

pub(super) async fn play(server: State, Asked(asked): Asked<Run>) -> Result<Json<Value>> {
    let moves = within("moves", asked.moves, 1..=MAX_MOVES)? as u64;
    let mut game = Game::from_board(
        asked.board.0,
        server.rules.four(),
        server.players.fresh_game(),
    );
    let run = server.search(asked.player, game.board().size(), move |search, _| {
        let started = Instant::now();
        loop {
            let before = *game.board();
            let direction = search
                .choose(&before)
                .ok_or_else(|| Error::input("the game is over"))?;
            let turn = game.play(direction).map_err(Error::input)?;
            if game.moves() == moves || game.is_over() || started.elapsed() > RUN_TIME {
                return Ok(moved(&game, &before, turn, false));
            }
        }
    });
    run.await
}

fn position(board: &Board) -> Json<Value> {
    let legal: Vec<_> = board.legal_moves().map(Direction::name).collect();
    Json(json!({ "board": board.rows(), "legal": legal }))
}

/// The position after `turn`, the last of `game`, with what it takes to animate that turn.
fn moved(game: &Game, before: &Board, turn: Turn, without_spawn: bool) -> Json<Value> {
    let slide = before.slide(turn.direction).ok().flatten();
    let after = slide.map_or(*before, |slide| slide.after);
    let mut json = position(if without_spawn { &after } else { game.board() });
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
