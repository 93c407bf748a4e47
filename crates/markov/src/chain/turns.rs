//! Reaching a target within a number of steps.

use crate::fraction::Fraction;
use crate::horizon::{Forecast, History};
use crate::rows::Rows;
use crate::states::{indices, mask};
use crate::{BigRational, Chain, Result, State, Values};

impl<S: State> Chain<S> {
    /// The chance of having reached the target by step `turns`, from each state.
    pub fn reach_within(
        &self,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Values<'_, S>> {
        let target = mask(&self.states, target);
        let chances = sweep(self, &target, &target, turns, &mut |_, _| Ok(()))?;
        Ok(Values::chances(&self.states, chances))
    }

    /// For each of the `starts`, the chance of having reached the target by step 0, 1, ..., `turns`.
    ///
    /// # Errors
    ///
    /// If a start is not a state of the chain.
    pub fn reach_by_turn(
        &self,
        starts: &[S],
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Vec<Vec<BigRational>>> {
        let target = mask(&self.states, target);
        Ok(self.history(starts, &target, &target, turns)?.finish())
    }

    /// What [`reach_by_turn`](Self::reach_by_turn) would be if the steps were independent:
    /// `1 - Π (1 - P(on the target at step t))`, with the chain running on past the target.
    ///
    /// Steps are not independent, so this is for comparison with figures computed that way.
    /// Its digits grow with the square of `turns`.
    ///
    /// # Errors
    ///
    /// If a start is not a state of the chain.
    pub fn independent_estimate(
        &self,
        starts: &[S],
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Vec<Vec<BigRational>>> {
        let target = mask(&self.states, target);
        let mut history = self.history(starts, &target, &vec![false; target.len()], turns)?;
        history.compound()?;
        Ok(history.finish())
    }

    fn history(
        &self,
        starts: &[S],
        target: &[bool],
        halts: &[bool],
        turns: usize,
    ) -> Result<History> {
        let mut history = History::new(indices(&self.states, starts)?, turns)?;
        sweep(self, target, halts, turns, &mut |turn, values| {
            history.record(turn, values)
        })?;
        Ok(history)
    }
}

/// The chance of being on the `target` after `turns` steps, if the chain stays wherever it `halts`.
fn sweep<S>(
    chain: &Chain<S>,
    target: &[bool],
    halts: &[bool],
    turns: usize,
    observe: &mut dyn FnMut(usize, &[Fraction]) -> Result<()>,
) -> Result<Vec<Fraction>> {
    let rows = &chain.rows;
    let mut forecast = Forecast::new(turns, rows.transitions(), &chain.stop)?;
    let mut values = Fraction::indicators(target);
    observe(0, &values)?;
    for turn in 1..=turns {
        values = step_back(rows, halts, &values);
        forecast.record_values(turn, &values)?;
        observe(turn, &values)?;
    }
    Ok(values)
}

pub(super) fn step_back(rows: &Rows, halts: &[bool], values: &[Fraction]) -> Vec<Fraction> {
    let earlier = |state: usize| match halts[state] {
        true => values[state].clone(),
        false => rows.row(state).mean(values),
    };
    (0..rows.len()).map(earlier).collect()
}
