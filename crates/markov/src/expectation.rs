use std::cmp::Ordering;
use std::fmt;

use num_traits::ToPrimitive;

use crate::BigRational;
use crate::fraction::Fraction;

/// An exact mean or variance, which is infinite where the target may be missed.
///
/// It prints in lowest terms, or as `inf`, and every finite value is less than the infinite one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expectation {
    /// The target is reached for certain.
    Finite(BigRational),
    /// The target may never be reached.
    Infinite,
}

impl Expectation {
    /// The value, unless it is infinite.
    pub fn finite(&self) -> Option<&BigRational> {
        match self {
            Self::Finite(value) => Some(value),
            Self::Infinite => None,
        }
    }

    /// The nearest float, for display and plots.
    pub fn to_f64(&self) -> f64 {
        let float = self.finite().and_then(ToPrimitive::to_f64);
        float.unwrap_or(f64::INFINITY)
    }
}

impl Ord for Expectation {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.finite(), other.finite()) {
            // `BigRational`'s own comparison recurses, and overflows the stack on long, close values.
            (Some(a), Some(b)) => Fraction::from(a).compare(&b.into()),
            (a, b) => a.is_none().cmp(&b.is_none()),
        }
    }
}

impl PartialOrd for Expectation {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<BigRational> for Expectation {
    fn from(value: BigRational) -> Self {
        Self::Finite(value)
    }
}

impl PartialEq<BigRational> for Expectation {
    fn eq(&self, other: &BigRational) -> bool {
        self.finite() == Some(other)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(value) => value.fmt(f),
            Self::Infinite => f.pad("inf"),
        }
    }
}
