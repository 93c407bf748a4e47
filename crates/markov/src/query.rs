//! A model together with the arithmetic in which its questions are answered.

use std::fmt;

use crate::answers::Method;
use crate::fixed::Precision;
use crate::start::StartRow;
use crate::{BigRational, Bounds, Expectation, Result};

/// Answers questions about a [`Chain`](crate::Chain) or a
/// [`DecisionProcess`](crate::DecisionProcess), either in exact fractions or with proved bounds.
///
/// The model's `exact` and `bounded` methods make one. `P` is the type of a probability and `E`
/// that of an expected value, so a function that is generic in both works with either arithmetic.
///
/// Bounds are at most `10^-digits` apart, and those on a value below 1 also agree to `digits`
/// significant digits. That holds down to 10⁻³⁰⁰, and in a model of up to 2,000 states down to
/// 10⁻⁵⁰⁰⁰. It does not hold for a total of rewards with both signs whose bounds include 0.
///
/// The models have shorthands for the common questions: `chain.reach(target)` is
/// `chain.exact().reach(target)`, and `chain.reach_bounds(target, 9)` is
/// `chain.bounded(9)?.reach(target)`.
///
/// ```
/// use oddsmith_markov::{Chain, Distribution, ratio};
///
/// // A gambler with 300 coins bets one at a time on a fair flip, and stops at 0 or 900.
/// let flip = Distribution::uniform([-1, 1])?;
/// let chain = Chain::explore([300], 2000, |&coins| match coins {
///     0 | 900 => Distribution::certain(coins),
///     _ => flip.map(|change| coins + change),
/// })?;
/// let rich = |&coins: &i32| coins == 900;
///
/// assert_eq!(chain.exact().reach(rich)?.start(), ratio(1, 3));
/// let bounds = chain.bounded(12)?.reach(rich)?.start();
/// assert!(bounds.contains(&ratio(1, 3)));
/// assert!(bounds.upper() - bounds.lower() <= ratio(1, 1_000_000_000_000));
/// # Ok::<(), oddsmith_markov::Error>(())
/// ```
pub struct Query<'a, M, P = BigRational, E = Expectation> {
    pub(crate) model: &'a M,
    pub(crate) chance: Method<P>,
    pub(crate) mean: Method<E>,
    pub(crate) start: Option<StartRow>,
}

/// A [`Query`] whose answers are proved [`Bounds`].
pub type BoundedQuery<'a, M> = Query<'a, M, Bounds, Bounds<Expectation>>;

impl<'a, M> Query<'a, M> {
    pub(crate) fn exact(model: &'a M) -> Self {
        Self {
            model,
            chance: Method::CHANCE,
            mean: Method::MEAN,
            start: None,
        }
    }
}

impl<'a, M> BoundedQuery<'a, M> {
    pub(crate) fn bounded(model: &'a M, digits: usize) -> Result<Self> {
        let precision = Precision::new(digits)?;
        Ok(Self {
            model,
            chance: Method::Bounded(precision, |bounds| bounds.expect("a probability is finite")),
            mean: Method::Bounded(precision, Bounds::of_mean),
            start: None,
        })
    }
}

impl<M, P, E> fmt::Debug for Query<'_, M, P, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.chance.precision().map(|precision| precision.digits);
        f.debug_struct("Query")
            .field("digits", &digits)
            .finish_non_exhaustive()
    }
}
