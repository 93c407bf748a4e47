//! The operations of the language, which the parser, the checker and the evaluator all name.

use std::cmp::Ordering;
use std::ops::Range;

use num_integer::{div_ceil, div_floor};

/// What makes one number out of two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Multiply,
    DivideDown,
    DivideUp,
    Max,
    Min,
    /// Both operands are 0 or 1 once they have been checked.
    And,
    Or,
    /// 1 if the relation holds, else 0.
    Compare(Relation),
}

impl Operator {
    /// The caller rules out a division by zero.
    pub(crate) fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Multiply => a * b,
            Self::DivideDown => div_floor(a, b),
            Self::DivideUp => div_ceil(a, b),
            Self::Max | Self::Or => a.max(b),
            Self::Min | Self::And => a.min(b),
            Self::Compare(relation) => relation.allows(a.cmp(&b)).into(),
        }
    }

    pub(crate) fn divides(self) -> bool {
        matches!(self, Self::DivideDown | Self::DivideUp)
    }

    /// The value of the left operand that makes the right one irrelevant. The right one is then not
    /// evaluated, so that `x != 0 and floor(6/x) > 1` is no division by zero.
    pub(crate) fn short_circuit(self) -> Option<i64> {
        match self {
            Self::And => Some(0),
            Self::Or => Some(1),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub(crate) fn allows(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }

    /// The relation that holds between the negated numbers.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            same => same,
        }
    }

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}

/// A test of one face, such as `>=8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Condition(pub(crate) Relation, pub(crate) i64);

impl Condition {
    pub(crate) fn holds(self, face: i64) -> bool {
        self.0.allows(face.cmp(&self.1))
    }
}

/// A built-in function of one pool, or of two for `Beats`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Sum,
    /// The number that each die is compared with is a further operand.
    Count(Relation),
    Matches,
    Straight,
    Distinct,
    Beats,
}

/// Which dice of a pool remain. The number of dice is a further operand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selection {
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
}

impl Selection {
    pub(crate) fn drops(self) -> bool {
        matches!(self, Self::DropHighest | Self::DropLowest)
    }

    /// The positions that remain of `size` dice, sorted from the highest.
    pub(crate) fn ranks(self, number: usize, size: usize) -> Range<usize> {
        let number = number.min(size);
        match self {
            Self::KeepHighest => 0..number,
            Self::KeepLowest => size - number..size,
            Self::DropHighest => number..size,
            Self::DropLowest => 0..size - number,
        }
    }
}

/// A rule by which some dice are rolled again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Again {
    pub(crate) kind: AgainKind,
    /// A die is rolled again if any of these holds. With none, it is on its highest face.
    pub(crate) triggers: Vec<Condition>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AgainKind {
    /// `r`
    Reroll,
    /// `ro`
    RerollOnce,
    /// `!`: the extra roll is a new die of the pool.
    Explode,
    /// `!!` and `explode`: the extra roll adds to the same die, at most so many times.
    Compound(Option<usize>),
}
