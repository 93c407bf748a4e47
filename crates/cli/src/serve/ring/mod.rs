//! The routes of the boards tab: a board's picture, and the odds of a walk on it.

mod picture;
mod source;

use std::collections::BTreeMap;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use oddsmith::ring::{BigRational, Cell, Choice, Direction, Policy, Walk};
use serde::Deserialize;
use serde_json::{Value, json};

use self::picture::picture;
use self::source::Source;
use super::chance::chance;
use super::request::{self, Asked, MAX_JSON, Refusal, within};
use super::server::State;
use crate::error::Result;
use crate::{exact, files};

const MAX_TURNS: usize = 50;
const MAX_REROLLS: usize = 5;
const TIME: Duration = Duration::from_secs(8);

/// The chart shows at least so many.
const CHARTED_TURNS: usize = 12;

/// The text of a board file, in whatever encoding it was saved, if it holds a board.
pub(super) async fn open(server: State, body: Body) -> Result<Json<Value>> {
    let bytes = request::body(body, MAX_JSON).await?;
    let job = server.jobs.run(TIME, move |_| {
        let text = files::decode(bytes)?;
        Source::File(text.clone()).board()?;
        Ok(Json(json!({ "text": text })))
    });
    job.await
}

pub(super) async fn board(server: State, Asked(source): Asked<Source>) -> Result<Json<Value>> {
    let work = move |_| Ok(Json(picture(&source.board()?)));
    server.jobs.run(TIME, work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    board: Source,
    /// Values for the board's parameters.
    #[serde(default)]
    set: BTreeMap<String, i64>,
    from: usize,
    to: Vec<usize>,
    /// Only landings after the start count.
    #[serde(default)]
    again: bool,
    dice: Option<String>,
    #[serde(default)]
    rerolls: usize,
    turns: usize,
}

impl Question {
    fn walk(self) -> Result<Walk, Refusal> {
        within("turns", self.turns, 1..=MAX_TURNS).map_err(Refusal::of("turns"))?;
        let rerolls = within("re-rolls", self.rerolls, 0..=MAX_REROLLS);
        let rerolls = rerolls.map_err(Refusal::of("rerolls"))? as u32;
        let mut board = self.board.board().map_err(Refusal::of("board"))?;
        if !self.set.is_empty() {
            let changed = board.with_values(self.set).map_err(Refusal::of("set"))?;
            board = source::checked(changed).map_err(Refusal::of("set"))?;
        }
        let dice = source::dice(&board, self.dice.as_deref()).map_err(Refusal::of("dice"))?;
        let walk = Walk::new(board, dice, self.to.into_iter().map(Cell));
        let walk = walk.map_err(Refusal::of("to"))?;
        let walk = walk.with_policy(Policy::Optimal { rerolls });
        Ok(if self.again { walk.again() } else { walk })
    }
}

pub(super) async fn odds(
    server: State,
    Asked(question): Asked<Question>,
) -> Result<Json<Value>, Refusal> {
    let (from, turns) = (Cell(question.from), question.turns);
    let walk = server.jobs.run(TIME, |_| Ok(question.walk())).await??;
    let job = server.jobs.run(TIME, move |control| {
        let walk = walk.with_control(control);
        answer(&walk, from, turns)
    });
    Ok(Json(job.await?))
}

fn answer(walk: &Walk, from: Cell, turns: usize) -> Result<Value> {
    let rolls = walk.advise_all(from, turns)?.into_iter().map(|roll| {
        let choices = roll.advice.choices().iter().map(|(option, value)| choice(option, value));
        json!({ "faces": roll.rolled, "odds": chance(&roll.chance), "choices": Value::from_iter(choices) })
    });
    let mean = walk.duration(from)?.mean;
    Ok(json!({
        "within": Value::from_iter(walk.within(from, turns.max(CHARTED_TURNS))?.iter().map(chance)),
        "expected_turns": { "exact": mean.to_string(), "value": mean.finite().map(exact::float) },
        "rolls": Value::from_iter(rolls),
        "board": picture(walk.board()),
    }))
}

fn choice(choice: &Choice, value: &BigRational) -> Value {
    let mut json = match *choice {
        Choice::Move(step) => json!({
            "clockwise": step.direction == Direction::Clockwise,
            "steps": step.steps,
            "landing": step.landing.0,
            "link": step.link(),
            "tests": Value::from_iter(step.tests()),
        }),
        Choice::Reroll { face, .. } => json!({ "reroll": face }),
        _ => json!({}),
    };
    json["action"] = choice.action().into();
    json["chance"] = chance(value);
    json
}
