//! The best that a policy can do within a number of turns.

use std::fmt;

use crate::answers::Method;
use crate::horizon::History;
use crate::limits::MAX_PLAN;
use crate::optimise::{self, Observer};
use crate::states::{indices, mask};
use crate::{BigRational, DecisionProcess, Error, Goal, Query, Result, State, Values};

/// The optimal chances with a number of turns in hand, and the policy, which changes as they run out.
#[derive(Clone)]
pub struct Plan<'a, S, A, V = BigRational> {
    process: &'a DecisionProcess<S, A>,
    values: Values<'a, S, V>,
    /// Each policy with the fewest turns left for which it holds.
    policies: Vec<(usize, Vec<u32>)>,
    turns: usize,
}

impl<'a, S: State, A, V> Plan<'a, S, A, V> {
    /// The optimal chances with all the turns in hand.
    pub fn values(&self) -> &Values<'a, S, V> {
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

impl<S: fmt::Debug, A, V: fmt::Debug> fmt::Debug for Plan<'_, S, A, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("values", &self.values)
            .finish_non_exhaustive()
    }
}

impl<'a, S, A, P, E> Query<'a, DecisionProcess<S, A>, P, E> {
    /// The least or greatest probability of reaching the target within `turns` steps.
    pub fn reach_within(
        &self,
        goal: Goal,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Plan<'a, S, A, P>> {
        let process = self.model;
        let mut policies: Vec<(usize, Vec<u32>)> = Vec::new();
        let record: Observer = &mut |turn, _, policy| {
            if policies.last().is_none_or(|(_, last)| last != policy) {
                policies.push((turn, policy.to_vec()));
            }
            let decisions = policies.len() as u64 * policy.len() as u64;
            Error::check("decisions in a plan", decisions, MAX_PLAN as u64)
        };
        let target = self.target(target);
        let answers = optimise::reach_within(self.task(goal, &target), turns, self.chance, record)?;
        let values = Values::new(&process.states, answers).only_from(self.start.as_ref());
        Ok(Plan {
            process,
            values,
            policies,
            turns,
        })
    }
}

impl<S: State, A> DecisionProcess<S, A> {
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
        let (query, target) = (self.exact(), mask(&self.states, target));
        let record: Observer = &mut |turn, values, _| history.record(turn, values);
        optimise::reach_within(query.task(goal, &target), turns, Method::CHANCE, record)?;
        Ok(history.finish())
    }
}
