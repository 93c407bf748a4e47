//! Proved bounds and discounts. For these a chain is solved as a process with one action a state.

use crate::answers::Method;
use crate::choices::Choices;
use crate::fraction::Fraction;
use crate::optimise::{self, Constants};
use crate::states::mask;
use crate::{BigRational, Bounds, Chain, Expectation, Goal, Result, Values};

impl<S> Chain<S> {
    /// Proved bounds on [`reach`](Self::reach), at most `10^-digits` apart. They cost far less than
    /// long fractions do.
    ///
    /// ```
    /// use oddsmith_markov::{Chain, Distribution, ratio};
    ///
    /// // The gambler's ruin, from 300 coins.
    /// let flip = Distribution::uniform([-1, 1])?;
    /// let chain = Chain::explore([300], 2000, |&coins| match coins {
    ///     0 | 900 => Distribution::certain(coins),
    ///     _ => flip.map(|change| coins + change),
    /// })?;
    /// let bounds = chain.reach_bounds(|&coins| coins == 900, 12)?.start();
    /// assert!(bounds.contains(&ratio(1, 3)));
    /// assert!(bounds.upper() - bounds.lower() <= ratio(1, 1_000_000_000_000));
    /// # Ok::<(), oddsmith_markov::Error>(())
    /// ```
    pub fn reach_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds>> {
        let method = Method::bounded_chance(digits)?;
        let target = mask(&self.states, target);
        let solved = optimise::reach(&self.choices(), Goal::Min, &target, method, &self.context)?;
        Ok(Values::new(&self.states, solved.answers))
    }

    /// Proved bounds on [`steps`](Self::steps), at most `10^-digits` apart.
    pub fn steps_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds<Expectation>>> {
        let steps = |state| Fraction::indicator(self.takes_time(state));
        self.total(target, &steps, None, Method::bounded_mean(digits)?)
    }

    /// Proved bounds on [`reward`](Self::reward), at most `10^-digits` apart.
    pub fn reward_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds<Expectation>>> {
        self.total(
            target,
            &self.tabulate(reward),
            None,
            Method::bounded_mean(digits)?,
        )
    }

    /// [`reward`](Self::reward), where what is collected after `t` turns counts `discount^t` times.
    ///
    /// With a discount below 1 the total is finite even if the target is never reached, so
    /// `|_| false` will do for one.
    ///
    /// # Errors
    ///
    /// If the discount is not from 0 to 1.
    pub fn discounted_reward(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
        discount: &BigRational,
    ) -> Result<Values<'_, S, Expectation>> {
        self.total(target, &self.tabulate(reward), Some(discount), Method::MEAN)
    }

    /// Proved bounds on [`discounted_reward`](Self::discounted_reward), at most `10^-digits` apart.
    ///
    /// # Errors
    ///
    /// If the discount is not from 0 to 1.
    pub fn discounted_reward_bounds(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
        discount: &BigRational,
        digits: usize,
    ) -> Result<Values<'_, S, Bounds<Expectation>>> {
        let method = Method::bounded_mean(digits)?;
        self.total(target, &self.tabulate(reward), Some(discount), method)
    }

    fn total<V>(
        &self,
        target: impl FnMut(&S) -> bool,
        rewards: Constants,
        discount: Option<&BigRational>,
        method: Method<V>,
    ) -> Result<Values<'_, S, V>> {
        let (choices, target) = (self.choices(), mask(&self.states, target));
        let solved = optimise::total(
            &choices,
            Goal::Max,
            &target,
            rewards,
            discount,
            method,
            &self.context,
        )?;
        Ok(Values::new(&self.states, solved.answers))
    }

    fn choices(&self) -> Choices {
        let mut choices = Choices::grouped(self.rows.clone(), &vec![1; self.rows.len()]);
        choices.instant[..self.instant.len()].copy_from_slice(&self.instant);
        choices
    }
}
