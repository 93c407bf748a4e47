//! Each question of a [`Query`](crate::Query) in one call.

use crate::{BigRational, Bounds, DecisionProcess, Expectation, Goal, Optimum, Plan, Result};

/// Shorthands for the questions of [`exact`](Self::exact) and [`bounded`](Self::bounded), which
/// [`Query`](crate::Query) describes in full.
impl<S, A> DecisionProcess<S, A> {
    /// The least or greatest probability of ever reaching the target.
    pub fn reach(&self, goal: Goal, target: impl FnMut(&S) -> bool) -> Result<Optimum<'_, S, A>> {
        self.exact().reach(goal, target)
    }

    /// Proved bounds on [`reach`](Self::reach).
    pub fn reach_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds>> {
        self.bounded(digits)?.reach(goal, target)
    }

    /// The least or greatest probability of reaching the target within `turns` steps.
    pub fn reach_within(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Plan<'_, S, A>> {
        self.exact().reach_within(goal, target, turns)
    }

    /// Proved bounds on [`reach_within`](Self::reach_within).
    pub fn reach_within_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        turns: usize,
        digits: usize,
    ) -> Result<Plan<'_, S, A, Bounds>> {
        self.bounded(digits)?.reach_within(goal, target, turns)
    }

    /// The least or greatest expected number of steps to the target.
    pub fn steps(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        self.exact().steps(goal, target)
    }

    /// Proved bounds on [`steps`](Self::steps).
    pub fn steps_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds<Expectation>>> {
        self.bounded(digits)?.steps(goal, target)
    }

    /// The least or greatest expected total reward on the way to the target.
    pub fn reward(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S, &A) -> BigRational,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        self.exact().reward(goal, target, reward)
    }

    /// Proved bounds on [`reward`](Self::reward).
    pub fn reward_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S, &A) -> BigRational,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds<Expectation>>> {
        self.bounded(digits)?.reward(goal, target, reward)
    }

    /// The least or greatest expected discounted reward.
    pub fn discounted_reward(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S, &A) -> BigRational,
        discount: &BigRational,
    ) -> Result<Optimum<'_, S, A, Expectation>> {
        self.exact()
            .discounted_reward(goal, target, reward, discount)
    }

    /// Proved bounds on [`discounted_reward`](Self::discounted_reward).
    pub fn discounted_reward_bounds(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S, &A) -> BigRational,
        discount: &BigRational,
        digits: usize,
    ) -> Result<Optimum<'_, S, A, Bounds<Expectation>>> {
        self.bounded(digits)?
            .discounted_reward(goal, target, reward, discount)
    }
}
