//! The structure of a chain: which states communicate, and where it ends up.

use super::check_dense;
use crate::budget::Budget;
use crate::classes::Partition;
use crate::graph::Graph;
use crate::rows::Row;
use crate::solver::Solver;
use crate::{Chain, Class, Query, Result, Values};

impl<S> Chain<S> {
    /// The communicating classes, in the order of their first states.
    pub fn classes(&self) -> Vec<Class<'_, S>> {
        self.partition().describe(&self.states)
    }

    pub(super) fn partition(&self) -> Partition {
        Partition::new(Graph::new(self.rows.iter().map(Row::columns)))
    }

    /// For each closed class, in the order of [`classes`](Self::classes), the probability of ending in it.
    pub fn absorption(&self) -> Result<Vec<Values<'_, S>>> {
        self.exact().absorption()
    }
}

impl<'a, S, P, E> Query<'a, Chain<S>, P, E> {
    /// For each closed class, in the order of [`classes`](Chain::classes), the probability of ending in it.
    pub fn absorption(&self) -> Result<Vec<Values<'a, S, P>>> {
        let (closed, rows) = (self.model.partition().closed(), &self.model.rows);
        check_dense(closed.len(), rows.transitions())?;
        let (mut solver, mut budget) = (Solver::new(rows.len()), Budget::new(&self.model.context));
        let chances = |members: Vec<usize>| {
            let mut target = vec![false; rows.len()];
            members.into_iter().for_each(|state| target[state] = true);
            self.reach_mask(target, &mut solver, &mut budget)
        };
        closed.into_iter().map(chances).collect()
    }
}
