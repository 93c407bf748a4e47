//! Finitely many outcomes with exact probabilities, held as whole weights over one total.

use std::fmt;
use std::hash::Hash;

use num_traits::{Signed, Zero};

use crate::fraction::{Denominator, Fraction};
use crate::integer::{
    BitTest, IBig, UBig, content, lcm, magnitude, public, quotient, signed, signed_quotient,
};
use crate::limits::{MAX_SUMS, check_numbers, check_work};
use crate::lowest_terms::{all_lowest_terms, lowest_terms};
use crate::weights::Weights;
use crate::{BigInt, BigRational, Error, Result};

/// The operations on machine words that hashing and allocation cost for each pair in a sum.
const WORK_PER_PAIR: u64 = 240;

/// Finitely many outcomes with exact probabilities that sum to 1.
///
/// Equal outcomes are merged and impossible ones dropped; the rest keep the order in which they
/// first appeared. That order does not count in a comparison.
///
/// ```
/// use oddsmith_exact::{Distribution, ratio};
///
/// let die = Distribution::uniform(1..=6)?;
/// let sum = die.and_then(|first| die.map(|second| first + second));
/// assert_eq!(sum.chance_of(&7), ratio(1, 6));
/// assert_eq!(sum.chance(|&total| total >= 10), ratio(1, 6));
/// # Ok::<(), oddsmith_exact::Error>(())
/// ```
#[derive(Clone)]
pub struct Distribution<T> {
    weights: Weights<T>,
    total: UBig,
}

impl<T: Eq + Hash> Distribution<T> {
    /// Outcomes with their probabilities.
    ///
    /// # Errors
    ///
    /// If a probability is negative, or their sum is not exactly 1.
    pub fn new(chances: impl IntoIterator<Item = (T, BigRational)>) -> Result<Self> {
        let (weights, denominator) = over_one_denominator(chances)?;
        let sum: UBig = weights.iter().map(|(_, weight)| weight).sum();
        if sum != denominator {
            return Err(Error::BadSum(Box::new(quotient(&sum, &denominator))));
        }
        Ok(Self::merge(weights))
    }

    /// Outcomes with probabilities in proportion to whole weights.
    ///
    /// # Errors
    ///
    /// If a weight is negative, or none is above zero.
    pub fn weighted<W: Into<BigInt>>(weights: impl IntoIterator<Item = (T, W)>) -> Result<Self> {
        let checked = |(outcome, weight): (T, W)| match weight.into() {
            weight if weight.is_negative() => Err(Error::NegativeChance(Box::new(weight.into()))),
            weight => Ok((outcome, magnitude(&weight))),
        };
        let weights: Vec<_> = weights.into_iter().map(checked).collect::<Result<_>>()?;
        Self::merge(weights).unless_empty()
    }

    /// Outcomes with probabilities in proportion to fractional weights.
    ///
    /// # Errors
    ///
    /// If a weight is negative, or none is above zero.
    pub fn proportional(weights: impl IntoIterator<Item = (T, BigRational)>) -> Result<Self> {
        Self::merge(over_one_denominator(weights)?.0).unless_empty()
    }

    /// Equally likely outcomes; one that is listed twice is twice as likely.
    ///
    /// # Errors
    ///
    /// If there are none.
    pub fn uniform(outcomes: impl IntoIterator<Item = T>) -> Result<Self> {
        Self::merge(outcomes.into_iter().map(|outcome| (outcome, UBig::ONE))).unless_empty()
    }

    /// One outcome with probability 1.
    pub fn certain(outcome: T) -> Self {
        Self::merge([(outcome, UBig::ONE)])
    }

    /// The probability of one outcome.
    pub fn chance_of(&self, outcome: &T) -> BigRational {
        let weight = self.weights.get(outcome);
        quotient(weight.unwrap_or(&UBig::ZERO), &self.total)
    }

    /// Whether an outcome has a probability above zero.
    pub fn is_possible(&self, outcome: &T) -> bool {
        self.weights.get(outcome).is_some()
    }

    /// [`weighted`](Self::weighted) for the integers that solvers compute with.
    ///
    /// # Errors
    ///
    /// If no weight is above zero.
    pub fn from_weights(weights: impl IntoIterator<Item = (T, UBig)>) -> Result<Self> {
        Self::merge(weights).unless_empty()
    }

