//! Dice: their notation, and the exact distribution of a roll.

use std::fmt;
use std::str::FromStr;

use crate::expression::Expression;
use crate::odds::Calculator;
use crate::{DiceError, Distribution, parse};

/// What a roll lets the player move by.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Roll(Vec<i64>);

impl Roll {
    pub(crate) fn new(steps: impl IntoIterator<Item = i64>) -> Self {
        let mut steps: Vec<i64> = steps.into_iter().collect();
        steps.sort_unstable();
        steps.dedup();
        Self(steps)
    }

    pub(crate) fn negated(&self) -> Self {
        Self::new(self.0.iter().map(|steps| -steps))
    }

    /// The numbers of steps to choose from, ascending. There is at least one.
    pub fn steps(&self) -> &[i64] {
        &self.0
    }
}

/// The dice that are rolled each turn, parsed from text.
///
/// | Text | Meaning |
/// |---|---|
/// | `d6`, `2d6`, `d4+d6-1`, `d%` | Sums and differences |
/// | `2d6kh1`, `3d6kl2` | The sum of the highest or lowest dice |
/// | `pick(2d6)`, `pick(d4,2d6)` | The player uses one of the dice, or one of the listed results |
/// | `{1,1,2}`, `2{-1:1/3,1:2/3}` | Listed faces, with optional weights |
///
/// ```
/// use oddsmith_dice::{Dice, ratio};
///
/// let dice: Dice = "2d6".parse()?;
/// assert_eq!(dice.rolls().chance(|roll| roll.steps() == [7]), ratio(1, 6));
/// # Ok::<(), oddsmith_dice::DiceError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Dice {
    notation: String,
    pub(crate) expression: Expression,
    rolls: Distribution<Roll>,
}

impl Dice {
    /// How many dice are thrown.
    pub fn count(&self) -> usize {
        self.dice().count()
    }

    /// The exact distribution of one roll.
    pub fn rolls(&self) -> &Distribution<Roll> {
        &self.rolls
    }

    /// The distribution of the total, for a game of your own; `None` if a roll can leave a choice.
    ///
    /// ```
    /// use oddsmith_dice::{Dice, ratio};
    ///
    /// let best_three = "4d6kh3".parse::<Dice>()?.totals().expect("there is no `pick`");
    /// assert_eq!(best_three.chance_of(&18), ratio(21, 1296));
    /// assert_eq!("pick(2d6)".parse::<Dice>()?.totals(), None);
    /// # Ok::<(), oddsmith_dice::DiceError>(())
    /// ```
    pub fn totals(&self) -> Option<Distribution<i64>> {
        let is_settled = self.rolls.outcomes().all(|roll| roll.steps().len() == 1);
        is_settled.then(|| self.rolls.map(|roll| roll.steps()[0]))
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let expression = parse::parse(text)?;
        let rolls = Calculator::default().rolls(&expression)?;
        let notation = text.split_whitespace().collect();
        Ok(Self {
            notation,
            expression,
            rolls,
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation)
    }
}

/// The notation alone, so that a failing property test prints `2d4`.
impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.notation)
    }
}
