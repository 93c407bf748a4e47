//! 95% confidence intervals.

use std::fmt;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
///
/// ```
/// let interval = oddsmith_arena::Interval { low: 0.785, high: 0.859 };
/// assert_eq!(format!("{interval:.2}"), "0.79 to 0.86");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Student's interval for the mean of at least two values that cannot be negative.
    pub(crate) fn of_mean(mean: f64, variance: f64, count: u64) -> Self {
        let margin = student(count - 1) * (variance / count as f64).sqrt();
        Self {
            low: (mean - margin).max(0.0),
            high: mean + margin,
        }
    }

    /// Wilson's interval for a share, which stays honest at 0 and 1.
    pub(crate) fn of_share(hits: u64, count: u64) -> Self {
        let lower = |hits: u64| {
            if hits == 0 {
                return 0.0;
            }
            let (hits, count) = (hits as f64, count as f64);
            let margin = Z * (hits * (count - hits) / count + Z * Z / 4.0).sqrt();
            (hits + Z * Z / 2.0 - margin) / (count + Z * Z)
        };
        Self {
            low: lower(hits),
            high: 1.0 - lower(count - hits),
        }
    }
}

/// `low to high`. A precision applies to both ends.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.low.fmt(f)?;
        f.write_str(" to ")?;
        self.high.fmt(f)
    }
}

/// The 97.5th percentile of Student's t distribution, to three decimals.
pub(crate) fn student(freedom: u64) -> f64 {
    const FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    // The Cornish-Fisher series in 1/freedom, which converges too slowly for the first few.
    const SERIES: [f64; 5] = [Z, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    match freedom {
        1..=5 => FEW[freedom as usize - 1],
        _ => SERIES
            .iter()
            .rfold(0.0, |sum, term| term + sum / freedom as f64),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn student_matches_the_tables() {
        for (freedom, expected) in [(1, 12.706), (6, 2.447), (10, 2.228), (100, 1.984)] {
            assert!((student(freedom) - expected).abs() < 5e-4);
        }
    }

    #[test]
    fn wilson_matches_known_values() {
        for (hits, count, low, high) in [
            (81, 263, 0.2553, 0.3662),
            (0, 20, 0.0, 0.1611),
            (0, 0, 0.0, 1.0),
        ] {
            let found = Interval::of_share(hits, count);
            assert!((found.low - low).abs() < 1e-4 && (found.high - high).abs() < 1e-4);
        }
    }
}
