//! The best that a policy can do when there is no limit on turns.

use std::fmt;

use num_traits::Signed;

use super::analysis::{Analysis, Role};
use super::optimiser::{Constants, Optimiser};
use crate::budget::Budget;
use crate::fraction::Fraction;

use crate::states::mask;
use crate::{BigRational, Chain, DecisionProcess, Error, Expectation, Goal, Result, State, Values};

/// The optimal value of every state, and a policy that achieves them all.
#[derive(Clone)]
pub struct Optimum<'a, S, A, V = BigRational> {
    process: &'a DecisionProcess<S, A>,
    values: Values<'a, S, V>,
    policy: Vec<u32>,
}

impl<'a, S: State, A, V> Optimum<'a, S, A, V> {
    /// The optimal values.
    pub fn values(&self) -> &Values<'a, S, V> {
        &self.values
    }

    /// The policy's action in `state`; `None` if it has no actions, or is not in the process.
    pub fn action(&self, state: &S) -> Option<&'a A> {
        self.process.action_in(&self.policy, state)
    }

    /// The chain that the process becomes under the policy.
    ///
    /// A state whose action is instant is an [instant state](Chain::with_instant_states), so means,
    /// variances and quantiles count turns as the optimum does.
    pub fn chain(&self) -> Chain<S> {
        let DecisionProcess {
            states,
            choices,
            stop,
            ..
        } = self.process;
        let chosen = self.policy.iter().map(|&row| row as usize);
        let mut instant = chosen.clone().map(|row| choices.instant[row]);
        Chain::new(states.clone(), choices.rows.select(chosen))
            .with_instant_states(|_| instant.next() == Some(true))
            .with_stop(stop.clone())
    }
}

impl<S: fmt::Debug, A, V: fmt::Debug> fmt::Debug for Optimum<'_, S, A, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Optimum")
            .field("values", &self.values)
            .finish_non_exhaustive()
    }
}

impl<S, A> DecisionProcess<S, A> {
    /// The least or greatest chance of ever reaching the target.
    pub fn reach(&self, goal: Goal, target: impl FnMut(&S) -> bool) -> Result<Optimum<'_, S, A>> {
        let target = mask(&self.states, target);
        let analysis = Analysis::for_reach(&self.choices, goal, &target, |_| Role::Linked);
        let mut optimiser = Optimiser::new(analysis, goal, true);
        let mut chances = Fraction::indicators(&target);
        optimiser.run(
            &|_| Fraction::zero(),
            &mut chances,
            &mut Budget::new(&self.stop),
        )?;
        Ok(Optimum {
            process: self,
            values: Values::chances(&self.states, chances),
            policy: optimiser.analysis.policy,
        })
    }

    /// The least or greatest mean number of steps to the target. Instant actions are not counted.
    ///
    /// A policy that may miss the target takes infinitely many.
    pub fn steps(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        let steps = |row: usize| Fraction::indicator(!self.choices.instant[row]);
        self.total(goal, &mask(&self.states, target), &steps)
    }

    /// The least or greatest mean total of `reward`, or of a cost, over the actions taken on the way
    /// to the target.
    ///
    /// A policy that may miss the target counts as infinite, whatever it collects.
    ///
    /// # Errors
    ///
    /// If an action outside the target has a negative reward.
    pub fn reward(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        mut reward: impl FnMut(&S, &A) -> BigRational,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        let target = mask(&self.states, target);
        let mut rewards = Vec::with_capacity(self.actions.len());
        for ((state, action), &owner) in self.labelled().zip(&self.choices.owners) {
            let counted = action.filter(|_| !target[owner as usize]);
            let value = counted
                .map(|action| reward(state, action))
                .unwrap_or_default();
            if value.is_negative() {
                return Err(Error::NegativeReward(Box::new(value)));
            }
            rewards.push(Fraction::from(&value));
        }
        self.total(goal, &target, &|row| rewards[row].clone())
    }

    fn total(
        &self,
        goal: Goal,
        target: &[bool],
        rewards: Constants,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        let mut budget = Budget::new(&self.stop);
        let analysis = Analysis::for_reward(&self.choices, goal, target, &mut budget)?;
        let finite: Vec<bool> = analysis
            .unknown
            .iter()
            .zip(target)
            .map(|(a, b)| a | b)
            .collect();
        let mut optimiser = Optimiser::new(analysis, goal, true);
        let mut totals = vec![Fraction::zero(); target.len()];
        optimiser.run(rewards, &mut totals, &mut budget)?;
        Ok(Optimum {
            process: self,
            values: Values::expectations(&self.states, totals, &finite),
            policy: optimiser.analysis.policy,
        })
    }
}
