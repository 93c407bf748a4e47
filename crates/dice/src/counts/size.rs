//! Bounds on a distribution, which can be found without working it out.

use std::f64::consts::LOG10_2;

use super::polynomial::Counts;
use crate::DiceError;
use crate::budget::{OVERHEAD, check, multisets, words};
use crate::exact::integer::{EstimatedLog2, IBig};
use crate::limits::{MAX_DIGITS, MAX_TOTAL, MAX_TOTALS};
use crate::operator::Operator;
use num_integer::gcd;

/// Every total lies on the grid `low`, `low + step`, …, `high`.
///
/// Sizes that have passed [`checked`](Self::checked) can be combined once without overflow.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Size {
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// Zero if there is one total.
    pub(crate) step: i64,
    /// There are at most so many totals.
    pub(crate) totals: f64,
    /// The binary logarithm of the number of all ways.
    pub(crate) bits: f64,
}

impl Size {
    pub(crate) fn of(counts: &Counts) -> Self {
        let totals = || counts.iter().map(|(total, _)| total);
        let low = totals().next().unwrap_or(0);
        Self {
            low,
            high: totals().next_back().unwrap_or(0),
            step: totals().fold(0, |step, total| gcd(step, total - low)),
            totals: counts.len() as f64,
            bits: bits(&counts.all_ways()),
        }
    }

    fn new(low: i64, high: i64, step: i64, totals: f64, bits: f64) -> Self {
        let mut size = Self {
            low,
            high,
            step,
            totals,
            bits,
        };
        size.totals = totals.min(size.grid() as f64);
        size
    }

    pub(crate) fn checked(self) -> Result<Self, DiceError> {
        check(
            "for any total",
            self.high.max(-self.low) as f64,
            MAX_TOTAL as usize,
        )?;
        check("possible totals", self.totals, MAX_TOTALS)?;
        check(
            "digits in all probabilities",
            self.totals * self.bits * LOG10_2,
            MAX_DIGITS,
        )?;
        Ok(self)
    }

    /// The number of points on the grid.
    pub(super) fn grid(self) -> u64 {
        self.index(self.high) as u64 + 1
    }

    /// The position of `total` on the grid.
    pub(super) fn index(self, total: i64) -> i64 {
        (total - self.low) / self.step.max(1)
    }

    /// Whether a list with a place for every point of the grid is within the limits.
    pub(super) fn fits_in_a_list(self) -> bool {
        Self {
            totals: self.grid() as f64,
            ..self
        }
        .checked()
        .is_ok()
    }

    pub(crate) fn negated(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
            ..self
        }
    }

    /// The sum of `kept` of `rolled` such dice.
    pub(crate) fn pool(self, rolled: usize, kept: usize) -> Self {
        let (low, high) = (self.low * kept as i64, self.high * kept as i64);
        Self::new(
            low,
            high,
            self.step,
            multisets(self.totals, kept),
            self.bits * rolled as f64,
        )
    }

    pub(crate) fn join(self, operator: Operator, other: Self) -> Self {
        let (a, b) = (self, other);
        let (step, totals) = match operator {
            Operator::Add => (gcd(a.step, b.step), a.totals * b.totals),
            Operator::Multiply => (
                gcd(gcd(a.low * b.step, b.low * a.step), a.step * b.step),
                a.totals * b.totals,
            ),
            Operator::DivideDown | Operator::DivideUp => {
                let (largest, totals) = (a.high.max(-a.low), a.totals * b.totals);
                let low = if a.low.min(b.low) < 0 { -largest } else { 0 };
                return Self::new(low, largest, 1, totals, a.bits + b.bits);
            }
            Operator::Max | Operator::Min | Operator::And | Operator::Or => {
                (gcd(gcd(a.step, b.step), a.low - b.low), a.totals + b.totals)
            }
            Operator::Compare(_) => return Self::new(0, 1, 1, 2.0, a.bits + b.bits),
        };
        let mut corners = [
            (a.low, b.low),
            (a.low, b.high),
            (a.high, b.low),
            (a.high, b.high),
        ]
        .map(|(a, b)| operator.apply(a, b));
        corners.sort_unstable();
        Self::new(corners[0], corners[3], step, totals, a.bits + b.bits)
    }

    /// The work of making the chances into fractions in lowest terms, and of printing them.
    pub(crate) fn fractions_work(self) -> f64 {
        let words = words(self.bits);
        self.totals * (10.0 * OVERHEAD + words * (400.0 + 6.0 * words))
    }
}

/// The binary logarithm of a number of ways.
pub(crate) fn bits(ways: &IBig) -> f64 {
    f64::from(ways.log2_est()).max(0.0)
}
