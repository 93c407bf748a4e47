//! A mean or variance that may be infinite.

use std::cmp::Ordering;
use std::fmt;

use num_traits::ToPrimitive;

use crate::fraction::Fraction;
use crate::{BigRational, Decimal};

/// An exact mean or variance, which is infinite where the target may be missed.
///
/// Every finite value is less than the infinite one. It prints in lowest terms, or as `inf`; given a
/// precision, it prints as a rounded decimal.
///
/// ```
/// use oddsmith_exact::{Expectation, ratio};
///
/// let (mean, never) = (Expectation::from(ratio(11, 3)), Expectation::Infinite);
/// assert_eq!(format!("{mean} {mean:.2} {never:.2}"), "11/3 3.67 inf");
/// assert!(mean < ratio(4, 1) && never > ratio(4, 1));
/// ```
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

impl PartialOrd<BigRational> for Expectation {
    fn partial_cmp(&self, other: &BigRational) -> Option<Ordering> {
        Some(self.cmp(&other.clone().into()))
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(value) if f.precision().is_none() => value.fmt(f),
            Self::Finite(value) => Decimal(value).fmt(f),
            Self::Infinite => f64::INFINITY.fmt(f),
        }
    }
}
