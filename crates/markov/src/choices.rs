//! What there is to choose, and to what end: the rows of a model grouped by state, and goals.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use num_traits::Signed;

use crate::fixed::Side;
use crate::integer::{UBig, magnitude};
use crate::rows::Rows;
use crate::{BigRational, Error, Result};

/// Whether a policy should make a value as small or as large as it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Goal {
    /// The least value.
    Min,
    /// The greatest value.
    Max,
}

impl Goal {
    pub(crate) fn opponent(self) -> Self {
        match self {
            Self::Min => Self::Max,
            Self::Max => Self::Min,
        }
    }

    /// How a better value compares with a worse one.
    pub(crate) fn better(self) -> Ordering {
        match self {
            Self::Min => Ordering::Less,
            Self::Max => Ordering::Greater,
        }
    }

    /// The factor that makes better values greater.
    pub(crate) fn sign(self) -> f64 {
        f64::from(self.better() as i8)
    }

    /// The bound that a policy with this goal can promise to achieve.
    pub(crate) fn guarantee(self) -> Side {
        match self {
            Self::Min => Side::Upper,
            Self::Max => Side::Lower,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Choices {
    pub(crate) rows: Arc<Rows>,
    /// For each row, whether it takes no time.
    pub(crate) instant: Vec<bool>,
    /// For each row, its state.
    pub(crate) owners: Vec<u32>,
    ends: Vec<u32>,
}

impl Choices {
    /// The states have so many of the rows each, in order.
    pub(crate) fn grouped(rows: impl Into<Arc<Rows>>, counts: &[usize]) -> Self {
        let rows = rows.into();
        let (mut owners, mut ends) = (Vec::with_capacity(rows.len()), Vec::new());
        for (state, &count) in (0..).zip(counts) {
            owners.extend(std::iter::repeat_n(state, count));
            ends.push(owners.len() as u32);
        }
        Self {
            instant: vec![false; rows.len()],
            rows,
            owners,
            ends,
        }
    }

    pub(crate) fn states(&self) -> usize {
        self.ends.len()
    }

    /// The policy that takes the first row of each state.
    pub(crate) fn first_rows(&self) -> Vec<u32> {
        (0..self.states())
            .map(|state| self.of(state).start as u32)
            .collect()
    }

    /// The same rows, where each that takes time goes on only with the chance `discount`. Otherwise
    /// it leads to a new last state, which has one row.
    pub(crate) fn discounted(&self, discount: &BigRational) -> Result<Self> {
        let (kept, all) = (magnitude(discount.numer()), magnitude(discount.denom()));
        if discount.is_negative() || kept > all || all.is_zero() {
            return Err(Error::BadDiscount(Box::new(discount.clone())));
        }
        let (end, mut rows) = (self.states(), Rows::default());
        for (row, &instant) in self.rows.iter().zip(&self.instant) {
            let kept = if instant { &all } else { &kept };
            let steps = row.entries().map(|(next, weight)| (next, weight * kept));
            let steps = steps.chain([(end, row.total * (&all - kept))]);
            rows.push(steps.filter(|(_, weight)| !weight.is_zero()).collect())?;
        }
        rows.push(vec![(end, UBig::ONE)])?;
        let counts: Vec<usize> = (0..end)
            .map(|state| self.of(state).len())
            .chain([1])
            .collect();
        Ok(Self::grouped(rows, &counts))
    }

    /// Where any row of `state` can lead, with repeats.
    #[inline]
    pub(crate) fn successors(&self, state: usize) -> impl Iterator<Item = usize> {
        self.rows.columns_of(self.of(state))
    }

    #[inline]
    pub(crate) fn of(&self, state: usize) -> Range<usize> {
        let start = state.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[state] as usize
    }
}
