//! A cell's rule as its designer writes it, before the board's parameters are filled in.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::effect::Effect;
use crate::markov::Distribution;
use crate::{BigRational, Cell, Error, Expression, Result};

/// How likely something is: a number, or a test with dice.
///
/// ```
/// use oddsmith_ring::{Chance, ratio};
///
/// assert_eq!("25%".parse::<Chance>()?, ratio(1, 4).into());
/// assert!(matches!("d6+strength > d6+9".parse()?, Chance::Test(_)));
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chance {
    /// A number from 0 to 1.
    Fixed(BigRational),
    /// The probability that a comparison holds. It may name parameters of the board.
    Test(Expression),
}

impl From<BigRational> for Chance {
    fn from(chance: BigRational) -> Self {
        Self::Fixed(chance)
    }
}

impl FromStr for Chance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match oddsmith_exact::parse_number(text) {
            Ok(chance) => Ok(Self::Fixed(chance)),
            Err(_) if text.contains(|c: char| c.is_alphabetic() || "<=>".contains(c)) => {
                Ok(Self::Test(Expression::parse_test(text)?))
            }
            Err(error) => Err(Error::BadRule(error.to_string())),
        }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(chance) => chance.fmt(f),
            Self::Test(test) => test.fmt(f),
        }
    }
}

/// What a player meets on landing. The board works out its [`Effect`]s and their probabilities, and does
/// so again whenever a parameter changes.
///
/// ```
/// use oddsmith_ring::{Board, Cell, Effect, Encounter, ratio};
///
/// // Roll 2d6 less your luck. On 9 or more, you are thrown out.
/// let thrown_out = (9..=i64::MAX, Effect::GoTo(Cell(0)).into());
/// let casino = Encounter::ByRoll("2d6 - luck".parse()?, vec![thrown_out]);
/// let board = Board::named(["Street", "Casino", "Hotel"])?
///     .with_parameters([("luck", 1)])?
///     .with_encounters([(Cell(1), casino)])?;
/// assert_eq!(board.jumps(Cell(1)), [(Cell(0), ratio(1, 6))]);
///
/// let lucky = board.with_values([("luck", 3)])?;
/// assert_eq!(lucky.jumps(Cell(1)), [(Cell(0), ratio(1, 36))]);
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Encounter {
    /// This effect, for certain.
    Effect(Effect),
    /// Go this many cells forwards, or backwards if negative, without leaving the region.
    MoveBy(i64),
    /// Go forwards to the next of these cells in the region.
    GoToNext(Vec<Cell>),
    /// The player may go to any other of these cells in place of the next roll.
    Offer(Vec<Cell>),
    /// The player must pass a test some number of times. Each failure costs a turn.
    Trials {
        /// How many passes are needed, such as `1` or `d6`.
        count: Expression,
        /// The probability of passing once.
        test: Chance,
    },
    /// One encounter if a test is passed, and another if it is failed.
    Test {
        /// The probability of passing.
        test: Chance,
        /// What follows a pass.
        pass: Box<Encounter>,
        /// What follows a failure.
        fail: Box<Encounter>,
    },
    /// One row by its probability. With the probability that is left over, nothing happens.
    ByChance(Vec<(Chance, Encounter)>),
    /// The row whose range holds the total of the dice. If there is none, nothing happens.
    ByRoll(Expression, Vec<(RangeInclusive<i64>, Encounter)>),
    /// Roll dice once, and use their total by name in another encounter. A trial then repeats
    /// against the same total, such as the strength of a monster.
    RollOnce {
        /// The name of the total, which the dice and tests of `then` use like a parameter.
        name: String,
        /// The dice to roll.
        dice: Expression,
        /// What follows.
        then: Box<Encounter>,
    },
}

impl From<Distribution<Effect>> for Encounter {
    fn from(effects: Distribution<Effect>) -> Self {
        let rows = effects
            .iter()
            .map(|(&effect, chance)| (chance.into(), effect.into()));
        Self::ByChance(rows.collect())
    }
}

impl From<Effect> for Encounter {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

impl Encounter {
    /// Whether a table of effects by chance says all that there is to say about it.
    pub(super) fn is_plain(&self) -> bool {
        match self {
            Self::Effect(_) => true,
            Self::ByChance(rows) => rows
                .iter()
                .all(|(chance, row)| matches!(chance, Chance::Fixed(_)) && row.is_plain()),
            _ => false,
        }
    }

    /// The rows and listed cells in it, which count against [`MAX_EFFECTS`](crate::limits::MAX_EFFECTS).
    pub(super) fn size(&self) -> u64 {
        match self {
            Self::GoToNext(cells) | Self::Offer(cells) => cells.len() as u64,
            Self::Test { pass, fail, .. } => pass.size() + fail.size(),
            Self::ByChance(rows) => rows.iter().map(|(_, row)| row.size()).sum(),
            Self::ByRoll(_, rows) => rows.iter().map(|(_, row)| row.size()).sum(),
            Self::RollOnce { then, .. } => then.size(),
            _ => 1,
        }
    }
}
