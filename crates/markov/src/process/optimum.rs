//! The best that a policy can do when there is no limit on turns.

use std::fmt;

use num_traits::{One, Signed};

use crate::answers::Method;
use crate::fraction::Fraction;
use crate::optimise::{self, Constants, Solved};
use crate::states::mask;
use crate::{
    BigRational, Bounds, Chain, DecisionProcess, Error, Expectation, Goal, Result, State, Values,
};

/// The optimal value of every state, and a policy that achieves them all.
///
/// If the values are [`Bounds`], then what the policy achieves is within them too.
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
            context,
            ..
        } = self.process;
        let chosen = self.policy.iter().map(|&row| row as usize);
        let mut instant = chosen.clone().map(|row| choices.instant[row]);
        Chain::new(states.clone(), choices.rows.select(chosen))
            .with_instant_states(|_| instant.next() == Some(true))
            .with_context(context)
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
        self.chance(goal, target, Method::CHANCE)
    }

    /// Proved bounds on [`reach`](Self::reach), at most `10^-digits` apart.
    pub fn reach_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds>> {
        self.chance(goal, target, Method::bounded_chance(digits)?)
    }

    /// The least or greatest mean number of steps to the target. Instant actions are not counted.
    ///
    /// A policy that may miss the target takes infinitely many.
    pub fn steps(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        self.time(goal, target, Method::MEAN)
    }

    /// Proved bounds on [`steps`](Self::steps), at most `10^-digits` apart.
    pub fn steps_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds<Expectation>>> {
        self.time(goal, target, Method::bounded_mean(digits)?)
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
        reward: impl FnMut(&S, &A) -> BigRational,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        self.collect(goal, target, reward, None, Method::MEAN)
    }

    /// Proved bounds on [`reward`](Self::reward), at most `10^-digits` apart.
    ///
    /// # Errors
    ///
    /// If an action outside the target has a negative reward.
    pub fn reward_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S, &A) -> BigRational,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds<Expectation>>> {
        self.collect(goal, target, reward, None, Method::bounded_mean(digits)?)
    }

    /// [`reward`](Self::reward), where what is collected after `t` turns counts `discount^t` times.
    ///
    /// With a discount below 1 the total is finite even if the target is never reached, so
    /// `|_| false` will do for one. Actions that take a turn may then have negative rewards.
    ///
    /// ```
    /// use oddsmith_markov::{DecisionProcess, Distribution, Goal, ratio};
    ///
    /// // Take 1 every turn, or invest one turn and take 2 ever after.
    /// let process = DecisionProcess::explore([1], 2, |&income| {
    ///     [("take", Distribution::certain(income)), ("invest", Distribution::certain(2))]
    /// })?;
    /// let pay = |&income: &i64, &action: &&str| ratio(if action == "take" { income } else { 0 }, 1);
    ///
    /// let patient = process.discounted_reward(Goal::Max, |_| false, pay, &ratio(9, 10))?;
    /// assert_eq!(patient.values().start(), ratio(18, 1));
    /// let hasty = process.discounted_reward(Goal::Max, |_| false, pay, &ratio(1, 3))?;
    /// assert_eq!(hasty.action(&1), Some(&"take"));
    /// # Ok::<(), oddsmith_markov::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the discount is not from 0 to 1, or an action that it does not shrink has a negative reward.
    pub fn discounted_reward(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S, &A) -> BigRational,
        discount: &BigRational,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        self.collect(goal, target, reward, Some(discount), Method::MEAN)
    }

    /// Proved bounds on [`discounted_reward`](Self::discounted_reward), at most `10^-digits` apart.
    ///
    /// # Errors
    ///
    /// Those of `discounted_reward`.
    pub fn discounted_reward_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S, &A) -> BigRational,
        discount: &BigRational,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds<Expectation>>> {
        self.collect(
            goal,
            target,
            reward,
            Some(discount),
            Method::bounded_mean(digits)?,
        )
    }

    fn chance<V>(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        method: Method<V>,
    ) -> Result<Optimum<'_, S, A, V>> {
        let target = mask(&self.states, target);
        Ok(self.optimum(optimise::reach(
            &self.choices,
            goal,
            &target,
            method,
            &self.context,
        )?))
    }

    fn time<V>(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        method: Method<V>,
    ) -> Result<Optimum<'_, S, A, V>> {
        let steps = |row: usize| Fraction::indicator(!self.choices.instant[row]);
        self.total(goal, &mask(&self.states, target), &steps, None, method)
    }

    fn collect<V>(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        mut reward: impl FnMut(&S, &A) -> BigRational,
        discount: Option<&BigRational>,
        method: Method<V>,
    ) -> Result<Optimum<'_, S, A, V>> {
        let target = mask(&self.states, target);
        let shrinks = discount.is_some_and(|discount| !discount.is_one());
        let mut rewards = Vec::with_capacity(self.actions.len());
        for (row, (state, action)) in self.labelled().enumerate() {
            let counted = action.filter(|_| !target[self.choices.owners[row] as usize]);
            let value = counted
                .map(|action| reward(state, action))
                .unwrap_or_default();
            if value.is_negative() && (!shrinks || self.choices.instant[row]) {
                return Err(Error::NegativeReward(Box::new(value)));
            }
            rewards.push(Fraction::from(&value));
        }
        self.total(goal, &target, &|row| rewards[row].clone(), discount, method)
    }

    fn total<V>(
        &self,
        goal: Goal,
        target: &[bool],
        rewards: Constants,
        discount: Option<&BigRational>,
        method: Method<V>,
    ) -> Result<Optimum<'_, S, A, V>> {
        let Self {
            choices, context, ..
        } = self;
        Ok(self.optimum(optimise::total(
            choices, goal, target, rewards, discount, method, context,
        )?))
    }

    fn optimum<V>(&self, Solved { answers, policy }: Solved<V>) -> Optimum<'_, S, A, V> {
        Optimum {
            process: self,
            values: Values::new(&self.states, answers),
            policy,
        }
    }
}
