//! The distribution of a number during evaluation, and the arithmetic on such distributions.

use std::collections::BTreeMap;

use super::interval::Interval;
use crate::DiceError;
use crate::budget::{Budget, OVERHEAD, check, product_work, words};
use crate::counts::{Counts, Size, bits, pairs, repeat};
use crate::exact::integer::{Gcd, IBig};
use crate::limits::{MAX_DIGITS, MAX_TOTALS};
use crate::operator::Operator;

type Result<T> = std::result::Result<T, DiceError>;

/// The ways to roll each value, out of `ways` in all.
///
/// Inside a `given`, the ways that are not listed are those of the rejected rolls.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Law {
    pub(crate) known: Counts,
    /// The rolls whose explosions were not followed to the end, and where their values lie.
    pub(crate) rest: Option<(Interval, IBig)>,
    pub(crate) ways: IBig,
}

impl From<Counts> for Law {
    fn from(known: Counts) -> Self {
        Self {
            ways: known.all_ways(),
            known,
            rest: None,
        }
    }
}

impl Law {
    pub(super) fn certain(value: Interval) -> Self {
        Self::new([(value, IBig::ONE)], IBig::ONE)
    }

    pub(super) fn rejected() -> Self {
        Self::new([], IBig::ONE)
    }

    pub(super) fn new(entries: impl IntoIterator<Item = (Interval, IBig)>, ways: IBig) -> Self {
        let mut law = Self {
            known: Counts::default(),
            rest: None,
            ways,
        };
        law.add(entries);
        law
    }

    pub(super) fn add(&mut self, entries: impl IntoIterator<Item = (Interval, IBig)>) {
        let rest = &mut self.rest;
        self.known
            .extend(entries.into_iter().filter_map(|(range, ways)| {
                match (range.value(), &mut *rest) {
                    (Some(value), _) => return Some((value, ways)),
                    _ if ways.is_zero() => {}
                    (None, Some(rest)) => *rest = (rest.0.hull(range), ways + &rest.1),
                    (None, rest) => *rest = Some((range, ways)),
                }
                None
            }));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Interval, &IBig)> {
        let known = self
            .known
            .iter()
            .map(|(value, ways)| (Interval::point(value), ways));
        known.chain(self.rest.iter().map(|(range, ways)| (*range, ways)))
    }

    pub(super) fn len(&self) -> usize {
        self.known.len() + usize::from(self.rest.is_some())
    }

    /// An interval with every value.
    pub(super) fn range(&self) -> Interval {
        let known = self
            .known
            .bounds()
            .map(|(low, high)| Interval { low, high });
        let ranges = known
            .into_iter()
            .chain(self.rest.as_ref().map(|rest| rest.0));
        ranges.reduce(Interval::hull).unwrap_or(Interval::ANY)
    }

    /// The work of going through the values once.
    pub(super) fn work(&self) -> f64 {
        self.len() as f64 * (OVERHEAD + words(bits(&self.ways)))
    }

    pub(super) fn map(&self, f: impl Fn(Interval) -> Interval) -> Self {
        Self::new(
            self.iter().map(|(value, ways)| (f(value), ways.clone())),
            self.ways.clone(),
        )
    }

    /// The distribution among the rolls that were not rejected; `None` if all were.
    pub(super) fn accepted(&self) -> Option<Self> {
        let ways: IBig = self.iter().map(|(_, ways)| ways).sum();
        (!ways.is_zero()).then(|| Self {
            ways,
            ..self.clone()
        })
    }

    /// The same distribution in the smallest whole numbers.
    pub(super) fn reduced(self) -> Self {
        let mut common = self.ways.clone();
        for (_, ways) in self.iter() {
            common = (&common).gcd(ways).into();
            if common.is_one() {
                break;
            }
        }
        if common.is_one() {
            return self;
        }
        Self::new(
            self.iter().map(|(value, ways)| (value, ways / &common)),
            &self.ways / &common,
        )
    }

