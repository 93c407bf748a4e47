//! The structure of a chain: which states communicate, and where it ends up.

use num_integer::Integer;

use super::check_dense;
use super::hitting::Hitting;
use crate::budget::Budget;
use crate::graph::Graph;
use crate::rows::{Row, Rows};
use crate::{Chain, Result, Values};

/// A largest set of states that can all reach one another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class<'a, S> {
    /// Its states, in the chain's order.
    pub states: Vec<&'a S>,
    /// Whether no step leaves it. The states of a closed class are recurrent, all others transient.
    pub closed: bool,
    /// The greatest common divisor of the lengths of its cycles; `None` if it has none.
    pub period: Option<usize>,
}

impl<S> Chain<S> {
    /// The communicating classes, in the order of their first states.
    pub fn classes(&self) -> Vec<Class<'_, S>> {
        let partition = Partition::new(&self.rows);
        let mut depths = vec![None; self.rows.len()];
        let describe = |members: &Vec<usize>| Class {
            states: members.iter().map(|&state| &self.states[state]).collect(),
            closed: partition.is_closed(members),
            period: partition.period(members[0], &mut depths),
        };
        partition.classes.iter().map(describe).collect()
    }

    /// For each closed class, in the order of [`classes`](Self::classes), the chance of ending in it.
    pub fn absorption(&self) -> Result<Vec<Values<'_, S>>> {
        let closed = Partition::new(&self.rows).into_closed();
        check_dense(closed.len(), self.rows.transitions())?;
        let mut budget = Budget::new(&self.stop);
        let chances = |members: Vec<usize>| {
            let mut target = vec![false; self.rows.len()];
            members.into_iter().for_each(|state| target[state] = true);
            let chances = Hitting::new(&self.rows, target).chances(&mut budget)?;
            Ok(Values::chances(&self.states, chances))
        };
        closed.into_iter().map(chances).collect()
    }
}

pub(super) struct Partition<'a> {
    rows: &'a Rows,
    classes: Vec<Vec<usize>>,
    class_of: Vec<usize>,
}

impl<'a> Partition<'a> {
    pub(super) fn new(rows: &'a Rows) -> Self {
        let components = Graph::new(rows.iter().map(Row::columns)).components();
        let members = |component| components.successors(component).collect();
        let mut classes: Vec<Vec<usize>> = (0..components.len()).map(members).collect();
        classes.iter_mut().for_each(|class| class.sort_unstable());
        classes.sort_unstable();
        let mut class_of = vec![0; rows.len()];
        for (index, class) in classes.iter().enumerate() {
            class.iter().for_each(|&state| class_of[state] = index);
        }
        Self {
            rows,
            classes,
            class_of,
        }
    }

    pub(super) fn into_closed(mut self) -> Vec<Vec<usize>> {
        let mut classes = std::mem::take(&mut self.classes);
        classes.retain(|members| self.is_closed(members));
        classes
    }

    fn is_closed(&self, members: &[usize]) -> bool {
        let stays = |&state: &usize| self.inner_steps(state).count() == self.rows.row(state).len();
        members.iter().all(stays)
    }

    fn inner_steps(&self, state: usize) -> impl Iterator<Item = usize> {
        let steps = self.rows.row(state).columns();
        steps.filter(move |&next| self.class_of[next] == self.class_of[state])
    }

    /// Two paths from `root` to one state differ in length by a multiple of the period.
    fn period(&self, root: usize, depths: &mut [Option<usize>]) -> Option<usize> {
        depths[root] = Some(0);
        let mut pending = vec![(root, 0)];
        let mut period = 0;
        while let Some((state, depth)) = pending.pop() {
            for next in self.inner_steps(state) {
                if let Some(known) = depths[next] {
                    period = period.gcd(&known.abs_diff(depth + 1));
                } else {
                    depths[next] = Some(depth + 1);
                    pending.push((next, depth + 1));
                }
            }
        }
        (period > 0).then_some(period)
    }
}
