//! The syntax tree: an expression as it was written.

use std::ops::Range;

use crate::Distribution;
use crate::operator::{Condition, Operator, Relation};

#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub(crate) syntax: Syntax,
    /// Its bytes in the text.
    pub(crate) place: Range<usize>,
}

#[derive(Debug, Clone)]
pub(crate) enum Syntax {
    Constant(i64),
    /// In lower case.
    Name(String),
    /// The sum of a pool.
    Sum(Pool),
    /// Any one die of a pool.
    PickDie(Pool),
    /// How many dice of a pool stand in a relation to a number.
    Count(Pool, Relation, Box<Node>),
    Negated(Box<Node>),
    /// Two or more parts, folded from the left.
    Folded(Operator, Vec<Node>),
    /// Any one of two or more parts.
    Pick(Vec<Node>),
}

/// Some dice that are all alike.
#[derive(Debug, Clone)]
pub(crate) struct Pool {
    pub(crate) count: usize,
    pub(crate) die: Die,
    pub(crate) modifiers: Vec<Modifier>,
}

impl Pool {
    /// How many dice are left after the modifiers so far.
    pub(crate) fn kept(&self) -> usize {
        self.last_keep().map_or(self.count, Range::len)
    }

    pub(crate) fn last_keep(&self) -> Option<&Range<usize>> {
        self.modifiers
            .iter()
            .rev()
            .find_map(|modifier| match modifier {
                Modifier::Keep(ranks) => Some(ranks),
                Modifier::Again(_) => None,
            })
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Die {
    /// Every number from the first to the second.
    Numbered(i64, i64),
    Listed(Distribution<i64>),
    /// The total of an expression, exploding as if it were one die.
    Total(Box<Node>),
}

#[derive(Debug, Clone)]
pub(crate) enum Modifier {
    /// These positions among the dice that are left, sorted from the lowest face.
    Keep(Range<usize>),
    Again(Again),
}

/// A reason to roll a die again.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Again {
    While(Condition),
    Once(Condition),
    /// On the highest face, adding up, at most so many times.
    Explode(usize),
}