    fn merge(entries: impl IntoIterator<Item = (T, UBig)>) -> Self {
        let entries = entries.into_iter();
        let mut weights = Weights::with_capacity(entries.size_hint().0.min(1024));
        let mut total = UBig::ZERO;
        for (outcome, weight) in entries.filter(|(_, weight)| !weight.is_zero()) {
            total += &weight;
            weights.add(outcome, weight);
        }
        let common = content(&total, weights.values());
        if common > UBig::ONE {
            weights.values_mut().for_each(|weight| *weight /= &common);
            total /= common;
        }
        Self { weights, total }
    }

    fn unless_empty(self) -> Result<Self> {
        if self.total.is_zero() {
            return Err(Error::NoOutcomes);
        }
        Ok(self)
    }
}

impl<T: Clone + Eq + Hash> Distribution<T> {
    /// The conditional distribution, given that `event` holds; `None` if it never does.
    ///
    /// ```
    /// use oddsmith_exact::{Distribution, ratio};
    ///
    /// let die = Distribution::uniform(1..=6)?;
    /// let with_a_six = die.pair(&die).given(|&(a, b)| a == 6 || b == 6).unwrap();
    /// assert_eq!(with_a_six.chance_of(&(6, 6)), ratio(1, 11));
    /// # Ok::<(), oddsmith_exact::Error>(())
    /// ```
    #[doc(alias = "condition", alias = "filter")]
    pub fn given(&self, mut event: impl FnMut(&T) -> bool) -> Option<Self> {
        let chosen = self.weights.iter().filter(|(outcome, _)| event(outcome));
        let chosen = chosen.map(|(outcome, weight)| (outcome.clone(), weight.clone()));
        Self::merge(chosen).unless_empty().ok()
    }

    /// The joint distribution of this draw and an independent one.
    #[doc(alias = "product", alias = "zip")]
    pub fn pair<U: Clone + Eq + Hash>(&self, other: &Distribution<U>) -> Distribution<(T, U)> {
        self.pair_with(other, |a, b| (a.clone(), b.clone()))
    }

    /// The sum of `count` independent draws, added with `T`'s own `+`, which must not overflow.
    ///
    /// ```
    /// use oddsmith_exact::{Distribution, ratio};
    ///
    /// let three_dice = Distribution::uniform(1..=6)?.sum_of(3)?;
    /// assert_eq!(three_dice.chance_of(&10), ratio(1, 8));
    /// assert_eq!(three_dice.variance(|&total| total), ratio(35, 4));
    /// # Ok::<(), oddsmith_exact::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the work or the digits would pass the [`limits`](crate::limits).
    #[doc(alias = "convolve", alias = "repeat")]
    pub fn sum_of(&self, count: usize) -> Result<Self>
    where
        T: Zero,
    {
        let words = |bits: usize| bits as u64 / 64 + 1;
        let mut spent = 0u64;
        let mut sum = Self::certain(T::zero());
        for left in (1..=count as u64).rev() {
            let (sums, bits) = (sum.weights.len(), sum.total.bit_len());
            Error::check("different sums", sums as u64, MAX_SUMS as u64)?;
            check_numbers(sums, bits)?;
            let pairs = sums as u64 * self.weights.len() as u64;
            let work =
                pairs.saturating_mul(WORK_PER_PAIR + words(bits) * words(self.total.bit_len()));
            // No later draw costs less than this one.
            check_work(spent.saturating_add(work.saturating_mul(left)))?;
            spent += work;
            sum = sum.pair_with(self, |a, b| a.clone() + b.clone());
        }
        Ok(sum)
    }
}

impl<T: Ord> Distribution<T> {
    /// The same distribution, with its outcomes in ascending order.
    #[must_use]
    pub fn sorted(mut self) -> Self {
        self.weights.sort();
        self
    }

