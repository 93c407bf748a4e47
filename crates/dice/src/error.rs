use crate::markov::{BigRational, NumberError};

/// Why a dice expression was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// The text is not dice notation.
    #[error(
        "expected {expected} {}; dice look like d6, 2d6+1, 3d6kh2, pick(2d6) or {{1:2,6:1}}",
        place(found)
    )]
    Syntax {
        /// What would have been understood.
        expected: &'static str,
        /// The start of the text that was there instead; empty at the end.
        found: String,
    },
    /// A die such as `d0`.
    #[error("a die needs at least one face")]
    NoFaces,
    /// A term such as `0d6`.
    #[error("a roll needs at least one die")]
    NoDice,
    /// A term such as `2d6kh3`.
    #[error("cannot keep {kept} of {rolled} dice")]
    BadKeep {
        /// How many were to be kept.
        kept: usize,
        /// How many are rolled.
        rolled: usize,
    },
    /// A `pick` of one result, such as `pick(d4+d6)`.
    #[error("pick takes dice that are alike, as in pick(2d6), or a list, as in pick(d4,d6)")]
    NothingToPick,
    /// A face's weight is not a number.
    #[error("bad weight: {0}")]
    BadWeight(NumberError),
    /// A face's weight is below zero.
    #[error("a weight cannot be negative, but one is {0}")]
    NegativeWeight(Box<BigRational>),
    /// The expression is past one of the [`limits`](crate::limits).
    #[error("the dice are too large: the limit is {limit} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How much is allowed.
        limit: usize,
    },
}

impl DiceError {
    pub(super) fn check(what: &'static str, amount: usize, limit: usize) -> Result<(), Self> {
        if amount > limit {
            return Err(Self::TooLarge { what, limit });
        }
        Ok(())
    }
}

fn place(found: &str) -> String {
    match found {
        "" => "at the end".to_owned(),
        _ => format!("at `{}`", found.escape_debug()),
    }
}
