//! The routes of the Boards tab, and the page's limits on boards.

use oddsmith::base::text;
use oddsmith::ring::{BigRational, Board, Dice, Effect};
use oddsmith_ask::ring::{Overview, Rules, Show, Source};
use oddsmith_ask::{Error, Question, Result};

use crate::route::{Request, Route, json, within};

// These keep most answers within a few seconds. The commands have far higher limits.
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

/// Every route of the tab.
pub const ROUTES: &[Route] = &[
    Route::new("ring/presets", |_| json(&Vec::from_iter(Board::presets()))),
    Route::new("ring/open", open),
    Route::new("ring/board", picture),
    Route::new("ring/odds", odds),
];

/// The text of a board file, in whatever encoding it was saved, if it holds a board.
fn open(request: &Request<'_>) -> Result<String> {
    let text = text::decode(request.body)?;
    check_source(&Source::File(text.clone()))?;
    json(&text)
}

fn picture(request: &Request<'_>) -> Result<String> {
    let board = request.read()?;
    check_source(&board)?;
    let rules = Rules {
        board,
        ..Rules::default()
    };
    json(&Show { rules }.answer(request.context)?)
}

fn odds(request: &Request<'_>) -> Result<String> {
    let question = request.read()?;
    check(&question)?;
    json(&question.answer(request.context)?)
}

fn check(Overview { rules, turns }: &Overview) -> Result<()> {
    let field = |name| move |error: Error| error.in_field(name);
    within("turns", *turns, 1..=MAX_TURNS).map_err(field("turns"))?;
    within("re-rolls", rules.rerolls as usize, 0..=MAX_REROLLS).map_err(field("rerolls"))?;
    let notation = rules.dice.as_ref().map_or(1, String::len);
    within("characters of dice", notation, 1..=MAX_NOTATION).map_err(field("dice"))?;
    check_source(&rules.board).map_err(field("board"))?;
    let board = rules.board()?;
    check_board(&board).map_err(field("set"))?;
    (board.dice().map_or(Ok(()), check_dice)).map_err(field("dice"))
}

fn check_source(source: &Source) -> Result<()> {
    if let Source::Size(cells) = *source {
        within("cells", cells, 1..=MAX_PLAIN_CELLS)?;
    }
    check_board(&source.board()?)
}

fn check_board(board: &Board) -> Result<()> {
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

fn check_dice(dice: &Dice) -> Result<()> {
    within("dice", dice.count(), 0..=MAX_DICE)?;
    let rolls = dice.rolls();
    within("different rolls", rolls.outcomes().len(), 1..=MAX_ROLLS)?;
    rolls
        .iter()
        .try_for_each(|(_, chance)| check_digits(&chance))
}

fn check_digits(chance: &BigRational) -> Result<()> {
    let digits = chance.denom().to_string().len();
    within("digits in a probability", digits, 1..=MAX_CHANCE_DIGITS)
}
