//! Each question of a [`Query`](crate::Query) in one call.

use crate::{BigRational, Bounds, Chain, Expectation, Result, Values};

/// Shorthands for the questions of [`exact`](Self::exact) and [`bounded`](Self::bounded), which
/// [`Query`](crate::Query) describes in full.
impl<S> Chain<S> {
    /// The probability of ever reaching the target.
    pub fn reach(&self, target: impl FnMut(&S) -> bool) -> Result<Values<'_, S>> {
        self.exact().reach(target)
    }

    /// Proved bounds on [`reach`](Self::reach).
    pub fn reach_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds>> {
        self.bounded(digits)?.reach(target)
    }

    /// The probability of reaching the target within `turns` steps.
    pub fn reach_within(
        &self,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Values<'_, S>> {
        self.exact().reach_within(target, turns)
    }

    /// Proved bounds on [`reach_within`](Self::reach_within).
    pub fn reach_within_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        turns: usize,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds>> {
        self.bounded(digits)?.reach_within(target, turns)
    }

    /// The expected number of steps to the target.
    pub fn steps(&self, target: impl FnMut(&S) -> bool) -> Result<Values<'_, S, Expectation>> {
        self.exact().steps(target)
    }

    /// Proved bounds on [`steps`](Self::steps).
    pub fn steps_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds<Expectation>>> {
        self.bounded(digits)?.steps(target)
    }

    /// The expected total reward on the way to the target.
    pub fn reward(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
    ) -> Result<Values<'_, S, Expectation>> {
        self.exact().reward(target, reward)
    }

    /// Proved bounds on [`reward`](Self::reward).
    pub fn reward_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds<Expectation>>> {
        self.bounded(digits)?.reward(target, reward)
    }

    /// The expected discounted reward.
    pub fn discounted_reward(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
        discount: &BigRational,
    ) -> Result<Values<'_, S, Expectation>> {
        self.exact().discounted_reward(target, reward, discount)
    }

    /// Proved bounds on [`discounted_reward`](Self::discounted_reward).
    pub fn discounted_reward_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
        discount: &BigRational,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds<Expectation>>> {
        self.bounded(digits)?
            .discounted_reward(target, reward, discount)
    }
}
