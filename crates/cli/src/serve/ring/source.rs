//! The boards and dice that a request may name, within the server's limits.

use oddsmith::ring::{BigRational, Board, Dice, Effect, Expression, Ring};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::serve::request::within;

// These keep most answers within the time. The commands have far higher limits.
const MAX_PLAIN_CELLS: usize = 100;
const MAX_CELLS: usize = 200;
const MAX_LINKS: usize = 200;
const MAX_DICE: usize = 3;
const MAX_NOTATION: usize = 60;
const MAX_ROLLS: usize = 60;
const MAX_LOST_TURNS: usize = 10;
const MAX_CHANCE_DIGITS: usize = 6;

/// A board never comes from a path: `file` is the content of one.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::serve) enum Source {
    Preset(String),
    Size(usize),
    File(String),
}

impl Source {
    pub(super) fn board(&self) -> Result<Board> {
        checked(match self {
            Self::Preset(name) => {
                Board::preset(name).ok_or_else(|| Error::input(format!("`{name}` is no preset")))?
            }
            Self::Size(cells) => Ring::new(within("cells", *cells, 1..=MAX_PLAIN_CELLS)?)?.into(),
            Self::File(text) => Board::from_toml(text)?,
        })
    }
}

/// Refuses a board that is past a limit.
pub(super) fn checked(board: Board) -> Result<Board> {
    within("cells", board.ring().size(), 1..=MAX_CELLS)?;
    within("links", board.links().len(), 0..=MAX_LINKS)?;
    board.link_chances().iter().try_for_each(check_digits)?;
    for cell in board.ring().cells() {
        board.region_dice(cell).map_or(Ok(()), check_dice)?;
        (board.trial_chances(cell).iter()).try_for_each(check_digits)?;
        for (effect, chance) in board.effect(cell).iter().flat_map(|table| table.iter()) {
            check_digits(&chance)?;
            if let Effect::LoseTurns(turns) = *effect {
                within("lost turns", turns as usize, 0..=MAX_LOST_TURNS)?;
            }
        }
    }
    Ok(board)
}

/// The dice of `notation`, which may name the board's parameters. Without any, the board's own.
pub(super) fn dice(board: &Board, notation: Option<&str>) -> Result<Dice> {
    let dice = match (notation, board.dice()) {
        (None, Some(own)) => own.clone(),
        (notation, _) => {
            let notation = notation.unwrap_or("d6");
            within("characters of dice", notation.len(), 1..=MAX_NOTATION)?;
            let expression: Expression = notation.parse().map_err(Error::input)?;
            let value = |name: &str| Some(board.parameters().find(|known| known.0 == name)?.1);
            expression.dice_with(value).map_err(Error::input)?
        }
    };
    check_dice(&dice)?;
    Ok(dice)
}

fn check_dice(dice: &Dice) -> Result {
    within("dice", dice.count(), 0..=MAX_DICE)?;
    let rolls = dice.rolls();
    within("different rolls", rolls.outcomes().len(), 1..=MAX_ROLLS)?;
    (rolls.iter()).try_for_each(|(_, chance)| check_digits(&chance))
}

fn check_digits(chance: &BigRational) -> Result {
    let digits = chance.denom().to_string().len();
    within("digits in a chance", digits, 1..=MAX_CHANCE_DIGITS).map(drop)
}
