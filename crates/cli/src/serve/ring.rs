//! The routes of the boards tab, and the server's limits on boards.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use oddsmith::ring::{BigRational, Board, Dice, Effect};
use oddsmith_ask::ring::{Overview, OverviewAnswer, Picture, Rules, Show, Source};
use oddsmith_ask::{Context, Question};

use super::request::{self, Asked, MAX_JSON, Refusal, within};
use super::server::State;
use crate::error::Result;
use crate::files;

// These keep most answers within the time. The commands have far higher limits.
const TIME: Duration = Duration::from_secs(8);
const MAX_TURNS: usize = 50;
const MAX_REROLLS: usize = 5;
const MAX_PLAIN_CELLS: usize = 100;
const MAX_CELLS: usize = 200;
const MAX_LINKS: usize = 200;
const MAX_DICE: usize = 3;
const MAX_NOTATION: usize = 60;
const MAX_ROLLS: usize = 60;
const MAX_LOST_TURNS: usize = 10;
const MAX_CHANCE_DIGITS: usize = 6;

/// The text of a board file, in whatever encoding it was saved, if it holds a board.
pub(super) async fn open(
    server: State,
    body: Body,
) -> Result<Json<BTreeMap<&'static str, String>>> {
    let bytes = request::body(body, MAX_JSON).await?;
    let job = server.jobs.run(TIME, move |_| {
        let text = files::decode(bytes)?;
        check_source(&Source::File(text.clone()))?;
        Ok(Json([("text", text)].into()))
    });
    job.await
}

pub(super) async fn board(server: State, Asked(board): Asked<Source>) -> Result<Json<Picture>> {
    let job = server.jobs.run(TIME, move |_| {
        check_source(&board)?;
        let rules = Rules {
            board,
            ..Rules::default()
        };
        Ok(Json(Show { rules }.answer(&Context::new())?))
    });
    job.await
}

pub(super) async fn odds(
    server: State,
    Asked(question): Asked<Overview>,
) -> Result<Json<OverviewAnswer>, Refusal> {
    let job = server.jobs.run(TIME, move |control| {
        if let Err(refusal) = check(&question) {
            return Ok(Err(refusal));
        }
        match question.answer(&Context::new().with_control(control)) {
            Err(error) if error.field().is_none() => Err(error.into()),
            answer => Ok(answer.map(Json).map_err(refusal)),
        }
    });
    job.await?
}

fn refusal(error: oddsmith_ask::Error) -> Refusal {
    Refusal::of(error.field().unwrap_or("board"))(error)
}

fn check(Overview { rules, turns }: &Overview) -> Result<(), Refusal> {
    within("turns", *turns, 1..=MAX_TURNS).map_err(Refusal::of("turns"))?;
    within("re-rolls", rules.rerolls as usize, 0..=MAX_REROLLS).map_err(Refusal::of("rerolls"))?;
    let notation = rules.dice.as_ref().map_or(1, String::len);
    within("characters of dice", notation, 1..=MAX_NOTATION).map_err(Refusal::of("dice"))?;
    check_source(&rules.board).map_err(Refusal::of("board"))?;
    let board = rules.board().map_err(refusal)?;
    check_board(&board).map_err(Refusal::of("set"))?;
    board
        .dice()
        .map_or(Ok(()), check_dice)
        .map_err(Refusal::of("dice"))
}

fn check_source(source: &Source) -> Result {
    if let Source::Size(cells) = *source {
        within("cells", cells, 1..=MAX_PLAIN_CELLS)?;
    }
    check_board(&source.board()?)
}

fn check_board(board: &Board) -> Result {
    within("cells", board.ring().size(), 1..=MAX_CELLS)?;
    within("links", board.links().len(), 0..=MAX_LINKS)?;
    board.link_chances().iter().try_for_each(check_digits)?;
    for cell in board.ring().cells() {
        board.region_dice(cell).map_or(Ok(()), check_dice)?;
        board
            .trial_chances(cell)
            .iter()
            .try_for_each(check_digits)?;
        for (effect, chance) in board.effect(cell).iter().flat_map(|table| table.iter()) {
            check_digits(&chance)?;
            if let Effect::LoseTurns(turns) = *effect {
                within("lost turns", turns as usize, 0..=MAX_LOST_TURNS)?;
            }
        }
    }
    Ok(())
}

fn check_dice(dice: &Dice) -> Result {
    within("dice", dice.count(), 0..=MAX_DICE)?;
    let rolls = dice.rolls();
    within("different rolls", rolls.outcomes().len(), 1..=MAX_ROLLS)?;
    rolls
        .iter()
        .try_for_each(|(_, chance)| check_digits(&chance))
}

fn check_digits(chance: &BigRational) -> Result {
    let digits = chance.denom().to_string().len();
    within("digits in a probability", digits, 1..=MAX_CHANCE_DIGITS).map(drop)
}