    /// Each outcome in ascending order, with the probability of it or a lower one.
    ///
    /// ```
    /// use oddsmith_exact::{Distribution, ratio};
    ///
    /// let die = Distribution::uniform([3, 1, 1])?;
    /// assert!(die.at_most().eq([(&1, ratio(2, 3)), (&3, ratio(1, 1))]));
    /// assert!(die.at_least().eq([(&1, ratio(1, 1)), (&3, ratio(1, 3))]));
    /// # Ok::<(), oddsmith_exact::Error>(())
    /// ```
    #[doc(alias = "cdf", alias = "cumulative")]
    pub fn at_most(&self) -> impl ExactSizeIterator<Item = (&T, BigRational)> {
        self.cumulative(|lower, own| lower + own)
    }

    /// Each outcome in ascending order, with the probability of it or a higher one.
    #[doc(alias = "survival", alias = "tail")]
    pub fn at_least(&self) -> impl ExactSizeIterator<Item = (&T, BigRational)> {
        self.cumulative(|lower, _| &self.total - lower)
    }

    /// `weigh` is given the weight of all lower outcomes, and the outcome's own.
    fn cumulative(
        &self,
        weigh: impl Fn(&UBig, &UBig) -> UBig,
    ) -> impl ExactSizeIterator<Item = (&T, BigRational)> {
        let mut ascending: Vec<_> = self.weights.iter().collect();
        ascending.sort_by_key(|&(outcome, _)| outcome);
        let mut lower = UBig::ZERO;
        let chances = self.chances(ascending.iter().map(|&(_, own)| {
            let weight = weigh(&lower, own);
            lower += own;
            weight
        }));
        ascending
            .into_iter()
            .map(|(outcome, _)| outcome)
            .zip(chances)
    }
}

