//! Why dice were refused, and where in the text.

use std::fmt;
use std::ops::Range;

use crate::exact::{BigRational, NumberError};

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
    /// A term such as `2d6dl2`.
    #[error("cannot drop {dropped} of {rolled} dice")]
    BadDrop {
        /// How many were to be dropped.
        dropped: usize,
        /// How many are rolled.
        rolled: usize,
    },
    /// A term such as `d6r<7`.
    #[error("every face would be rolled again, without end")]
    EndlessReroll,
    /// A parameter was given no value.
    #[error("`{0}` is neither a die nor a known parameter")]
    UnknownName(String),
    /// A total was asked of a `pick`.
    #[error(
        "pick leaves a choice, so there is no one total; say which is used, as in 2d6kh1 or max(d4,d6)"
    )]
    OpenChoice,
}

impl DiceError {
    pub(crate) fn at(self, place: &Range<usize>) -> ExpressionError {
        ExpressionError {
            cause: self,
            place: place.clone(),
            quote: String::new(),
        }
    }

    pub(crate) fn check(what: &'static str, amount: usize, limit: usize) -> Result<(), Self> {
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

/// Why an [`Expression`](crate::Expression) was refused, and the place in its text.
///
/// ```
/// use oddsmith_dice::{DiceError, Expression};
///
/// let error = "d8 + 2d6kh3".parse::<Expression>().unwrap_err();
/// assert_eq!(error.cause(), &DiceError::BadKeep { kept: 3, rolled: 2 });
/// assert_eq!(error.place(), 5..11);
/// assert_eq!(error.to_string(), "in `2d6kh3`: cannot keep 3 of 2 dice");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct ExpressionError {
    cause: DiceError,
    place: Range<usize>,
    quote: String,
}

impl ExpressionError {
    /// What is wrong.
    pub fn cause(&self) -> &DiceError {
        &self.cause
    }

    /// The bytes of the text that are at fault; empty where something is missing at the end.
    pub fn place(&self) -> Range<usize> {
        self.place.clone()
    }

    /// Makes the message quote its place in `text`, unless the cause does so itself.
    pub(crate) fn quoting(mut self, text: &str) -> Self {
        const LONGEST: usize = 40;
        if !matches!(
            self.cause,
            DiceError::Syntax { .. } | DiceError::UnknownName(_)
        ) {
            let mut chars = text[self.place()].chars();
            self.quote = chars.by_ref().take(LONGEST).collect();
            self.quote.extend(chars.next().map(|_| '…'));
        }
        self
    }
}

impl fmt::Display for ExpressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.quote.as_str() {
            "" => self.cause.fmt(f),
            quote => write!(f, "in `{}`: {}", quote.escape_debug(), self.cause),
        }
    }
}

impl From<ExpressionError> for DiceError {
    fn from(error: ExpressionError) -> Self {
        error.cause
    }
}
