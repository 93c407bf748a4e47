//! The arithmetic and the comparisons of the notation.

use std::cmp::Ordering;

/// What makes one number out of two.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Multiply,
    Max,
    Min,
    /// 1 if the relation holds, else 0.
    Compare(Relation),
}

impl Operator {
    pub(crate) fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Multiply => a * b,
            Self::Max => a.max(b),
            Self::Min => a.min(b),
            Self::Compare(relation) => relation.allows(a.cmp(&b)).into(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
}

/// A test of one face, such as `>=8`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Condition(pub(crate) Relation, pub(crate) i64);

impl Condition {
    pub(crate) fn holds(self, face: i64) -> bool {
        self.0.allows(face.cmp(&self.1))
    }
}
