//! The questions about reaching a target, each evaluated exactly or with bounds.
//!
//! Bounds and discounts treat the chain as a decision process with one action in each state. Plain
//! exact questions have no policy to find, so they go straight to the linear solver.

use super::countdown::Countdown;
use super::hitting::Hitting;
use crate::answers::{Answers, Method};
use crate::budget::Budget;
use crate::choices::Choices;
use crate::enclosure::Shortener;
use crate::fraction::Fraction;
use crate::optimise::{self, Constants, Task};
use crate::rewards::Rewards;
use crate::solver::Solver;
use crate::start::StartRow;
use crate::states::mask;
use crate::{BigRational, BoundedQuery, Chain, Goal, Query, Result, Start, State, Values};

impl<S> Chain<S> {
    /// Asks questions in exact fractions.
    pub fn exact(&self) -> Query<'_, Self> {
        Query::exact(self)
    }

    /// Asks questions with proved bounds to `digits` digits, as [`Query`] describes. On a large
    /// chain they cost far less than fractions do.
    ///
    /// # Errors
    ///
    /// If `digits` is more than [`MAX_BOUND_DIGITS`](crate::limits::MAX_BOUND_DIGITS).
    pub fn bounded(&self, digits: usize) -> Result<BoundedQuery<'_, Self>> {
        Query::bounded(self, digits)
    }

    pub(super) fn choices(&self) -> Choices {
        let mut choices = Choices::grouped(self.rows.clone(), &vec![1; self.rows.len()]);
        choices.instant[..self.instant.len()].copy_from_slice(&self.instant);
        choices
    }

    pub(super) fn step_count(&self) -> impl Fn(usize) -> Fraction {
        |state| Fraction::indicator(self.takes_time(state))
    }

    pub(super) fn tabulate(
        &self,
        reward: impl FnMut(&S) -> BigRational,
    ) -> impl Fn(usize) -> Fraction {
        let rewards: Rewards = self.states.iter().map(reward).collect();
        move |state| rewards.get(state)
    }
}

impl<'a, S, P, E> Query<'a, Chain<S>, P, E> {
    /// Answers the questions about a target for this start alone. Only the states that it can reach
    /// are solved, and only its own bounds are brought to significant digits.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain.
    pub fn only_from(self, start: &impl Start<S>) -> Result<Self>
    where
        S: State,
    {
        let start = Some(StartRow::new(&self.model.states, start)?);
        Ok(Self { start, ..self })
    }

    /// The probability of ever reaching the target, from each state.
    pub fn reach(&self, target: impl FnMut(&S) -> bool) -> Result<Values<'a, S, P>> {
        self.reach_mask(
            mask(&self.model.states, target),
            &mut Solver::new(self.model.rows.len()),
            &mut Budget::new(&self.model.context),
        )
    }

    /// Several exact questions can share one `solver` and one `budget`.
    pub(super) fn reach_mask(
        &self,
        target: Vec<bool>,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<Values<'a, S, P>> {
        let (chain, target) = (self.model, self.cut_off(target));
        let answers = match self.chance {
            Method::Exact(finish) => {
                let finite = vec![true; target.len()];
                let chances = Hitting::new(&chain.rows, target).chances(solver, budget)?;
                Answers::exact(chances, finite, finish)
            }
            method => {
                optimise::reach(self.task(&chain.choices(), Goal::Min, &target), method)?.answers
            }
        };
        Ok(self.values(answers))
    }

    /// The probability of having reached the target by step `turns`, from each state.
    pub fn reach_within(
        &self,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Values<'a, S, P>> {
        let (chain, target) = (self.model, self.cut_off(mask(&self.model.states, target)));
        let countdown = Countdown::to_reach(chain, &target)?;
        let mut shortener = self
            .chance
            .precision()
            .map(|precision| Shortener::new(precision, target.len()));
        let chances = chain.sweep(countdown, turns, shortener.as_mut(), &mut |_, _| Ok(()))?;
        Ok(self.values(
            self.chance
                .of_chances(chances, shortener.as_ref().map(|rounded| (rounded, turns))),
        ))
    }

    /// The expected number of steps to the target. It is infinite from a state that may miss it.
    pub fn steps(&self, target: impl FnMut(&S) -> bool) -> Result<Values<'a, S, E>> {
        self.total(target, &self.model.step_count(), None)
    }

    /// The expected total of `reward` over the states that are left on the way to the target.
    ///
    /// It is infinite from a state that may miss the target, whatever is collected.
    pub fn reward(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
    ) -> Result<Values<'a, S, E>> {
        self.total(target, &self.model.tabulate(reward), None)
    }

    /// [`reward`](Self::reward), where what is collected after `t` turns is multiplied by `discount^t`.
    ///
    /// With a discount below 1 the total is finite even if the target is never reached, so
    /// `|_| false` will do for a target.
    ///
    /// # Errors
    ///
    /// If the discount is not from 0 to 1.
    pub fn discounted_reward(
        &self,
        target: impl FnMut(&S) -> bool,
        reward: impl FnMut(&S) -> BigRational,
        discount: &BigRational,
    ) -> Result<Values<'a, S, E>> {
        self.total(target, &self.model.tabulate(reward), Some(discount))
    }

    fn total(
        &self,
        target: impl FnMut(&S) -> bool,
        rewards: Constants,
        discount: Option<&BigRational>,
    ) -> Result<Values<'a, S, E>> {
        let (chain, target) = (self.model, self.cut_off(mask(&self.model.states, target)));
        let answers = match (self.mean, discount) {
            (Method::Exact(finish), None) => {
                let hitting = Hitting::new(&chain.rows, target);
                Answers::exact(
                    hitting.total(rewards, &chain.context)?,
                    hitting.certain,
                    finish,
                )
            }
            (method, _) => {
                optimise::total(
                    self.task(&chain.choices(), Goal::Max, &target),
                    rewards,
                    discount,
                    method,
                )?
                .answers
            }
        };
        Ok(self.values(answers))
    }

    fn cut_off(&self, mut target: Vec<bool>) -> Vec<bool> {
        if let Some(start) = &self.start {
            start.cut_off(&mut target, |state| self.model.rows.row(state).columns());
        }
        target
    }

    fn task<'t>(&'t self, choices: &'t Choices, goal: Goal, target: &'t [bool]) -> Task<'t> {
        Task {
            choices,
            goal,
            target,
            start: self.start.as_ref(),
            context: &self.model.context,
        }
    }

    fn values<V>(&self, answers: Answers<V>) -> Values<'a, S, V> {
        Values::new(&self.model.states, answers).only_from(self.start.as_ref())
    }
}
