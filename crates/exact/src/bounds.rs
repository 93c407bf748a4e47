//! Proved bounds: the answer where a fraction would be too long.

use std::fmt;

use crate::fraction::Fraction;
use crate::integer::{DivEuclid, IBig, Sign, UBig, UnsignedAbs, signed_quotient};
use crate::limits::MAX_BOUND_DIGITS;
use crate::{BigRational, Expectation};

/// Bounds are written with this many more decimals than were asked for, so that rounding them
/// outwards hardly widens them.
const SPARE_PLACES: usize = 2;

/// Two decimal numbers between which an answer is proved to lie, both ends included.
///
/// `V` is the type of the exact answer. An infinite [`Expectation`] is always known exactly, and is
/// then both ends.
///
/// ```
/// use oddsmith_exact::{Bounds, ratio};
///
/// let third = Bounds::around(&ratio(1, 3), &ratio(1, 3), 2);
/// assert_eq!(third.to_string(), "[0.3333, 0.3334]");
/// assert!(third.contains(&ratio(1, 3)));
/// assert_eq!(third.upper() - third.lower(), ratio(1, 10_000));
/// ```
#[doc(alias = "Interval", alias = "Enclosure")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bounds<V = BigRational> {
    ends: [V; 2],
    decimals: [String; 2],
}

impl Bounds {
    /// The bounds on anything from `lower` to `upper`, rounded outwards to `digits + 2` decimals.
    ///
    /// More digits than [`MAX_BOUND_DIGITS`] count as that many.
    pub fn around(lower: &BigRational, upper: &BigRational, digits: usize) -> Self {
        Self::between(&lower.into(), &upper.into(), digits)
    }

    /// [`around`](Self::around) for fractions that are not in lowest terms.
    pub fn between(lower: &Fraction, upper: &Fraction, digits: usize) -> Self {
        let places = digits.min(MAX_BOUND_DIGITS) + SPARE_PLACES;
        let unit = UBig::from(10u8).pow(places);
        let floor = |numerator: IBig, of: &Fraction| {
            (numerator * &unit).div_euclid(IBig::from(of.denominator().value.clone()))
        };
        let ends = [
            floor(lower.numerator().clone(), lower),
            -floor(-upper.numerator(), upper),
        ];
        let decimal = |end: &IBig| {
            let sign = if end.sign() == Sign::Negative {
                "-"
            } else {
                ""
            };
            let figures = format!("{:0>1$}", end.unsigned_abs().to_string(), places + 1);
            let (whole, fraction) = figures.split_at(figures.len() - places);
            format!("{sign}{whole}.{fraction}")
        };
        Self {
            decimals: ends.each_ref().map(decimal),
            ends: ends.map(|end| signed_quotient(&end, &unit)),
        }
    }
}

impl Bounds<Expectation> {
    /// The bounds on a mean, which is infinite if there are no `finite` ones.
    pub fn of_mean(finite: Option<Bounds>) -> Self {
        match finite {
            Some(Bounds { ends, decimals }) => Self {
                ends: ends.map(Expectation::Finite),
                decimals,
            },
            None => Self {
                ends: [Expectation::Infinite, Expectation::Infinite],
                decimals: ["inf", "inf"].map(String::from),
            },
        }
    }
}

impl<V> Bounds<V> {
    /// The answer is at least this.
    pub fn lower(&self) -> &V {
        &self.ends[0]
    }

    /// The answer is at most this.
    pub fn upper(&self) -> &V {
        &self.ends[1]
    }

    /// Whether `value` is within the bounds.
    pub fn contains<T>(&self, value: &T) -> bool
    where
        V: PartialOrd<T>,
    {
        self.lower() <= value && self.upper() >= value
    }

    /// The lower and the upper end, written out in full.
    pub fn decimals(&self) -> [String; 2] {
        self.decimals.clone()
    }
}

impl<V> fmt::Display for Bounds<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lower, upper] = &self.decimals;
        write!(f, "[{lower}, {upper}]")
    }
}

impl<V> fmt::Debug for Bounds<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ratio;

    #[test]
    fn rounding_is_outwards_on_both_sides_of_zero() {
        let bounds = Bounds::around(&ratio(-1, 300), &ratio(100, 3), 1);
        assert_eq!(bounds.decimals(), ["-0.004", "33.334"]);
        assert_eq!(*bounds.lower(), ratio(-1, 250));
        let exact = Bounds::around(&ratio(-5, 2), &ratio(-5, 2), 0);
        assert_eq!(exact.to_string(), "[-2.50, -2.50]");
    }
}
