//! A sparse polynomial with big integer coefficients.

use std::collections::BTreeMap;

use num_traits::{One, Zero};

use crate::Distribution;
use crate::exact::BigInt;

/// The ways to roll each total. No entry is zero, and only intermediate results have negative ones.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Counts(BTreeMap<i64, BigInt>);

/// Adds up the ways of equal totals.
impl FromIterator<(i64, BigInt)> for Counts {
    fn from_iter<I: IntoIterator<Item = (i64, BigInt)>>(terms: I) -> Self {
        let mut counts = Self::default();
        terms
            .into_iter()
            .for_each(|(total, ways)| counts.add(total, ways));
        counts
    }
}

impl From<&Distribution<i64>> for Counts {
    fn from(die: &Distribution<i64>) -> Self {
        Self(
            die.whole_weights()
                .map(|(&face, ways)| (face, ways))
                .collect(),
        )
    }
}

impl Counts {
    pub(crate) fn certain(total: i64) -> Self {
        Self(BTreeMap::from([(total, BigInt::one())]))
    }

    /// From the ways of `low`, `low + step`, and so on.
    pub(super) fn from_grid(low: i64, step: i64, ways: impl IntoIterator<Item = BigInt>) -> Self {
        let terms = (0..).map(|index| low + index * step).zip(ways);
        Self(terms.filter(|(_, ways)| !ways.is_zero()).collect())
    }

    pub(crate) fn into_distribution(self) -> Distribution<i64> {
        Distribution::weighted(self.0).expect("every roll has a total")
    }

    /// In ascending order of totals.
    pub(crate) fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (i64, &BigInt)> + ExactSizeIterator {
        self.0.iter().map(|(&total, ways)| (total, ways))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn ways(&self, total: i64) -> &BigInt {
        static NONE: BigInt = BigInt::ZERO;
        self.0.get(&total).unwrap_or(&NONE)
    }

    pub(crate) fn all_ways(&self) -> BigInt {
        self.0.values().sum()
    }

    pub(super) fn add(&mut self, total: i64, ways: BigInt) {
        let sum = self.0.entry(total).or_default();
        *sum = std::mem::take(sum) + ways;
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
    pub(super) fn pair_with(&self, other: &Self, f: impl Fn(i64, i64) -> i64) -> Self {
        let pairs = self.iter().flat_map(|a| other.iter().map(move |b| (a, b)));
        pairs
            .map(|((a, first), (b, second))| (f(a, b), first * second))
            .collect()
    }

    /// The polynomial times 1 - x. A run of equal coefficients leaves only its two ends, so any
    /// plain die has two terms: (x + x² + x³)(1 - x) = x - x⁴.
    pub(super) fn differences(&self) -> Self {
        self.iter()
            .flat_map(|(total, ways)| [(total, ways.clone()), (total + 1, -ways)])
            .collect()
    }
}