impl<T> Distribution<T> {
    /// The possible outcomes; there is at least one.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.weights.iter().map(|(outcome, _)| outcome)
    }

    /// Each possible outcome with its probability.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, BigRational)> {
        self.outcomes()
            .zip(self.chances(self.weights.values().cloned()))
    }

    /// Each possible outcome with its weight: the least whole numbers in proportion to the probabilities.
    pub fn whole_weights(&self) -> impl ExactSizeIterator<Item = (&T, BigInt)> {
        self.outcomes().zip(self.weights.values().map(public))
    }

    /// Each of `weights` over the total, in lowest terms.
    fn chances(&self, weights: impl Iterator<Item = UBig>) -> Vec<BigRational> {
        let total = Denominator::new(self.total.clone());
        let over_total = |weight: UBig| Fraction::new(weight.into(), total.clone());
        let chances: Vec<_> = weights.map(over_total).collect();
        all_lowest_terms(chances.iter())
    }

    /// The probability of an outcome for which `event` holds.
    pub fn chance(&self, mut event: impl FnMut(&T) -> bool) -> BigRational {
        let chosen = self.weights.iter().filter(|(outcome, _)| event(outcome));
        quotient(&chosen.map(|(_, weight)| weight).sum(), &self.total)
    }

    /// The mean of a whole number that depends on the outcome.
    pub fn mean<N: Into<BigInt>>(&self, mut value: impl FnMut(&T) -> N) -> BigRational {
        let terms = self.weights.iter();
        let terms = terms.map(|(outcome, weight)| signed(&value(outcome).into()) * weight);
        signed_quotient(&terms.sum::<IBig>(), &self.total)
    }

    /// The mean of a fraction that depends on the outcome.
    #[doc(alias = "expectation")]
    pub fn mean_of(&self, mut value: impl FnMut(&T) -> BigRational) -> BigRational {
        let values: Vec<Fraction> = self
            .outcomes()
            .map(|outcome| (&value(outcome)).into())
            .collect();
        lowest_terms(&Fraction::sum(self.weights.values().zip(&values)).over(&self.total))
    }

    /// The variance of a whole number that depends on the outcome.
    pub fn variance<N: Into<BigInt>>(&self, mut value: impl FnMut(&T) -> N) -> BigRational {
        let (mut sum, mut squares) = (IBig::ZERO, IBig::ZERO);
        for (outcome, weight) in self.weights.iter() {
            let value = signed(&value(outcome).into());
            let term = &value * weight;
            sum += &term;
            squares += term * value;
        }
        signed_quotient(&(squares * &self.total - &sum * &sum), &self.total.sqr())
    }

    /// The variance of a fraction that depends on the outcome.
    pub fn variance_of(&self, value: impl FnMut(&T) -> BigRational) -> BigRational {
        let values = self.map(value);
        values.mean_of(|value| value * value) - values.mean_of(Clone::clone).pow(2)
    }

    /// The distribution of a function of this draw and an independent one.
    pub fn pair_with<U, V: Eq + Hash>(
        &self,
        other: &Distribution<U>,
        mut f: impl FnMut(&T, &U) -> V,
    ) -> Distribution<V> {
        let pairs = self
            .weights
            .iter()
            .flat_map(|a| other.weights.iter().map(move |b| (a, b)));
        Distribution::merge(pairs.map(|((a, first), (b, second))| (f(a, b), first * second)))
    }

    /// The distribution of a function of the outcome.
    pub fn map<U: Eq + Hash>(&self, mut f: impl FnMut(&T) -> U) -> Distribution<U> {
        let entries = self.weights.iter();
        Distribution::merge(entries.map(|(outcome, weight)| (f(outcome), weight.clone())))
    }

    /// The distribution after a second draw that depends on the first.
    pub fn and_then<U: Eq + Hash>(&self, f: impl FnMut(&T) -> Distribution<U>) -> Distribution<U> {
        self.mix(self.outcomes().map(f).collect())
    }

    /// [`and_then`](Self::and_then) with a second draw that can fail.
    ///
    /// # Errors
    ///
    /// The first that `f` returns.
    pub fn try_and_then<U: Eq + Hash, E>(
        &self,
        f: impl FnMut(&T) -> Result<Distribution<U>, E>,
    ) -> Result<Distribution<U>, E> {
        Ok(self.mix(self.outcomes().map(f).collect::<Result<_, E>>()?))
    }

    fn mix<U: Eq + Hash>(&self, draws: Vec<Distribution<U>>) -> Distribution<U> {
        let common = draws.iter().fold(UBig::ONE, |all, d| lcm(&all, &d.total));
        let weighted = draws.into_iter().zip(self.weights.values());
        Distribution::merge(weighted.flat_map(|(draw, weight)| {
            let scale = &common / &draw.total * weight;
            let entries = draw.into_weights();
            entries.map(move |(outcome, weight)| (outcome, weight * &scale))
        }))
    }

    /// [`whole_weights`](Self::whole_weights) as the integers that solvers compute with.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = (&T, &UBig)> {
        self.weights.iter()
    }

    /// Takes the outcomes and their [`weights`](Self::weights) out of the distribution.
    pub fn into_weights(self) -> impl ExactSizeIterator<Item = (T, UBig)> {
        self.weights.into_entries().into_iter()
    }
}

/// Whole weights in the same proportion, and the denominator that they were brought to.
fn over_one_denominator<T>(
    fractions: impl IntoIterator<Item = (T, BigRational)>,
) -> Result<(Vec<(T, UBig)>, UBig)> {
    let mut common = UBig::ONE;
    let mut parts = Vec::new();
    for (outcome, fraction) in fractions.into_iter().filter(|(_, f)| !f.is_zero()) {
        if fraction.is_negative() {
            return Err(Error::NegativeChance(Box::new(fraction)));
        }
        let denominator = magnitude(fraction.denom());
        common = lcm(&common, &denominator);
        check_numbers(parts.len(), common.bit_len())?;
        parts.push((outcome, magnitude(fraction.numer()), denominator));
    }
    let scaled = parts.into_iter();
    let scaled = scaled.map(|(outcome, above, below)| (outcome, above * (&common / below)));
    Ok((scaled.collect(), common))
}

impl<T: Eq + Hash> PartialEq for Distribution<T> {
    fn eq(&self, other: &Self) -> bool {
        let agrees = |(outcome, weight)| other.weights.get(outcome) == Some(weight);
        self.weights.len() == other.weights.len() && self.weights.iter().all(agrees)
    }
}

impl<T: Eq + Hash> Eq for Distribution<T> {}

impl<T: fmt::Debug> fmt::Debug for Distribution<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for (outcome, chance) in self.iter() {
            map.entry(outcome, &format_args!("{chance}"));
        }
        map.finish()
    }
}
