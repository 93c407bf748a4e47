//! Why a board, a walk or a question is refused.

use oddsmith_base::{Classify, ErrorKind};

use crate::limits::MAX_CELLS;
use crate::{Cell, DiceError, ExpressionError, markov};

/// The result of anything in this crate that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a ring, a walk or a question about it was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A ring of 0 cells.
    #[error("a board needs at least one cell")]
    NoCells,
    /// A ring of more than [`MAX_CELLS`] cells.
    #[error("a board of {0} cells exceeds the limit of {MAX_CELLS}")]
    TooManyCells(usize),
    /// A cell that the ring does not have.
    #[error("cell {cell} is off the board, whose cells are 0 to {}", size - 1)]
    OffBoard {
        /// The cell asked for.
        cell: Cell,
        /// The number of cells.
        size: usize,
    },
    /// No cell has this name.
    #[error("no cell is called {name:?}{}", suggest(known))]
    UnknownCell {
        /// The name asked for.
        name: String,
        /// The names that the board has.
        known: Vec<String>,
    },
    /// Several cells have a name that must mean just one.
    #[error(
        "several cells are called {name:?}; give one of the numbers {}",
        list(candidates)
    )]
    AmbiguousCell {
        /// The name asked for.
        name: String,
        /// The cells that have it.
        candidates: Vec<Cell>,
    },
    /// The effects of these cells only ever lead to one another.
    #[error("the effects form a cycle that never ends, from the cells {}", list(.0))]
    EndlessEffects(Vec<Cell>),
    /// With these dice and this policy, a turn from this cell may never end.
    #[error("a turn from cell {0} can keep rolling again for ever")]
    EndlessTurn(Cell),
    /// A board file is malformed; the text says where and how.
    #[error("{0}")]
    BoardFile(String),
    /// A question about the transition matrix was put to the optimal policy.
    #[error(
        "the matrix, the shares and the independent estimate need a fixed policy, such as `nearest`, and no re-rolls"
    )]
    NeedsFixedPolicy,
    /// Advice was asked for a roll that cannot happen.
    #[error(
        "{dice} cannot roll {}; give the total, or the face of every die",
        list(rolled)
    )]
    ImpossibleRoll {
        /// The total, or the faces.
        rolled: Vec<i64>,
        /// The notation of the dice.
        dice: String,
    },
    /// Advice on a re-roll was asked for with a total that several throws give.
    #[error("a re-roll depends on what each die shows: give all {dice} faces, not the total")]
    NeedsFaces {
        /// The number of dice.
        dice: usize,
    },
    /// A walk without a target.
    #[error("a walk needs at least one target")]
    NoTarget,
    /// A [`Rule`](crate::Rule) returned a move from another situation.
    #[error("the rule chose a move that the roll does not allow at cell {0}")]
    IllegalMove(Cell),
    /// A request exceeds one of the [`limits`](crate::limits).
    #[error("too large: this needs more than {limit} {what}")]
    TooLarge {
        /// What there would be too many of.
        what: &'static str,
        /// How many are allowed.
        limit: u64,
    },
    /// The dice were refused.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// A distribution was refused, or the chain under the walk is too large.
    #[error(transparent)]
    Markov(#[from] markov::Error),
    /// Dice or a test of a board were refused.
    #[error(transparent)]
    Expression(Box<ExpressionError>),
    /// The encounter of a cell, or a link from it, cannot work.
    #[error("cell {cell}{}: {cause}", name.as_ref().map_or(String::new(), |name| format!(" {name}")))]
    InCell {
        /// The cell.
        cell: Cell,
        /// Its name, if it has one.
        name: Option<String>,
        /// What is wrong there.
        cause: Box<Error>,
    },
    /// A link cannot work. This is the cause of an [`InCell`](Self::InCell), which says where it starts.
    #[error("the link to {to}: {cause}")]
    InLink {
        /// Where it leads.
        to: Cell,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The board has no parameter of this name.
    #[error("the board has no parameter {name:?}; {}", parameters(known))]
    UnknownParameter {
        /// The name asked for.
        name: String,
        /// The parameters that it has.
        known: Vec<String>,
    },
    /// A trial would hold the player for ever.
    #[error("the trial `{test}` cannot be passed{}{}", if values.is_empty() { "" } else { " with " }, list(values))]
    ImpossibleTrial {
        /// Its test.
        test: String,
        /// The parameters in it, each as `name = value`.
        values: Vec<String>,
    },
    /// A rule of a board makes no sense; the text says how.
    #[error("{0}")]
    BadRule(String),
    /// Advice was asked for a [`Moment`](crate::Moment) that the board cannot bring about.
    #[error("{0}")]
    ImpossibleMoment(String),
    /// Advice was asked for with a total that may or may not be a double.
    #[error("a double gives another roll, and {0} may be one: give the face of every die")]
    MayBeDouble(i64),
    /// Re-roll tokens were given to a policy that does not say when to spend them.
    #[error("re-rolls need the optimal policy")]
    NeedsOptimalPolicy,
    /// The board has a rule for doubles, but these dice cannot roll one.
    #[error(
        "the board has a rule for doubles, but {0} cannot roll a double; use dice such as 2d6, or remove `doubles`"
    )]
    NoDoubles(String),
}

impl From<ExpressionError> for Error {
    fn from(error: ExpressionError) -> Self {
        Self::Expression(Box::new(error))
    }
}

impl Classify for Error {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManyCells(_)
            | Self::TooLarge { .. }
            | Self::Dice(DiceError::TooLarge { .. }) => ErrorKind::OverLimit,
            Self::Markov(error) => error.kind(),
            Self::InCell { cause, .. } | Self::InLink { cause, .. } => cause.kind(),
            _ => ErrorKind::BadInput,
        }
    }
}

impl Error {
    pub(crate) fn check(what: &'static str, amount: u64, limit: u64) -> Result<()> {
        if amount > limit {
            return Err(Self::TooLarge { what, limit });
        }
        Ok(())
    }
}

fn list(items: &[impl ToString]) -> String {
    const LISTED: usize = 30;
    let mut parts: Vec<String> = items.iter().take(LISTED).map(ToString::to_string).collect();
    parts.extend((items.len() > LISTED).then(|| "…".to_owned()));
    parts.join(", ")
}

fn suggest(known: &[String]) -> String {
    match known {
        [] => "; the cells have only numbers, from 0".to_owned(),
        _ => format!("; the names are {}", list(known)),
    }
}

fn parameters(known: &[String]) -> String {
    match known {
        [] => "it declares none".to_owned(),
        _ => format!("it has {}", list(known)),
    }
}

impl From<oddsmith_exact::Error> for Error {
    fn from(error: oddsmith_exact::Error) -> Self {
        Self::Markov(error.into())
    }
}

impl From<oddsmith_base::Cancelled> for Error {
    fn from(error: oddsmith_base::Cancelled) -> Self {
        Self::Markov(error.into())
    }
}
