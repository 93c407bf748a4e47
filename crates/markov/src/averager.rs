//! Takes the mean of the values under each row, turn after turn.
//!
//! Rows with different totals give means with different denominators, and the next turn then needs a
//! long division for every transition. Taking all rows over the least common multiple of their totals
//! leaves only short products, but lengthens the numbers by that multiple in every turn. So it begins
//! only once they are seen to grow nearly as fast without it.

use std::cell::RefCell;

use crate::fraction::{CommonMultiple, Fraction};
use crate::integer::{BitTest, UBig, lcm};
use crate::rows::Rows;

/// The common total may make the denominators grow this many times as fast.
const MOST_GROWTH: usize = 2;
/// In so many turns the denominators gather the totals even of rows that are visited only once.
const UNTYPICAL_TURNS: usize = 2;

pub(crate) struct Averager<'a> {
    rows: &'a Rows,
    /// A multiple of all totals, once it is in use.
    common: Option<RefCell<CommonMultiple>>,
    /// The least common multiple of the totals of the first `merged` rows.
    multiple: UBig,
    merged: usize,
    /// The bits of the longest denominator so far.
    longest: usize,
}

impl<'a> Averager<'a> {
    pub(crate) fn new(rows: &'a Rows) -> Self {
        Self {
            rows,
            common: None,
            multiple: UBig::ONE,
            merged: 0,
            longest: 0,
        }
    }

    /// The [mean](crate::rows::Row::mean) of the row with this `index`.
    pub(crate) fn mean(&self, index: usize, values: &[Fraction]) -> Fraction {
        let row = self.rows.row(index);
        match (&self.common, row.sure_step()) {
            (Some(common), None) => {
                (common.borrow_mut()).divide(row.weighted_sum(values), row.total)
            }
            _ => row.mean(values),
        }
    }

    /// Takes note of the `values` after `turn`. Values that are rounded gain nothing by this.
    pub(crate) fn observe(&mut self, turn: usize, values: &[Fraction]) {
        if self.common.is_some() {
            return;
        }
        let lengths = (values.iter()).map(|value| value.denominator().value().bit_len());
        let before = self.longest;
        self.longest = lengths.fold(before, usize::max);
        let allowed = MOST_GROWTH * (self.longest - before);
        while turn > UNTYPICAL_TURNS && self.multiple.bit_len() <= allowed {
            if self.merged == self.rows.len() {
                self.common = Some(CommonMultiple::new(self.multiple.clone()).into());
                return;
            }
            self.multiple = lcm(&self.multiple, self.rows.row(self.merged).total);
            self.merged += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn rows<R: IntoIterator<Item = (usize, u32)>>(lists: impl IntoIterator<Item = R>) -> Rows {
        let mut rows = Rows::default();
        for list in lists {
            let entries = list.into_iter().map(|(next, weight)| (next, weight.into()));
            rows.push(entries.collect()).unwrap();
        }
        rows
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(3),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_common_total_changes_no_mean(
            lists in vec(btree_map(0..7usize, 1..40u32, 1..7), 7),
            target: [bool; 7],
        ) {
            let rows = rows(lists);
            let mut averager = Averager::new(&rows);
            let mut fast = Fraction::indicators(&target);
            let mut slow = fast.clone();
            for turn in 1..=8 {
                fast = (0..7).map(|state| averager.mean(state, &fast)).collect();
                averager.observe(turn, &fast);
                slow = rows.iter().map(|row| row.mean(&slow)).collect();
                prop_assert!(fast.iter().zip(&slow).all(|(a, b)| a.compare(b).is_eq()));
            }
        }
    }

    /// For 60 states with unlike totals, each of which leads to its `successors`.
    fn uses_a_common_total(successors: fn(usize) -> Range<usize>) -> bool {
        let weight = |state, next| (next, 1 + (7 * state * state + 3 * next) as u32 % 11);
        let row = |state| successors(state).map(move |next| weight(state, next));
        let rows = rows((0..60).map(row));
        let mut averager = Averager::new(&rows);
        let mut values = Vec::from_iter((0..60).map(|state| Fraction::indicator(state == 59)));
        for turn in 1..=10 {
            values = (0..60).map(|state| averager.mean(state, &values)).collect();
            averager.observe(turn, &values);
        }
        averager.common.is_some()
    }

    #[test]
    fn only_totals_that_keep_meeting_get_a_common_one() {
        assert!(uses_a_common_total(|_| 0..60));
        assert!(!uses_a_common_total(|state| (state + 1).min(59)..60));
    }
}
