//! 95% confidence intervals.

use std::fmt;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
///
/// ```
/// let interval = oddsmith_base::Interval { low: 0.785, high: 0.859 };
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
    /// Student's interval for the `mean` of `count` independent values with this sample `variance`.
    /// Values that are all equal say nothing about the spread, and give no interval.
    pub fn of_mean(mean: f64, variance: f64, count: u64) -> Option<Self> {
        let error = (variance / count as f64).sqrt();
        (count > 1 && variance > 0.0).then(|| Self::around(mean, error, count - 1))
    }

    /// Student's interval for an `estimate` with this standard `error` and these degrees of `freedom`,
    /// of which there is taken to be at least one.
    pub fn around(estimate: f64, error: f64, freedom: u64) -> Self {
        let margin = student(freedom.max(1)) * error;
        let (low, high) = (estimate - margin, estimate + margin);
        Self { low, high }
    }

    /// This interval for a quantity that cannot be negative.
    #[must_use]
    pub fn not_negative(self) -> Self {
        let low = self.low.max(0.0);
        Self { low, ..self }
    }

    /// Wilson's interval for a `share` of `count` independent trials, which is valid at 0 and 1 too.
    pub fn of_share(share: f64, count: f64) -> Self {
        let lower = |share: f64| {
            let hits = share * count;
            if hits == 0.0 {
                return 0.0;
            }
            let margin = Z * (hits * (1.0 - share) + Z * Z / 4.0).sqrt();
            ((hits + Z * Z / 2.0 - margin) / (count + Z * Z)).max(0.0)
        };
        Self {
            low: lower(share),
            high: 1.0 - lower(1.0 - share),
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
fn student(freedom: u64) -> f64 {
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
            (81, 263_u32, 0.2553, 0.3662),
            (0, 20, 0.0, 0.1611),
            (0, 0, 0.0, 1.0),
        ] {
            let found = Interval::of_share(f64::from(hits) / f64::from(count.max(1)), count.into());
            assert!((found.low - low).abs() < 1e-4 && (found.high - high).abs() < 1e-4);
        }
    }
}
