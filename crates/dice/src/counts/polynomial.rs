//! A sparse polynomial with big integer coefficients.

use std::collections::BTreeMap;

use crate::Distribution;
use crate::exact::integer::{IBig, UnsignedAbs};

/// The ways to roll each total, in ascending order of totals. No entry is zero, and only
/// intermediate results have negative ones.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Counts(Vec<(i64, IBig)>);

/// Adds up the ways of equal totals.
impl FromIterator<(i64, IBig)> for Counts {
    fn from_iter<I: IntoIterator<Item = (i64, IBig)>>(terms: I) -> Self {
        /// Inserting a total further than this from the end of the list is slower than a map.
        const MOST_MOVED: usize = 64;
        let mut terms = terms.into_iter();
        let mut list: Vec<(i64, IBig)> = Vec::with_capacity(terms.size_hint().0.clamp(8, 1024));
        while let Some((total, ways)) = terms.next() {
            let place = match list.last() {
                Some(last) if last.0 >= total => list.binary_search_by_key(&total, |term| term.0),
                _ => Err(list.len()),
            };
            match place {
                Ok(index) => list[index].1 += ways,
                Err(index) if list.len() - index <= MOST_MOVED => list.insert(index, (total, ways)),
                Err(_) => {
                    let mut map = BTreeMap::from_iter(list);
                    map.insert(total, ways);
                    terms
                        .by_ref()
                        .for_each(|(total, ways)| *map.entry(total).or_default() += ways);
                    list = map.into_iter().collect();
                    break;
                }
            }
        }
        list.retain(|(_, ways)| !ways.is_zero());
        Self(list)
    }
}

impl Extend<(i64, IBig)> for Counts {
    fn extend<I: IntoIterator<Item = (i64, IBig)>>(&mut self, terms: I) {
        *self = std::mem::take(self).into_iter().chain(terms).collect();
    }
}

impl IntoIterator for Counts {
    type Item = (i64, IBig);
    type IntoIter = std::vec::IntoIter<(i64, IBig)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl From<&Distribution<i64>> for Counts {
    fn from(die: &Distribution<i64>) -> Self {
        die.weights()
            .map(|(&face, ways)| (face, ways.clone().into()))
            .collect()
    }
}

impl Counts {
    pub(crate) fn certain(total: i64) -> Self {
        Self(vec![(total, IBig::ONE)])
    }

    /// From the ways of `low`, `low + step`, and so on.
    pub(super) fn from_grid(low: i64, step: i64, ways: impl IntoIterator<Item = IBig>) -> Self {
        (0..).map(|index| low + index * step).zip(ways).collect()
    }

    pub(crate) fn into_distribution(self) -> Distribution<i64> {
        let weights = self
            .into_iter()
            .map(|(total, ways)| (total, ways.unsigned_abs()));
        Distribution::from_weights(weights).expect("every roll has a total")
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, &IBig)> + ExactSizeIterator {
        self.0.iter().map(|(total, ways)| (*total, ways))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lowest total and the highest.
    pub(crate) fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.0))
    }

    pub(crate) fn filter(&self, keeps: impl Fn(i64) -> bool) -> Self {
        Self(
            self.0
                .iter()
                .filter(|term| keeps(term.0))
                .cloned()
                .collect(),
        )
    }

    pub(crate) fn ways(&self, total: i64) -> &IBig {
        static NONE: IBig = IBig::ZERO;
        let index = self.0.binary_search_by_key(&total, |term| term.0);
        index.map_or(&NONE, |index| &self.0[index].1)
    }

    pub(crate) fn all_ways(&self) -> IBig {
        let mut all = IBig::ZERO;
        self.iter().for_each(|(_, ways)| all += ways);
        all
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
