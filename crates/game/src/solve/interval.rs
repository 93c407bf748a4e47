//! Intervals of floats, in which every operation rounds outwards.

use oddsmith_markov::ToPrimitive;

use super::rules::{Role, Step};
use super::{BigRational, Bounds};
use crate::Payoff;

/// The true value is from `lower` to `upper`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Interval {
    pub(super) lower: f64,
    pub(super) upper: f64,
}

impl Interval {
    #[inline]
    pub(super) fn new(lower: f64, upper: f64) -> Self {
        Self { lower, upper }
    }

    #[inline]
    fn whole(number: i64) -> Self {
        let near = number as f64;
        match number.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS {
            true => Self::new(near, near),
            false => Self::new(near.next_down(), near.next_up()),
        }
    }

    #[inline]
    pub(super) fn of_payoff(payoff: Payoff) -> Self {
        let (numerator, denominator) = (payoff.numerator(), payoff.denominator());
        let (whole, below) = (Self::whole(numerator), f64::from(denominator));
        let (lower, upper) = (whole.lower / below, whole.upper / below);
        match denominator.is_power_of_two() {
            true => Self::new(lower, upper),
            false => Self::new(lower.next_down(), upper.next_up()),
        }
    }

    /// The narrowest interval around two fractions.
    pub(super) fn around([lower, upper]: &[BigRational; 2]) -> Self {
        let below = |end: &BigRational| {
            let near = end.to_f64().unwrap_or_default().clamp(f64::MIN, f64::MAX);
            match BigRational::from_float(near).is_some_and(|near| near <= *end) {
                true => near,
                false => near.next_down(),
            }
        };
        Self::new(below(lower), -below(&-upper))
    }

    /// Both ends as fractions, if they are finite.
    pub(super) fn ends(self) -> Option<[BigRational; 2]> {
        let [lower, upper] = [self.lower, self.upper].map(BigRational::from_float);
        Some([lower?, upper?])
    }

    pub(super) fn bounds(self, digits: usize) -> Option<Bounds> {
        let [lower, upper] = self.ends()?;
        Some(Bounds::around(&lower, &upper, digits))
    }

    pub(super) fn width(self) -> f64 {
        self.upper - self.lower
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.lower <= other.upper && other.lower <= self.upper
    }

    /// The value of a state whose stored form has this value.
    #[inline]
    pub(super) fn swapped(self, swap: Option<i64>) -> Self {
        match swap {
            Some(total) => Self::new(-self.upper, -self.lower).plus(total),
            None => self,
        }
    }

    #[inline]
    fn plus(self, number: i64) -> Self {
        if number == 0 {
            return self;
        }
        let number = Self::whole(number);
        Self::new(
            sum_below(self.lower, number.lower),
            -sum_below(-self.upper, -number.upper),
        )
    }
}

/// `a + b`, rounded down. Subtracting the larger term from a rounded sum is exact, so one of the
/// two tests fails whenever the sum was rounded.
#[inline]
fn sum_below(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let is_exact = (sum - a == b) & (sum - b == a);
    sum - sum.abs() * if is_exact { 0.0 } else { f64::EPSILON }
}

/// One instruction, where `f64::max` spends several on NaN.
#[inline]
pub(super) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Combines the values of a state's moves. It needs at least one.
pub(super) struct Tally {
    role: Role,
    /// The best so far, or the weighted sum.
    value: Interval,
    /// The weighted sum of the absolute values, on which the rounding error depends.
    magnitude: Interval,
    weight: u64,
    terms: u64,
}

impl Tally {
    #[inline]
    pub(super) fn new(role: Role) -> Self {
        let empty = match role {
            Role::Max => f64::NEG_INFINITY,
            Role::Min => f64::INFINITY,
            Role::Mean => 0.0,
        };
        Self {
            role,
            value: Interval::new(empty, empty),
            magnitude: Interval::default(),
            weight: 0,
            terms: 0,
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, next: Interval, step: Step) {
        let (next, value) = (next.swapped(step.swap).plus(step.reward), self.value);
        self.value = match self.role {
            Role::Max => Interval::new(
                larger(value.lower, next.lower),
                larger(value.upper, next.upper),
            ),
            Role::Min => Interval::new(
                smaller(value.lower, next.lower),
                smaller(value.upper, next.upper),
            ),
            Role::Mean => {
                let weight = f64::from(step.weight);
                let (lower, upper) = (weight * next.lower, weight * next.upper);
                self.magnitude.lower += lower.abs();
                self.magnitude.upper += upper.abs();
                self.weight += u64::from(step.weight);
                self.terms += 1;
                Interval::new(value.lower + lower, value.upper + upper)
            }
        };
    }

    /// A mean of `n` terms goes through at most `n + 3` roundings, each of relative size at most
    /// `EPSILON / 2`. Allowing twice that covers the higher-order terms and the allowance's own
    /// rounding, and `MIN_POSITIVE` covers underflow.
    #[inline]
    pub(super) fn finish(self) -> Interval {
        if self.role != Role::Mean {
            return self.value;
        }
        let weight = self.weight as f64;
        let relative = (self.terms + 3) as f64 * f64::EPSILON;
        let error =
            |magnitude: f64| magnitude / weight * relative + smaller(magnitude, f64::MIN_POSITIVE);
        Interval::new(
            self.value.lower / weight - error(self.magnitude.lower),
            self.value.upper / weight + error(self.magnitude.upper),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::solve::ratio;

    fn numbers() -> impl Strategy<Value = i64> {
        prop_oneof![Just(0), -9..9i64, any::<i64>()]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(25),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Decimal bounds are far wider than an interval, so only this test sees its last bits.
        #[test]
        fn a_mean_encloses_the_exact_mean(
            moves in vec((numbers(), 1..99u32, 1..=u32::MAX, numbers(), any::<bool>(), numbers()), 1..6),
        ) {
            let (mut tally, mut sum, mut weights) = (Tally::new(Role::Mean), ratio(0, 1), ratio(0, 1));
            for (above, below, weight, reward, is_swapped, total) in moves {
                let step = Step { weight, reward, swap: is_swapped.then_some(total) };
                let next = Interval::of_payoff(Payoff::ratio(above, below));
                let exact = if is_swapped { ratio(total, 1) - ratio(above, below.into()) } else { ratio(above, below.into()) };
                let exact = exact + ratio(reward, 1);
                let [lower, upper] = next.swapped(step.swap).plus(reward).ends().unwrap();
                prop_assert!(lower <= exact && exact <= upper);
                tally.add(next, step);
                sum += exact * ratio(weight.into(), 1);
                weights += ratio(weight.into(), 1);
            }
            let mean = sum / weights;
            for interval in [tally.finish(), Interval::around(&[mean.clone(), mean.clone()])] {
                let [lower, upper] = interval.ends().unwrap();
                prop_assert!(lower <= mean && mean <= upper);
            }
        }
    }
}
