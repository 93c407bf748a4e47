//! The chance of being on a target with 0, 1, 2, ... turns in hand, by backward induction.

use crate::averager::Averager;
use crate::budget::Budget;
use crate::fraction::Fraction;
use crate::graph::{Graph, complement};
use crate::rows::Rows;
use crate::solver::{Equation, Solver};
use crate::{Chain, Result};

pub(super) struct Countdown<'a> {
    rows: &'a Rows,
    /// The states in which the chain stays once it is there.
    halts: &'a [bool],
    /// The states that are left in no time; empty if there are none.
    instant: &'a [bool],
    /// The instant states that lead on to one that is not. The others circle for ever, at 0.
    passing: Vec<usize>,
    solver: Solver,
    budget: Budget,
    /// The chance from each state, with the turns that are in hand so far.
    pub(super) values: Vec<Fraction>,
}

impl<'a> Countdown<'a> {
    /// For having reached the `target`, with no turn in hand yet.
    pub(super) fn to_reach<S>(chain: &'a Chain<S>, target: &'a [bool]) -> Result<Self> {
        Self::new(chain, target, target, &chain.instant)
    }

    pub(super) fn new<S>(
        chain: &'a Chain<S>,
        target: &[bool],
        halts: &'a [bool],
        instant: &'a [bool],
    ) -> Result<Self> {
        let mut countdown = Self {
            rows: &chain.rows,
            halts,
            instant,
            passing: passing(&chain.rows, halts, instant),
            solver: Solver::nested(instant.len()),
            budget: Budget::new(&chain.context.without_progress()),
            values: Fraction::indicators(target),
        };
        countdown.follow_instant_states()?;
        Ok(countdown)
    }

    pub(super) fn add_turn(&mut self, averager: &Averager) -> Result<()> {
        let earlier = |state: usize| {
            if self.halts[state] {
                self.values[state].clone()
            } else if self.instant.get(state) == Some(&true) {
                Fraction::zero()
            } else {
                averager.mean(state, &self.values)
            }
        };
        self.values = (0..self.rows.len()).map(earlier).collect();
        self.follow_instant_states()
    }

    /// An instant state is worth the mean of its successors with the same turns in hand.
    fn follow_instant_states(&mut self) -> Result<()> {
        let rows = self.rows;
        let equation = |state| Equation {
            constant: Fraction::zero(),
            row: rows.row(state),
        };
        self.budget.release_to(0);
        self.solver
            .solve(&self.passing, &equation, &mut self.values, &mut self.budget)
    }
}

fn passing(rows: &Rows, halts: &[bool], instant: &[bool]) -> Vec<usize> {
    let moving: Vec<bool> = instant.iter().zip(halts).map(|(&i, &h)| i && !h).collect();
    let steps = rows.iter().zip(&moving);
    let steps = steps.map(|(row, &moves)| row.columns().filter(move |_| moves));
    let backwards = Graph::new(steps).reversed(moving.len());
    let leads_on = backwards.closure(&complement(&moving));
    (0..moving.len())
        .filter(|&state| moving[state] && leads_on[state])
        .collect()
}
