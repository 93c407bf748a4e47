//! A parsed dice expression, and the distribution of its result.

use super::{DiceError, Roll};
use crate::limits::MAX_OUTCOMES;
use crate::markov::Distribution;

/// Pairs of outcomes that may be combined in working out one expression.
const MAX_PAIRS: usize = 5_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Expression {
    Constant(i64),
    Pool(Pool),
    Sum(Vec<Expression>),
}

/// Some dice that are all alike.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Pool {
    pub(super) count: usize,
    pub(super) faces: Distribution<i64>,
}

impl Expression {
    pub(super) fn rolls(&self) -> Result<Distribution<Roll>, DiceError> {
        Ok(self.totals(&mut 0)?.map(|&total| Roll::new([total])))
    }

    fn totals(&self, pairs: &mut usize) -> Result<Distribution<i64>, DiceError> {
        let mut sum = Distribution::certain(0);
        let terms = match self {
            Self::Constant(value) => vec![Distribution::certain(*value)],
            Self::Pool(pool) => vec![pool.faces.clone(); pool.count],
            Self::Sum(terms) => terms
                .iter()
                .map(|term| term.totals(pairs))
                .collect::<Result<_, _>>()?,
        };
        for term in terms {
            *pairs += sum.outcomes().len() * term.outcomes().len();
            DiceError::check("combinations of faces", *pairs, MAX_PAIRS)?;
            sum = sum.and_then(|first| term.map(|second| first + second));
            DiceError::check("different results", sum.outcomes().len(), MAX_OUTCOMES)?;
        }
        Ok(sum)
    }
}
