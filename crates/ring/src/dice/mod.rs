//! Dice: their notation, and the exact distribution of a roll.

mod error;
mod expression;
mod parse;

use std::fmt;
use std::str::FromStr;

pub use self::error::DiceError;
use crate::markov::Distribution;

/// What a roll lets the player move by.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll(Vec<i64>);

impl Roll {
    fn new(steps: impl IntoIterator<Item = i64>) -> Self {
        let mut steps: Vec<i64> = steps.into_iter().collect();
        steps.sort_unstable();
        steps.dedup();
        Self(steps)
    }

    /// The numbers of steps to choose from, ascending. There is at least one.
    pub fn steps(&self) -> &[i64] {
        &self.0
    }
}

/// The dice that are rolled each turn, parsed from text such as `d6`, `2d6` or `d4+d6+1`.
///
/// ```
/// use oddsmith_ring::{Dice, ratio};
///
/// let dice: Dice = "2d6".parse()?;
/// assert_eq!(dice.rolls().chance(|roll| roll.steps() == [7]), ratio(1, 6));
/// # Ok::<(), oddsmith_ring::DiceError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice {
    notation: String,
    rolls: Distribution<Roll>,
}

impl Dice {
    /// The exact distribution of one roll.
    pub fn rolls(&self) -> &Distribution<Roll> {
        &self.rolls
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let rolls = parse::parse(text)?.rolls()?;
        let notation = text.split_whitespace().collect();
        Ok(Self { notation, rolls })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation)
    }
}
