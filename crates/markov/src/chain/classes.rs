//! The structure of a chain: which states communicate, and where it ends up.

use super::check_dense;
use super::hitting::Hitting;
use crate::budget::Budget;
use crate::classes::Partition;
use crate::graph::Graph;
use crate::rows::Row;
use crate::{Chain, Class, Result, Values};

impl<S> Chain<S> {
    /// The communicating classes, in the order of their first states.
    pub fn classes(&self) -> Vec<Class<'_, S>> {
        self.partition().describe(&self.states)
    }

    pub(super) fn partition(&self) -> Partition {
        Partition::new(Graph::new(self.rows.iter().map(Row::columns)))
    }

    /// For each closed class, in the order of [`classes`](Self::classes), the chance of ending in it.
    pub fn absorption(&self) -> Result<Vec<Values<'_, S>>> {
        let closed = self.partition().closed();
        check_dense(closed.len(), self.rows.transitions())?;
        let mut budget = Budget::new(&self.context);
        let chances = |members: Vec<usize>| {
            let mut target = vec![false; self.rows.len()];
            members.into_iter().for_each(|state| target[state] = true);
            let chances = Hitting::new(&self.rows, target).chances(&mut budget)?;
            Ok(Values::chances(&self.states, chances))
        };
        closed.into_iter().map(chances).collect()
    }
}
