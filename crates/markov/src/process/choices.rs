//! The rows of a decision process, grouped by state.

use std::ops::Range;

use crate::rows::Rows;

#[derive(Debug, Clone, Default)]
pub(crate) struct Choices {
    pub(crate) rows: Rows,
    /// For each row, whether it takes no time.
    pub(crate) instant: Vec<bool>,
    /// For each row, its state.
    pub(super) owners: Vec<u32>,
    ends: Vec<u32>,
}

impl Choices {
    /// Gives the next state all rows that have none yet.
    pub(crate) fn close_state(&mut self) {
        self.instant.resize(self.rows.len(), false);
        self.owners.resize(self.rows.len(), self.ends.len() as u32);
        self.ends.push(self.rows.len() as u32);
    }

    pub(crate) fn states(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn of(&self, state: usize) -> Range<usize> {
        let start = state.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[state] as usize
    }
}
