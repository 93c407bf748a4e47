//! The best that a policy can do when there is no limit on turns, exactly or with bounds.

use num_traits::{One, Signed};

use crate::fraction::Fraction;
use crate::optimise::{self, Constants, Solved, Task};
use crate::rewards::Rewards;
use crate::start::StartRow;
use crate::states::mask;
use crate::{
    BigRational, BoundedQuery, DecisionProcess, Error, Goal, Optimum, Query, Result, Start, State,
    Values,
};

impl<S, A> DecisionProcess<S, A> {
    /// Asks questions in exact fractions.
    pub fn exact(&self) -> Query<'_, Self> {
        Query::exact(self)
    }

    /// Asks questions with proved bounds to `digits` digits, as [`Query`] describes. What the
    /// policy of an answer achieves is within its bounds too.
    ///
    /// # Errors
    ///
    /// If `digits` is more than [`MAX_BOUND_DIGITS`](crate::limits::MAX_BOUND_DIGITS).
    pub fn bounded(&self, digits: usize) -> Result<BoundedQuery<'_, Self>> {
        Query::bounded(self, digits)
    }
}

impl<'a, S, A, P, E> Query<'a, DecisionProcess<S, A>, P, E> {
    /// Answers the questions for this start alone, as for a chain. The policy of an answer then holds
    /// in the states that the start can reach, and is arbitrary in the others.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the process.
    pub fn only_from(self, start: &impl Start<S>) -> Result<Self>
    where
        S: State,
    {
        let start = Some(StartRow::new(&self.model.states, start)?);
        Ok(Self { start, ..self })
    }

    /// The least or greatest probability of ever reaching the target.
    pub fn reach(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
    ) -> Result<Optimum<'a, S, A, P>> {
        let target = self.target(target);
        let solved = optimise::reach(self.task(goal, &target), self.chance)?;
        Ok(self.optimum(solved))
    }

    /// The least or greatest expected number of steps to the target. Instant actions are not counted.
    ///
    /// A policy that may miss the target takes infinitely many.
    pub fn steps(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
    ) -> Result<Optimum<'a, S, A, E>> {
        let steps = |row: usize| Fraction::indicator(!self.model.choices.instant[row]);
        self.total(goal, &self.target(target), &steps, None)
    }

    /// The least or greatest expected total of `reward`, or of a cost, over the actions that are
    /// taken on the way to the target.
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
    ) -> Result<Optimum<'a, S, A, E>> {
        self.discounted_reward(goal, target, reward, &BigRational::one())
    }

    /// [`reward`](Self::reward), where what is collected after `t` turns is multiplied by `discount^t`.
    ///
    /// With a discount below 1 the total is finite even if the target is never reached, so
    /// `|_| false` will do for a target. Actions that take a turn may then have negative rewards.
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
        mut reward: impl FnMut(&S, &A) -> BigRational,
        discount: &BigRational,
    ) -> Result<Optimum<'a, S, A, E>> {
        let (choices, target) = (&self.model.choices, self.target(target));
        let discount = Some(discount).filter(|discount| !discount.is_one());
        let checked = |(row, (state, action)): (usize, (&S, Option<&A>))| {
            let counted = action.filter(|_| !target[choices.owners[row] as usize]);
            let value = counted
                .map(|action| reward(state, action))
                .unwrap_or_default();
            if value.is_negative() && (discount.is_none() || choices.instant[row]) {
                return Err(Error::NegativeReward(Box::new(value)));
            }
            Ok(value)
        };
        let rewards: Rewards = self
            .model
            .labelled()
            .enumerate()
            .map(checked)
            .collect::<Result<_>>()?;
        self.total(goal, &target, &|row| rewards.get(row), discount)
    }

    fn total(
        &self,
        goal: Goal,
        target: &[bool],
        rewards: Constants,
        discount: Option<&BigRational>,
    ) -> Result<Optimum<'a, S, A, E>> {
        let solved = optimise::total(self.task(goal, target), rewards, discount, self.mean)?;
        Ok(self.optimum(solved))
    }

    pub(super) fn target(&self, target: impl FnMut(&S) -> bool) -> Vec<bool> {
        let mut target = mask(&self.model.states, target);
        if let Some(start) = &self.start {
            start.cut_off(&mut target, |state| self.model.choices.successors(state));
        }
        target
    }

    pub(super) fn task<'t>(&'t self, goal: Goal, target: &'t [bool]) -> Task<'t> {
        let DecisionProcess {
            choices, context, ..
        } = self.model;
        Task {
            choices,
            goal,
            target,
            start: self.start.as_ref(),
            context,
        }
    }

    fn optimum<V>(&self, Solved { answers, policy }: Solved<V>) -> Optimum<'a, S, A, V> {
        Optimum {
            process: self.model,
            values: Values::new(&self.model.states, answers).only_from(self.start.as_ref()),
            policy,
        }
    }
}
