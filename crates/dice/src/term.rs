//! An expression that is ready to be counted: its parameters are numbers, and its dice have their
//! final faces.

use std::ops::Range;

use crate::Distribution;
use crate::operator::{Condition, Operator};

#[derive(Debug, Clone)]
pub(crate) struct Term {
    pub(crate) form: Form,
    /// Its bytes in the text.
    pub(crate) place: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) enum Form {
    Constant(i64),
    /// The sum of the scores of the kept dice.
    Sum(Pool),
    /// Any one die of a pool.
    PickDie(Pool),
    Negated(Box<Term>),
    /// Two or more parts, folded from the left.
    Folded(Operator, Vec<Term>),
    /// Any one of two or more parts.
    Pick(Vec<Term>),
}

/// Some dice that are all alike.
#[derive(Debug, Clone)]
pub(crate) struct Pool {
    pub(crate) count: usize,
    pub(crate) die: Distribution<i64>,
    /// Whether the faces are in an order that the user wrote.
    pub(crate) is_listed: bool,
    /// The positions that are kept, with the dice sorted from the lowest face.
    pub(crate) ranks: Range<usize>,
    pub(crate) score: Score,
}

/// What a kept die adds to the total.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Score {
    Face,
    OneIf(Condition),
}

impl Score {
    pub(crate) fn of(self, face: i64) -> i64 {
        match self {
            Self::Face => face,
            Self::OneIf(condition) => condition.holds(face).into(),
        }
    }

    pub(crate) fn total(self, faces: &[i64]) -> i64 {
        faces.iter().map(|&face| self.of(face)).sum()
    }
}

impl Term {
    /// The pools from left to right.
    pub(crate) fn pools(&self) -> Vec<&Pool> {
        match &self.form {
            Form::Constant(_) => Vec::new(),
            Form::Sum(pool) | Form::PickDie(pool) => vec![pool],
            Form::Negated(inner) => inner.pools(),
            Form::Folded(_, parts) | Form::Pick(parts) => {
                parts.iter().flat_map(Self::pools).collect()
            }
        }
    }
}
