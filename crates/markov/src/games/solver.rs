//! The settings of a solve, and the two ways to run it.

use std::convert::identity;

use super::solution::Solution;
use super::table::{Position, Table};
use crate::answers::Method;
use crate::budget::Budget;
use crate::choices::Choices;
use crate::context::Context;
use crate::fixed::Precision;
use crate::fraction::Fraction;
use crate::limits::MAX_GAME_STATES;
use crate::{BigRational, Bounds, Control, Error, Result, Simd, State, optimise};

/// Solves a game from a start and a function that describes each state.
#[derive(Debug, Clone)]
pub struct GameSolver {
    endless: i64,
    max_states: usize,
    context: Context,
}

impl Default for GameSolver {
    fn default() -> Self {
        Self {
            endless: 0,
            max_states: MAX_GAME_STATES,
            context: Context::default(),
        }
    }
}

impl GameSolver {
    /// A solver for which endless play has the result 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the result of play that circles for ever or is stuck. Rewards on the way still count.
    #[must_use]
    pub fn with_endless(self, endless: i64) -> Self {
        Self { endless, ..self }
    }

    /// Refuses a game with more states than this, or than [`MAX_GAME_STATES`].
    #[must_use]
    pub fn with_max_states(self, states: usize) -> Self {
        let max_states = states.min(MAX_GAME_STATES);
        Self { max_states, ..self }
    }

    /// Reports the progress of every question to `control`, and stops with [`Error::Cancelled`]
    /// once it is cancelled.
    #[must_use]
    pub fn with_control(mut self, control: Control) -> Self {
        self.context.control = control;
        self
    }

    /// Solves with these vector instructions, in place of the best that the CPU has. The answers
    /// are the same.
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.context.simd = simd;
        self
    }

    /// The exact values of all states that `rules` leads to from `start`.
    ///
    /// # Errors
    ///
    /// If the game or its fractions are too large, or the solve is stopped. If endless play can
    /// collect rewards of both signs, or makes the start's payoff infinite.
    pub fn exact<S: State, A>(
        &self,
        start: S,
        rules: impl FnMut(&S, Position<'_, S, A>) -> Result<()>,
    ) -> Result<Solution<S, A, BigRational>> {
        self.solve(start, rules, Method::Exact(identity))
    }

    /// Proved bounds on the same values, at most `10^-digits` apart.
    ///
    /// # Errors
    ///
    /// Those of [`exact`](Self::exact), though far larger games fit.
    pub fn bounds<S: State, A>(
        &self,
        start: S,
        rules: impl FnMut(&S, Position<'_, S, A>) -> Result<()>,
        digits: usize,
    ) -> Result<Solution<S, A, Bounds>> {
        self.solve(
            start,
            rules,
            Method::Bounded(Precision::new(digits)?, identity),
        )
    }

    fn solve<S: State, A, V>(
        &self,
        start: S,
        rules: impl FnMut(&S, Position<'_, S, A>) -> Result<()>,
        method: Method<Option<V>>,
    ) -> Result<Solution<S, A, V>> {
        let mut budget = Budget::new(&self.context);
        let table = Table::explore(start, rules, self.endless, self.max_states, &mut budget)?;
        let rewards = table.rewards();
        let reward = |row: usize| rewards[table.reward_indices[row] as usize].clone();
        let choices = Choices::grouped(table.rows, &table.counts);
        let endless = Fraction::whole(self.endless.into());
        let (solved, leader) = optimise::game(
            &choices,
            table.goals,
            &reward,
            endless,
            method,
            &self.context,
        )?;
        Solution::new(table.states, table.actions, solved)
            .ok_or(Error::InfinitePayoff { loser: leader })
    }
}
