//! A sparse polynomial with big integer coefficients.

use std::collections::BTreeMap;

use crate::Distribution;
use crate::exact::integer::{IBig, UnsignedAbs};

/// The ways to roll each total. No entry is zero, and only intermediate results have negative ones.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Counts(BTreeMap<i64, IBig>);

/// Adds up the ways of equal totals.
impl FromIterator<(i64, IBig)> for Counts {
    fn from_iter<I: IntoIterator<Item = (i64, IBig)>>(terms: I) -> Self {
        let mut counts = Self::default();
        terms
            .into_iter()
            .for_each(|(total, ways)| counts.add(total, ways));
        counts
    }
}

impl IntoIterator for Counts {
    type Item = (i64, IBig);
    type IntoIter = std::collections::btree_map::IntoIter<i64, IBig>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl From<&Distribution<i64>> for Counts {
    fn from(die: &Distribution<i64>) -> Self {
        Self(
            die.weights()
                .map(|(&face, ways)| (face, ways.clone().into()))
                .collect(),
        )
    }
}

impl Counts {
    pub(crate) fn certain(total: i64) -> Self {
        Self(BTreeMap::from([(total, IBig::ONE)]))
    }

    /// From the ways of `low`, `low + step`, and so on.
    pub(crate) fn from_grid(low: i64, step: i64, ways: impl IntoIterator<Item = IBig>) -> Self {
        let terms = (0..).map(|index| low + index * step).zip(ways);
        Self(terms.filter(|(_, ways)| !ways.is_zero()).collect())
    }

    pub(crate) fn into_distribution(self) -> Distribution<i64> {
        let weights = self
            .0
            .into_iter()
            .map(|(total, ways)| (total, ways.unsigned_abs()));
        Distribution::from_weights(weights).expect("every roll has a total")
    }

    /// In ascending order of totals.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, &IBig)> + ExactSizeIterator {
        self.0.iter().map(|(&total, ways)| (total, ways))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lowest total and the highest.
    pub(crate) fn bounds(&self) -> Option<(i64, i64)> {
        Some((*self.0.first_key_value()?.0, *self.0.last_key_value()?.0))
    }

    pub(crate) fn filter(&self, keeps: impl Fn(i64) -> bool) -> Self {
        let kept = self.iter().filter(|&(total, _)| keeps(total));
        Self(kept.map(|(total, ways)| (total, ways.clone())).collect())
    }

    pub(crate) fn ways(&self, total: i64) -> &IBig {
        static NONE: IBig = IBig::ZERO;
        self.0.get(&total).unwrap_or(&NONE)
    }

    pub(crate) fn all_ways(&self) -> IBig {
        self.0.values().sum()
    }

    pub(crate) fn add(&mut self, total: i64, ways: IBig) {
        let sum = self.0.entry(total).or_default();
        *sum += ways;
        if sum.is_zero() {
            self.0.remove(&total);
        }
    }

    pub(crate) fn map(&self, f: impl Fn(i64) -> i64) -> Self {
        self.iter()
            .map(|(total, ways)| (f(total), ways.clone()))
            .collect()
    }

    /// A function of two independent totals, by going through every pair.
    pub(crate) fn pair_with(&self, other: &Self, f: impl Fn(i64, i64) -> i64) -> Self {
        let pairs = self.iter().flat_map(|a| other.iter().map(move |b| (a, b)));
        pairs
            .map(|((a, first), (b, second))| (f(a, b), first * second))
            .collect()
    }

    /// The polynomial times 1 - x. A run of equal coefficients leaves only its two ends, so any
    /// plain die has two terms: (x + x² + x³)(1 - x) = x - x⁴.
    pub(crate) fn differences(&self) -> Self {
        self.iter()
            .flat_map(|(total, ways)| [(total, ways.clone()), (total + 1, -ways)])
            .collect()
    }
}
