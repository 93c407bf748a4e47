//! A value that is known only to lie in a range, because some dice exploded further than was followed.
//!
//! After ten sixes, `d6!` is at least 61. That is enough to decide `d6! > 60`, so its answer is exact.

use crate::DiceError;
use crate::budget::check;
use crate::limits::MAX_TOTAL;
use crate::operator::{Condition, Operator, Relation};

/// Stands for infinity. It is beyond every total, and the product of two fits an `i128`.
const ENDLESS: i64 = 1 << 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Interval {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Interval {
    pub(super) const ANY: Self = Self {
        low: -ENDLESS,
        high: ENDLESS,
    };

    pub(super) fn point(value: i64) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    /// A value that has been computed, unless it is too large to compute with.
    pub(super) fn total(value: i64) -> Result<Self, DiceError> {
        check("for any total", value.abs() as f64, MAX_TOTAL as usize)?;
        Ok(Self::point(value))
    }

    pub(super) fn at_least(low: i64) -> Self {
        Self { low, high: ENDLESS }
    }

    /// Bounds beyond the largest total are widened, which keeps them true.
    fn around(low: i128, high: i128) -> Self {
        let far = i128::from(MAX_TOTAL) + 1;
        Self {
            low: if low < -far {
                -ENDLESS
            } else {
                low.min(far) as i64
            },
            high: if high > far {
                ENDLESS
            } else {
                high.max(-far) as i64
            },
        }
    }

    pub(crate) fn value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn has_low(self) -> bool {
        self.low > -ENDLESS
    }

    pub(crate) fn has_high(self) -> bool {
        self.high < ENDLESS
    }

    /// Whether it is one of several values, but of finitely many.
    pub(super) fn is_undecided(self) -> bool {
        self.low < self.high && self.has_low() && self.has_high()
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub(super) fn negated(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }

    pub(super) fn abs(self) -> Self {
        Self {
            low: self.low.max(-self.high).max(0),
            high: self.high.max(-self.low),
        }
    }

    /// Whether the condition holds for all of the values or for none; `None` if that differs.
    pub(super) fn meets(self, Condition(relation, face): Condition) -> Option<bool> {
        self.compare(relation, Self::point(face))
            .value()
            .map(|truth| truth == 1)
    }

    fn compare(self, relation: Relation, other: Self) -> Self {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let (can_be_less, can_be_greater) = (self.low < other.high, self.high > other.low);
        let can_be_equal = self.low <= other.high && other.low <= self.high;
        let orders = [
            (can_be_less, Less),
            (can_be_equal, Equal),
            (can_be_greater, Greater),
        ];
        let can_be = |truth| {
            orders
                .iter()
                .any(|&(possible, order)| possible && relation.allows(order) == truth)
        };
        Self {
            low: (!can_be(false)).into(),
            high: can_be(true).into(),
        }
    }

    /// An interval with every result of the operator.
    pub(super) fn join(self, operator: Operator, other: Self) -> Result<Self, DiceError> {
        if operator.divides() && other.value() == Some(0) {
            return Err(DiceError::DivisionByZero);
        }
        if let (Some(a), Some(b)) = (self.value(), other.value()) {
            return Self::total(operator.apply(a, b));
        }
        let corner = |a: i64, b: i64| match operator {
            Operator::Multiply => i128::from(a) * i128::from(b),
            // Infinity stays infinite, whatever it is divided by.
            _ if operator.divides() && a.abs() == ENDLESS => (a * b.signum()).into(),
            _ => operator.apply(a, b).into(),
        };
        let (a, b) = (self, other);
        Ok(match operator {
            Operator::Compare(relation) => a.compare(relation, b),
            _ if operator.divides() && (b.low..=b.high).contains(&0) => Self::ANY,
            _ => {
                let mut corners = [
                    corner(a.low, b.low),
                    corner(a.low, b.high),
                    corner(a.high, b.low),
                    corner(a.high, b.high),
                ];
                corners.sort_unstable();
                Self::around(corners[0], corners[3])
            }
        })
    }
}
