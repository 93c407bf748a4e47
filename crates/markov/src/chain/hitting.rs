//! Whether a target is ever reached, and what it takes to get there.

use crate::budget::Budget;
use crate::context::Context;
use crate::fraction::Fraction;
use crate::graph::{Graph, complement};
use crate::optimise::Constants;
use crate::rows::Rows;
use crate::solver::{Equation, Solver};
use crate::states::mask;
use crate::{BigRational, Chain, Moments, Result, Values};

impl<S> Chain<S> {
    /// The mean and variance of the number of steps to the target.
    pub fn step_moments(&self, target: impl FnMut(&S) -> bool) -> Result<Moments<'_, S>> {
        self.moments(target, &self.step_count())
    }

    /// The mean and variance of the total that [`reward`](Self::reward) describes.
    pub fn reward_moments(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
    ) -> Result<Moments<'_, S>> {
        self.moments(target, &self.tabulate(reward))
    }

    fn moments(&self, target: impl FnMut(&S) -> bool, reward: Constants) -> Result<Moments<'_, S>> {
        let hitting = Hitting::new(&self.rows, mask(&self.states, target));
        let means = hitting.total(reward, &self.context)?;
        let variances = hitting.variances(reward, &means, &self.context)?;
        Ok(Moments {
            mean: Values::expectations(&self.states, means, &hitting.certain),
            variance: Values::expectations(&self.states, variances, &hitting.certain),
        })
    }
}

/// What the graph alone says about reaching a target.
pub(super) struct Hitting<'a> {
    rows: &'a Rows,
    pub(super) target: Vec<bool>,
    pub(super) possible: Vec<bool>,
    pub(super) certain: Vec<bool>,
}

impl<'a> Hitting<'a> {
    pub(super) fn new(rows: &'a Rows, target: Vec<bool>) -> Self {
        let steps = rows.iter().zip(&target);
        let steps = steps.map(|(row, &ends)| row.columns().filter(move |_| !ends));
        let backwards = Graph::new(steps).reversed(rows.len());
        let possible = backwards.closure(&target);
        let certain = complement(&backwards.closure(&complement(&possible)));
        Self {
            rows,
            target,
            possible,
            certain,
        }
    }

    /// The states outside the target that can reach it.
    pub(super) fn on_the_way(&self) -> Vec<usize> {
        (0..self.rows.len())
            .filter(|&state| self.is_on_the_way(state))
            .collect()
    }

    fn is_on_the_way(&self, state: usize) -> bool {
        self.possible[state] && !self.target[state]
    }

    /// Whether some way from the `starts` to the target passes a `timed` state twice.
    pub(super) fn can_cycle_from(&self, starts: &[bool], timed: impl Fn(usize) -> bool) -> bool {
        let graph = Graph::new(
            self.rows
                .iter()
                .enumerate()
                .map(|(state, row)| row.columns().filter(move |_| self.is_on_the_way(state))),
        );
        let reached = graph.closure(starts);
        let components = graph.components();
        (0..components.len()).any(|index| {
            graph.has_cycle(&components, index)
                && components.successors(index).any(|s| reached[s] && timed(s))
        })
    }

    pub(super) fn chances(
        &self,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<Vec<Fraction>> {
        let known = Fraction::indicators(&self.certain);
        let unknown = |state: usize| self.possible[state] && !self.certain[state];
        self.solve(known, unknown, &|_| Fraction::zero(), solver, budget)
    }

    /// The mean total reward from the states that are certain to arrive, and 0 at the others.
    pub(super) fn total(&self, reward: Constants, context: &Context) -> Result<Vec<Fraction>> {
        let unknown = |state: usize| self.certain[state] && !self.target[state];
        self.solve(
            vec![Fraction::zero(); self.rows.len()],
            unknown,
            reward,
            &mut Solver::new(self.rows.len()),
            &mut Budget::new(context),
        )
    }

    fn variances(
        &self,
        reward: Constants,
        means: &[Fraction],
        context: &Context,
    ) -> Result<Vec<Fraction>> {
        // With X = r + Y for the rest Y of the way, E[X²] = r (2 E[X] - r) + E[Y²].
        let square = |state: usize| {
            let (reward, mean) = (reward(state), &means[state]);
            reward.times(&mean.plus(mean).minus(&reward))
        };
        let pairs = self.total(&square, context)?.into_iter().zip(means);
        Ok(pairs
            .map(|(square, mean)| square.minus(&mean.times(mean)))
            .collect())
    }

    fn solve(
        &self,
        mut values: Vec<Fraction>,
        unknown: impl Fn(usize) -> bool,
        reward: Constants,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<Vec<Fraction>> {
        let unknown: Vec<usize> = (0..values.len()).filter(|&state| unknown(state)).collect();
        let equation = |state| Equation {
            constant: reward(state),
            row: self.rows.row(state),
        };
        solver.solve(&unknown, &equation, &mut values, budget)?;
        Ok(values)
    }
}
