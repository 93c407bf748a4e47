//! The sizes past which dice are refused.

/// Characters in a dice expression.
pub const MAX_NOTATION: usize = 10_000;

/// Dice in one roll.
pub const MAX_DICE: usize = 100;

/// Faces of one die, and different results of one roll.
pub const MAX_OUTCOMES: usize = 10_000;

/// The size of a face or a constant.
pub const MAX_FACE: i64 = 1_000_000;

/// Brackets inside one another in a dice expression.
pub const MAX_NESTING: usize = 16;

/// Pairs of partial results that are combined in working out the odds of a roll.
pub(crate) const MAX_COMBINATIONS: usize = 2_000_000;

/// Digits in the weights of all dice of a roll, or in the chances of one table of effects.
pub const MAX_WEIGHT_DIGITS: usize = 2_000;
