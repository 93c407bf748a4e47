//! The best that a policy can do within a number of turns.

use std::fmt;

use super::analysis::{Analysis, Role};
use super::optimiser::Optimiser;
use crate::budget::Budget;
use crate::fraction::Fraction;
use crate::horizon::{Forecast, History};
use crate::limits::MAX_PLAN;
use crate::states::{indices, mask};
use crate::{BigRational, DecisionProcess, Error, Goal, Result, State, Values};

/// The optimal chances with a number of turns in hand, and the policy, which changes as they run out.
#[derive(Clone)]
pub struct Plan<'a, S, A> {
    process: &'a DecisionProcess<S, A>,
    values: Values<'a, S>,
    /// Each policy with the fewest turns left for which it holds.
    policies: Vec<(usize, Vec<u32>)>,
    turns: usize,
}

impl<'a, S: State, A> Plan<'a, S, A> {
    /// The optimal chances with all the turns in hand.
    pub fn values(&self) -> &Values<'a, S> {
        &self.values
    }

    /// The action to take in `state` with `turns_left`.
    ///
    /// `None` if the state has no actions or is not in the process, or the plan has fewer turns.
    pub fn action(&self, state: &S, turns_left: usize) -> Option<&'a A> {
        let later = self
            .policies
            .partition_point(|&(from, _)| from <= turns_left);
        let action = self.process.action_in(&self.policies[later - 1].1, state);
        action.filter(|_| turns_left <= self.turns)
    }
}

impl<S: fmt::Debug, A> fmt::Debug for Plan<'_, S, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("values", &self.values)
            .finish_non_exhaustive()
    }
}

impl<S: State, A> DecisionProcess<S, A> {
    /// The least or greatest chance of reaching the target within `turns` steps.
    pub fn reach_within(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Plan<'_, S, A>> {
        let mut policies: Vec<(usize, Vec<u32>)> = Vec::new();
        let chances = self.sweep(
            goal,
            &mask(&self.states, target),
            turns,
            &mut |turn, _, policy| {
                if policies.last().is_none_or(|(_, last)| last != policy) {
                    policies.push((turn, policy.to_vec()));
                }
                let decisions = policies.len() as u64 * policy.len() as u64;
                Error::check("decisions in a plan", decisions, MAX_PLAN as u64)
            },
        )?;
        let values = Values::chances(&self.states, chances);
        Ok(Plan {
            process: self,
            values,
            policies,
            turns,
        })
    }

    /// For each of the `starts`, the least or greatest chance of reaching the target with 0, 1, ...,
    /// `turns` steps in hand. Each number of steps has its own policy.
    ///
    /// # Errors
    ///
    /// If a start is not a state of the process.
    pub fn reach_by_turn(
        &self,
        goal: Goal,
        starts: &[S],
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Vec<Vec<BigRational>>> {
        let mut history = History::new(indices(&self.states, starts)?, turns)?;
        let target = mask(&self.states, target);
        self.sweep(goal, &target, turns, &mut |turn, values, _| {
            history.record(turn, values)
        })?;
        Ok(history.finish())
    }
}

/// Called after each turn with the turns left, the values and the policy.
type Observer<'a> = &'a mut dyn FnMut(usize, &[Fraction], &[u32]) -> Result<()>;

impl<S, A> DecisionProcess<S, A> {
    /// Backward induction over the turns. An action that takes a turn has a known value, from the
    /// round with one turn fewer. Only the instant actions leave something to solve in each round.
    fn sweep(
        &self,
        goal: Goal,
        target: &[bool],
        turns: usize,
        observe: Observer,
    ) -> Result<Vec<Fraction>> {
        let choices = &self.choices;
        let mut forecast = Forecast::new(turns, choices.rows.transitions(), &self.stop)?;
        let role = |row: usize| {
            if choices.instant[row] {
                Role::Linked
            } else {
                Role::Exit
            }
        };
        let mut optimiser = Optimiser::new(
            Analysis::for_reach(choices, goal, target, role),
            goal,
            false,
        );
        let mut budget = Budget::new(&self.stop);
        let mut later = vec![Fraction::zero(); target.len()];
        for turn in 0..=turns {
            let mut values = Fraction::indicators(target);
            let constants = |row: usize| match role(row) {
                Role::Exit => choices.rows.row(row).mean(&later),
                _ => Fraction::zero(),
            };
            budget.release_to(0);
            optimiser.run(&constants, &mut values, &mut budget)?;
            forecast.record_values(turn, &values)?;
            observe(turn, &values, &optimiser.analysis.policy)?;
            later = values;
        }
        Ok(later)
    }
}
