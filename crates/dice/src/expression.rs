//! A parsed dice expression, and what it makes of the faces that come up.

use super::Roll;
use crate::markov::Distribution;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Expression {
    Constant(i64),
    Pool(Pool),
    Negated(Box<Expression>),
    /// The results of several expressions, folded from the left.
    Joined(Join, Vec<Expression>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Join {
    Sum,
    /// The player may use any one result.
    Pick,
}

/// Some dice that are all alike.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Pool {
    pub(super) count: usize,
    pub(super) faces: Distribution<i64>,
    pub(super) keep: Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// Every die, joined.
    All(Join),
    /// The sum of so many of the highest.
    Highest(usize),
    Lowest(usize),
}

impl Join {
    pub(super) fn apply(self, a: &Roll, b: &Roll) -> Roll {
        let (a, b) = (a.steps(), b.steps());
        match self {
            Self::Sum => Roll::new(a.iter().flat_map(|x| b.iter().map(move |y| x + y))),
            Self::Pick => Roll::new(a.iter().chain(b).copied()),
        }
    }
}

impl Keep {
    /// Those of the ascending `faces` that count.
    pub(super) fn kept(self, faces: &[i64]) -> &[i64] {
        match self {
            Self::All(_) => faces,
            Self::Highest(count) => &faces[faces.len().saturating_sub(count)..],
            Self::Lowest(count) => &faces[..count.min(faces.len())],
        }
    }

    pub(super) fn roll(self, faces: &[i64]) -> Roll {
        match self {
            Self::All(Join::Pick) => Roll::new(faces.iter().copied()),
            _ => Roll::new([self.kept(faces).iter().sum()]),
        }
    }
}

impl Expression {
    /// The pools from left to right.
    pub(super) fn pools(&self) -> Vec<&Pool> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Pool(pool) => vec![pool],
            Self::Negated(inner) => inner.pools(),
            Self::Joined(_, parts) => parts.iter().flat_map(Self::pools).collect(),
        }
    }

    /// The result when the dice show the first of `faces`, which are then taken off.
    pub(super) fn evaluate(&self, faces: &mut &[i64]) -> Roll {
        match self {
            Self::Constant(value) => Roll::new([*value]),
            Self::Pool(pool) => {
                let (own, rest) = faces.split_at(pool.count);
                let mut own = own.to_vec();
                own.sort_unstable();
                *faces = rest;
                pool.keep.roll(&own)
            }
            Self::Negated(inner) => inner.evaluate(faces).negated(),
            Self::Joined(join, parts) => {
                let first = parts[0].evaluate(faces);
                parts[1..]
                    .iter()
                    .fold(first, |all, part| join.apply(&all, &part.evaluate(faces)))
            }
        }
    }
}
