//! The difference between two players, and whether luck could explain it.
//!
//! The two sets of games count as independent, even with one seed. The players' first different move
//! puts the next tile elsewhere, and from there the games have nothing in common.

use oddsmith_engine::Tile;

use crate::{Interval, Summary};

/// One player's figure minus another's, with its 95% confidence interval.
#[doc(alias = "Verdict", alias = "t-test")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The difference in the games that were played.
    pub estimate: f64,
    /// Where the true difference lies.
    pub interval: Interval,
}

impl Difference {
    /// Whether the interval excludes 0: a two-sided test at the 5% level. Between equal players it
    /// is true one time in twenty.
    pub fn is_significant(&self) -> bool {
        self.interval.low > 0.0 || self.interval.high < 0.0
    }

    fn new(estimate: f64, below: f64, above: f64) -> Self {
        let (low, high) = (estimate - below, estimate + above);
        let interval = Interval { low, high };
        Self { estimate, interval }
    }

    /// Welch's interval, from each sample's mean, variance and size. Without any variance there is none.
    fn of_means(samples: [(f64, f64, u64); 2]) -> Option<Self> {
        let errors = samples.map(|(_, variance, count)| variance / count as f64);
        let spread = errors[0] + errors[1];
        let part = |side: usize| errors[side].powi(2) / (samples[side].2 - 1) as f64;
        // Welch-Satterthwaite degrees of freedom, rounded down, which errs on the wide side.
        let freedom = (spread.powi(2) / (part(0) + part(1)) + 1e-9) as u64;
        let estimate = samples[0].0 - samples[1].0;
        let interval = Interval::around(estimate, spread.sqrt(), freedom);
        (spread > 0.0).then_some(Self { estimate, interval })
    }

    /// Newcombe's interval, from each share and its Wilson interval.
    fn of_shares([(own, ours), (other, theirs)]: [(f64, Interval); 2]) -> Self {
        let below = (own - ours.low).hypot(theirs.high - other);
        let above = (ours.high - own).hypot(other - theirs.low);
        Self::new(own - other, below, above)
    }
}

impl Summary {
    /// This mean score minus that of `other`, with Welch's interval.
    ///
    /// It is `None` if either has fewer than two games, if the scores of neither vary, or if any game
    /// was [stopped](Self::stopped_games), because its score is not that of a complete game.
    pub fn score_difference(&self, other: &Self) -> Option<Difference> {
        let sample = |of: &Self| Some((of.mean_score(), of.score_variance()?, of.games()));
        let are_complete = self.stopped_games() + other.stopped_games() == 0;
        Difference::of_means([sample(self)?, sample(other)?]).filter(|_| are_complete)
    }

    /// This share of games that [reached](Self::reached) `tile` minus that of `other`, with Newcombe's
    /// interval.
    pub fn reached_difference(&self, other: &Self, tile: Tile) -> Difference {
        Difference::of_shares([self, other].map(|of| (of.reached(tile), of.reached_interval(tile))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_ends(found: Difference, low: f64, high: f64) {
        let gaps = [found.interval.low - low, found.interval.high - high];
        assert!(gaps.iter().all(|gap| gap.abs() < 1e-3), "{found:?}");
    }

    #[test]
    fn welch_matches_worked_cases() {
        // Standard errors of 1 and 1 on 6 values each: 10 degrees of freedom, where t is 2.228.
        assert_ends(
            Difference::of_means([(5.0, 6.0, 6), (1.0, 6.0, 6)]).unwrap(),
            0.849,
            7.151,
        );
        // All the error is on the side with 3 values: 2 degrees of freedom, where t is 4.303.
        assert_ends(
            Difference::of_means([(5.0, 3.0, 3), (1.0, 0.0, 99)]).unwrap(),
            -0.303,
            8.303,
        );
        assert_eq!(Difference::of_means([(5.0, 0.0, 3), (9.0, 0.0, 3)]), None);
    }

    #[test]
    fn newcombe_matches_worked_cases() {
        let share = |hits: u32, count: u32| {
            let share = f64::from(hits) / f64::from(count);
            (share, Interval::of_share(share, count.into()))
        };
        assert_ends(
            Difference::of_shares([share(56, 70), share(48, 80)]),
            0.0524,
            0.3339,
        );
        assert_ends(
            Difference::of_shares([share(0, 10), share(0, 20)]),
            -0.1611,
            0.2775,
        );
    }
}
