//! The rows of a decision process, grouped by state.

use std::ops::Range;

use crate::rows::Rows;

#[derive(Debug, Clone)]
pub(crate) struct Choices {
    pub(crate) rows: Rows,
    /// For each row, whether it takes no time.
    pub(crate) instant: Vec<bool>,
    /// For each row, its state.
    pub(super) owners: Vec<u32>,
    ends: Vec<u32>,
}

impl Choices {
    /// The states have so many of the rows each, in order.
    pub(crate) fn grouped(rows: Rows, counts: &[usize]) -> Self {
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

    pub(crate) fn of(&self, state: usize) -> Range<usize> {
        let start = state.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[state] as usize
    }
}
