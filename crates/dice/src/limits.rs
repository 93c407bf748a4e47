//! The sizes past which dice are refused with [`DiceError::TooLarge`](crate::DiceError::TooLarge).
//!
//! [`Dice`](crate::Dice) have lower limits than an [`Expression`](crate::Expression), since a board
//! looks at every roll on every cell.

/// Characters in a dice expression.
pub const MAX_NOTATION: usize = 10_000;

/// Brackets and conditions inside one another.
pub const MAX_NESTING: usize = 64;

/// Operations and modifiers that apply to one another's results.
pub const MAX_DEPTH: usize = 160;

/// Names that an expression binds with `let`.
pub const MAX_NAMES: usize = 100;

/// The size of a face, a constant or a parameter.
pub const MAX_FACE: i64 = 1_000_000;

/// The size of a total, or of any part of one. The product of two differences of such fits an `i64`.
pub const MAX_TOTAL: i64 = 1_500_000_000;

/// Digits in the weights of all dice of a roll, or in the probabilities of one table of effects.
pub const MAX_WEIGHT_DIGITS: usize = 2_000;

/// The number of extra rolls that `explode` may be given.
pub const MAX_EXPLOSIONS: usize = 100;

/// Dice in one roll of [`Dice`](crate::Dice).
pub const MAX_DICE: usize = 100;

/// Faces of one die, and different results of one roll, of [`Dice`](crate::Dice).
pub const MAX_OUTCOMES: usize = 10_000;

/// Dice that are rolled together, cards that are drawn, or rolls that are repeated.
pub const MAX_EXPRESSION_DICE: usize = 10_000;

/// Faces of one die in an [`Expression`](crate::Expression).
pub const MAX_EXPRESSION_FACES: usize = 100_000;

/// The totals that an expression, or a part of one, might have.
pub const MAX_TOTALS: usize = 1_000_000;

/// Those totals, times the decimal digits of their common denominator.
pub const MAX_DIGITS: usize = 50_000_000;

/// Estimated operations on machine words for one expression: a few seconds on one core.
pub const MAX_WORK: usize = 4_000_000_000;

/// Transitions of a [pool function](crate::PoolFunction) at one face.
pub const MAX_TRANSITIONS: usize = 8_000_000;

/// Pairs of partial results that are combined where the rolls of [`Dice`](crate::Dice) are listed.
pub const MAX_COMBINATIONS: usize = 2_000_000;

/// Sets of faces, where they have to be listed, as in `4d6k3r1`.
pub const MAX_HANDS: usize = 200_000;

/// Digits in the common denominator of the rolls of [`Dice`](crate::Dice).
pub(crate) const MAX_LISTED_DIGITS: usize = 5_000;
