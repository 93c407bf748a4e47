//! The ring routes of the page.

use std::time::Duration;

use axum::Json;
use oddsmith::markov::Stop;
use oddsmith::ring::{
    BigRational, Board, Cell, Choice, Dice, Direction, Effect, Policy, Ring, Walk,
};
use oddsmith::search::Cancel;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Asked, within};
use super::server::State;
use crate::error::{Error, Result};
use crate::exact;

// These keep most answers within the time. The commands have far higher limits.
const MAX_CELLS: usize = 100;
const MAX_TURNS: usize = 50;
const MAX_REROLLS: usize = 5;
const MAX_DICE: usize = 3;
const MAX_NOTATION: usize = 60;
const MAX_ROLLS: usize = 60;
const MAX_LOST_TURNS: usize = 10;
const MAX_CHANCE_DIGITS: usize = 6;
const TIME: Duration = Duration::from_secs(8);

/// The chart shows at least so many.
const CHARTED_TURNS: usize = 12;

/// A board never comes from a path: `file` is the content of one.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Source {
    Preset(String),
    Size(usize),
    File(String),
}

impl Source {
    fn board(self) -> Result<Board> {
        let board = match self {
            Self::Preset(name) => Board::preset(&name)
                .ok_or_else(|| Error::input(format!("`{name}` is no preset")))?,
            Self::Size(cells) => Ring::new(within("cells", cells, 1..=MAX_CELLS)?)?.into(),
            Self::File(text) => Board::from_toml(&text)?,
        };
        within("cells", board.ring().size(), 1..=MAX_CELLS)?;
        for (effect, chance) in board
            .ring()
            .cells()
            .filter_map(|cell| board.effect(cell))
            .flat_map(|table| table.iter())
        {
            check_digits(&chance)?;
            if let Effect::LoseTurns(turns) = *effect {
                within("lost turns", turns as usize, 0..=MAX_LOST_TURNS)?;
            }
        }
        Ok(board)
    }
}

fn check_digits(chance: &BigRational) -> Result<usize> {
    within(
        "digits in a chance",
        chance.denom().to_string().len(),
        1..=MAX_CHANCE_DIGITS,
    )
}

pub(super) async fn board(server: State, Asked(source): Asked<Source>) -> Result<Json<Value>> {
    let job = server.jobs.run(TIME, move |_| {
        let board = source.board()?;
        let cell =
            |cell| json!({ "name": board.name(cell), "has_effect": board.effect(cell).is_some() });
        Ok(Json(
            json!({ "cells": Value::from_iter(board.ring().cells().map(cell)) }),
        ))
    });
    job.await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    board: Source,
    from: usize,
    to: Vec<usize>,
    dice: String,
    #[serde(default)]
    rerolls: usize,
    turns: usize,
}

pub(super) async fn odds(server: State, Asked(question): Asked<Question>) -> Result<Json<Value>> {
    server
        .jobs
        .run(TIME, move |cancel| answer(question, cancel).map(Json))
        .await
}

fn answer(question: Question, cancel: Cancel) -> Result<Value> {
    let (from, turns) = (
        Cell(question.from),
        within("turns", question.turns, 1..=MAX_TURNS)?,
    );
    let rerolls = within("re-rolls", question.rerolls, 0..=MAX_REROLLS)? as u32;
    let walk = Walk::new(
        question.board.board()?,
        dice(&question.dice)?,
        question.to.into_iter().map(Cell),
    )?;
    let walk = walk
        .with_policy(Policy::Optimal { rerolls })
        .with_stop(Stop::when(move || cancel.is_cancelled()));

    let rolls = walk.advise_all(from, turns)?.into_iter().map(|roll| {
        let choices = roll.advice.choices().iter().map(|(option, value)| choice(option, value));
        json!({ "faces": roll.rolled, "odds": chance(&roll.chance), "choices": Value::from_iter(choices) })
    });
    let mean = walk.duration(from)?.mean;
    Ok(json!({
        "within": Value::from_iter(walk.within(from, turns.max(CHARTED_TURNS))?.iter().map(chance)),
        "expected_turns": { "exact": mean.to_string(), "value": mean.finite().map(exact::float) },
        "rolls": Value::from_iter(rolls),
    }))
}

fn dice(notation: &str) -> Result<Dice> {
    within("characters of dice", notation.len(), 1..=MAX_NOTATION)?;
    let dice: Dice = notation.parse().map_err(Error::input)?;
    within("dice", dice.count(), 0..=MAX_DICE)?;
    within(
        "different rolls",
        dice.rolls().outcomes().len(),
        1..=MAX_ROLLS,
    )?;
    dice.rolls()
        .iter()
        .try_for_each(|(_, chance)| check_digits(&chance).map(drop))?;
    Ok(dice)
}

fn chance(chance: &BigRational) -> Value {
    json!({ "exact": chance.to_string(), "value": exact::float(chance), "percent": exact::percent(chance) })
}

fn choice(choice: &Choice, value: &BigRational) -> Value {
    let mut json = match *choice {
        Choice::Move(step) => {
            json!({ "clockwise": step.direction == Direction::Clockwise, "steps": step.steps, "landing": step.landing.0 })
        }
        Choice::Reroll { face, .. } => json!({ "reroll": face }),
        _ => json!({}),
    };
    json["chance"] = chance(value);
    json
}
