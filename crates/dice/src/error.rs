//! Why dice were refused, and where in the text.

use std::fmt;
use std::ops::Range;

use oddsmith_base::{Cancelled, Classify, ErrorKind};

use crate::exact::{BigRational, NumberError};

/// Why a dice expression was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// The text is not dice notation.
    #[error("expected {expected} {}", place(found))]
    Syntax {
        /// What would have been understood.
        expected: &'static str,
        /// The start of the text that was there instead; empty at the end.
        found: String,
    },
    /// The text has two common meanings, as `d66` has.
    #[error("this has two meanings; write {}, or {}", .0[0], .0[1])]
    Ambiguous(Box<[Reading; 2]>),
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
    #[error("`{0}` is not a die, a name from `let` or a known parameter")]
    UnknownName(String),
    /// A total was asked of a `pick`.
    #[error(
        "pick leaves a choice, so there is no one total; say which is used, as in 2d6kh1 or max(d4,d6)"
    )]
    OpenChoice,
    /// A function of a pool was given a single number, as in `matches(d6+1)`.
    #[error(
        "this is one number, but a pool of dice is needed, such as 5d6, {{d6,d8+1}} or pool(3d6,2d8)"
    )]
    NotAPool,
    /// A term such as `draw(8,{1:3,0:4})`.
    #[error("cannot draw {drawn} cards from a deck of {cards}")]
    BadDraw {
        /// How many were to be drawn.
        drawn: usize,
        /// How many the deck has.
        cards: usize,
    },
    /// A number of dice, cards or repetitions is below zero, as in `(d4-2)d6`.
    #[error(
        "a number of dice cannot be negative, but this can be {0}; max(0, ...) rolls none then"
    )]
    NegativeCount(i64),
    /// A divisor can be zero.
    #[error("this can divide by zero")]
    DivisionByZero,
    /// The condition of a `given` is impossible.
    #[error(
        "the condition never holds; `given` selects among the rolls of the `let`s directly before it, and any outer names keep their values"
    )]
    NeverHolds,
    /// The parts of the text do not fit together, for the reason given.
    #[error("{0}")]
    Unsupported(&'static str),
    /// An exact distribution was asked of a roll that has infinitely many totals, such as `d6!`.
    /// [`Expression::odds`](crate::Expression::odds) answers it with a cut-off.
    #[error(
        "the dice can explode without end, and an exact list of totals is needed here; set a limit, as in explode(d6,9) or min(d6!,30)"
    )]
    Unbounded,
    /// The work was stopped through its [`Control`](crate::Control).
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// One meaning of an [ambiguous](DiceError::Ambiguous) text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// How to write it so that it has no other meaning.
    pub spelling: String,
    /// The meaning, as a phrase that follows the spelling: "for tens and units".
    pub meaning: &'static str,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.spelling, self.meaning)
    }
}

impl Classify for DiceError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooLarge { .. } => ErrorKind::OverLimit,
            Self::Cancelled(_) => ErrorKind::Cancelled,
            _ => ErrorKind::BadInput,
        }
    }
}

impl Classify for ExpressionError {
    fn kind(&self) -> ErrorKind {
        self.0.cause.kind()
    }
}

impl DiceError {
    pub(crate) fn ambiguous(readings: [(String, &'static str); 2]) -> Self {
        let readings = readings.map(|(spelling, meaning)| Reading { spelling, meaning });
        Self::Ambiguous(Box::new(readings))
    }

    pub(crate) fn at(self, place: &Range<usize>) -> ExpressionError {
        ExpressionError(Box::new(Fault {
            cause: self,
            place: place.clone(),
            quote: String::new(),
        }))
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
pub struct ExpressionError(Box<Fault>);

/// Boxed, to keep the stack frames of the recursive stages small.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Fault {
    cause: DiceError,
    place: Range<usize>,
    quote: String,
}

impl ExpressionError {
    /// What is wrong.
    pub fn cause(&self) -> &DiceError {
        &self.0.cause
    }

    /// The bytes of the text that are at fault; empty where something is missing at the end.
    pub fn place(&self) -> Range<usize> {
        self.0.place.clone()
    }

    /// Makes the message quote its place in `text`, unless the cause does so itself.
    pub(crate) fn quoting(mut self, text: &str) -> Self {
        const LONGEST: usize = 40;
        if !matches!(
            self.0.cause,
            DiceError::Syntax { .. } | DiceError::UnknownName(_)
        ) {
            let mut chars = text[self.place()].chars();
            self.0.quote = chars.by_ref().take(LONGEST).collect();
            self.0.quote.extend(chars.next().map(|_| '…'));
        }
        self
    }
}

impl fmt::Display for ExpressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.quote.as_str() {
            "" => self.0.cause.fmt(f),
            quote => write!(f, "in `{}`: {}", quote.escape_debug(), self.0.cause),
        }
    }
}

impl From<ExpressionError> for DiceError {
    fn from(error: ExpressionError) -> Self {
        error.0.cause
    }
}

/// Blames a place in the text for an error.
pub(crate) trait At<T> {
    fn at(self, place: &Range<usize>) -> Result<T, ExpressionError>;
}

impl<T> At<T> for Result<T, DiceError> {
    fn at(self, place: &Range<usize>) -> Result<T, ExpressionError> {
        self.map_err(|error| error.at(place))
    }
}
