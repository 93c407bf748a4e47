use std::fmt;
use std::hash::Hash;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use indexmap::IndexMap;
use num_traits::{Signed, Zero};

use crate::budget::Budget;
use crate::fraction::{Denominator, Fraction};
use crate::integer::{content, lcm, magnitude, quotient, signed, signed_quotient};
use crate::lowest_terms::all_lowest_terms;
use crate::{BigInt, BigRational, Error, Result};

/// Finitely many outcomes with exact chances that sum to 1.
///
/// Equal outcomes are merged and impossible ones dropped; the rest keep the order in which they
/// first appeared. That order does not count in a comparison.
///
/// ```
/// use oddsmith_markov::{Distribution, ratio};
///
/// let die = Distribution::uniform(1..=6)?;
/// let sum = die.and_then(|first| die.map(|second| first + second));
/// assert_eq!(sum.chance_of(&7), ratio(1, 6));
/// assert_eq!(sum.chance(|&total| total >= 10), ratio(1, 6));
/// # Ok::<(), oddsmith_markov::Error>(())
/// ```
#[derive(Clone)]
pub struct Distribution<T> {
    weights: IndexMap<T, UBig>,
    total: UBig,
}

impl<T: Eq + Hash> Distribution<T> {
    /// Outcomes with their chances.
    ///
    /// # Errors
    ///
    /// If a chance is negative, or their sum is not exactly 1.
    pub fn new(chances: impl IntoIterator<Item = (T, BigRational)>) -> Result<Self> {
        let (weights, denominator) = over_one_denominator(chances)?;
        let sum: UBig = weights.iter().map(|(_, weight)| weight).sum();
        if sum != denominator {
            return Err(Error::BadSum(Box::new(quotient(&sum, &denominator))));
        }
        Ok(Self::merge(weights))
    }

    /// Outcomes with chances in proportion to whole weights.
    ///
    /// # Errors
    ///
    /// If a weight is negative, or none is above zero.
    pub fn weighted<W: Into<BigInt>>(weights: impl IntoIterator<Item = (T, W)>) -> Result<Self> {
        let whole = |(outcome, weight): (T, W)| (outcome, BigRational::from(weight.into()));
        Self::proportional(weights.into_iter().map(whole))
    }

    /// Outcomes with chances in proportion to fractional weights.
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

    /// One outcome with chance 1.
    pub fn certain(outcome: T) -> Self {
        Self::merge([(outcome, UBig::ONE)])
    }

    /// The chance of one outcome.
    pub fn chance_of(&self, outcome: &T) -> BigRational {
        let weight = self.weights.get(outcome);
        quotient(weight.unwrap_or(&UBig::ZERO), &self.total)
    }

    pub(crate) fn merge(entries: impl IntoIterator<Item = (T, UBig)>) -> Self {
        let entries = entries.into_iter();
        let mut weights = IndexMap::with_capacity(entries.size_hint().0.min(1024));
        let mut total = UBig::ZERO;
        for (outcome, weight) in entries.filter(|(_, weight)| !weight.is_zero()) {
            total += &weight;
            *weights.entry(outcome).or_insert(UBig::ZERO) += weight;
        }
        let common = content(&total, weights.values());
        if common > UBig::ONE {
            weights.values_mut().for_each(|weight| *weight /= &common);
            total /= common;
        }
        Self { weights, total }
    }

    fn unless_empty(self) -> Result<Self> {
        if self.weights.is_empty() {
            return Err(Error::NoOutcomes);
        }
        Ok(self)
    }
}

impl<T> Distribution<T> {
    /// The possible outcomes; there is at least one.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.weights.keys()
    }

    /// Each possible outcome with its chance.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, BigRational)> {
        let total = Denominator::new(self.total.clone());
        let over_total = |weight: &UBig| Fraction::new(weight.clone().into(), total.clone());
        let chances: Vec<_> = self.weights.values().map(over_total).collect();
        self.outcomes().zip(all_lowest_terms(chances.iter()))
    }

    /// The chance of an outcome for which `event` holds.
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
            let entries = draw.weights.into_iter();
            entries.map(move |(outcome, weight)| (outcome, weight * &scale))
        }))
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = (&T, &UBig)> {
        self.weights.iter()
    }

    pub(crate) fn into_weights(self) -> impl Iterator<Item = (T, UBig)> {
        self.weights.into_iter()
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
        Budget::default().fit(parts.len(), common.bit_len())?;
        parts.push((outcome, magnitude(fraction.numer()), denominator));
    }
    let scaled = parts.into_iter();
    let scaled = scaled.map(|(outcome, above, below)| (outcome, above * (&common / below)));
    Ok((scaled.collect(), common))
}

impl<T: Eq + Hash> PartialEq for Distribution<T> {
    fn eq(&self, other: &Self) -> bool {
        self.weights == other.weights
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