    /// The result of an operator on two independent rolls.
    pub(super) fn join(
        &self,
        operator: Operator,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Self> {
        if operator.divides() && !other.known.ways(0).is_zero() {
            return Err(DiceError::DivisionByZero);
        }
        let mut law = Self::new([], &self.ways * &other.ways);
        if !self.known.is_empty() && !other.known.is_empty() {
            let (a, b) = (Size::of(&self.known), Size::of(&other.known));
            a.join(operator, b).checked()?;
            budget.spend(4.0 * OVERHEAD + pairs::work(operator, a, b))?;
            law.known = pairs::join(operator, &self.known, &other.known);
        }
        let work = product_work(bits(&self.ways), bits(&other.ways));
        let mut open = Vec::new();
        if let Some((range, ways)) = &self.rest {
            budget.spend(work * other.len() as f64)?;
            for (value, other_ways) in other.iter() {
                open.push((range.join(operator, value)?, ways * other_ways));
            }
        }
        if let Some((range, ways)) = &other.rest {
            budget.spend(work * self.len() as f64)?;
            for (value, own_ways) in self.known.iter() {
                open.push((
                    Interval::point(value).join(operator, *range)?,
                    ways * own_ways,
                ));
            }
        }
        if !open.is_empty() {
            law.add(open);
        }
        Ok(law)
    }

    /// The sum of `count` independent rolls.
    pub(super) fn sum_of(&self, count: usize, budget: &mut Budget) -> Result<Self> {
        let Some(others) = count.checked_sub(1) else {
            return Ok(Self::certain(Interval::point(0)));
        };
        let mut known = Counts::default();
        if !self.known.is_empty() {
            Size::of(&self.known).pool(count, count).checked()?;
            budget.spend(self.work() + repeat::work(&self.known, count))?;
            known = repeat::sum(&self.known, count);
        }
        let mut law = Self {
            known,
            rest: None,
            ways: self.ways.pow(count),
        };
        if let Some((range, _)) = self.rest {
            let others = self
                .range()
                .join(Operator::Multiply, Interval::point(others as i64))?;
            law.add([(
                range.join(Operator::Add, others)?,
                &law.ways - law.known.all_ways(),
            )]);
        }
        Ok(law)
    }
}

/// The probability of one case among several.
#[derive(Clone)]
pub(super) struct Share {
    pub(super) ways: IBig,
    pub(super) of: IBig,
}

impl Share {
    pub(super) const ALL: Self = Self {
        ways: IBig::ONE,
        of: IBig::ONE,
    };

    pub(super) fn new(ways: &IBig, of: &IBig) -> Self {
        Self {
            ways: ways.clone(),
            of: of.clone(),
        }
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        Self {
            ways: &self.ways * &other.ways,
            of: &self.of * &other.of,
        }
    }
}

/// Adds up the distributions of several cases, over a common denominator.
pub(super) struct Mixture<T> {
    pub(super) entries: BTreeMap<T, IBig>,
    pub(super) ways: IBig,
}

impl<T: Ord> Mixture<T> {
    pub(super) fn new() -> Self {
        Self {
            entries: BTreeMap::new(),
            ways: IBig::ONE,
        }
    }

    /// Adds a case, whose `entries` have these numbers of ways out of `ways`.
    pub(super) fn add<'a>(
        &mut self,
        share: &Share,
        (entries, ways): (impl IntoIterator<Item = (T, &'a IBig)>, &IBig),
        budget: &mut Budget,
    ) -> Result<()> {
        let common = IBig::from((&share.ways).gcd(ways));
        let denominator = &share.of * (ways / &common);
        if !(&self.ways % &denominator).is_zero() {
            let scale = &denominator / IBig::from((&denominator).gcd(&self.ways));
            budget
                .spend(self.entries.len() as f64 * product_work(bits(&self.ways), bits(&scale)))?;
            self.entries.values_mut().for_each(|ways| *ways *= &scale);
            self.ways *= scale;
        }
        let factor = &share.ways / common * (&self.ways / &denominator);
        let mut work = product_work(bits(&denominator), bits(&factor));
        for (value, own) in entries {
            *self.entries.entry(value).or_default() += own * &factor;
            work += product_work(bits(ways), bits(&factor));
        }
        let totals = self.entries.len() as f64;
        check("possible totals", totals, MAX_TOTALS)?;
        check(
            "digits in all probabilities",
            totals * bits(&self.ways) * std::f64::consts::LOG10_2,
            MAX_DIGITS,
        )?;
        budget.spend(work)
    }
}

impl From<Mixture<Interval>> for Law {
    fn from(mixture: Mixture<Interval>) -> Self {
        Self::new(mixture.entries, mixture.ways)
    }
}
