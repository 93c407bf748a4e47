//! How many steps it takes to be sure enough.

use num_traits::ToPrimitive;

use super::countdown::Countdown;
use super::hitting::Hitting;
use crate::budget::{Budget, OVERHEAD};
use crate::context::Context;
use crate::fraction::Fraction;
use crate::horizon::Forecast;
use crate::integer::quotient;
use crate::limits::MAX_TURNS;
use crate::rows::{Row, Rows};
use crate::start::StartRow;
use crate::states::mask;
use crate::{BigRational, Chain, Error, Result, Start, State};

impl<S: State> Chain<S> {
    /// The fewest steps from `start` after which the target has been reached with a probability of
    /// at least `chance`, or `None` if no number is enough.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain, or the answer is more than [`MAX_TURNS`].
    pub fn quantile(
        &self,
        start: &impl Start<S>,
        target: impl FnMut(&S) -> bool,
        chance: &BigRational,
    ) -> Result<Option<usize>> {
        let (start, target) = (
            StartRow::new(&self.states, start)?,
            mask(&self.states, target),
        );
        let wanted = Fraction::from(chance);
        let hitting = Hitting::new(&self.rows, target.clone());
        let chances = hitting.chances(&mut Budget::new(&self.context))?;
        let eventually = start.row().mean(&chances).compare(&wanted);
        // The limit itself is met only if every way to the target has a bounded length.
        let unbounded =
            || hitting.can_cycle_from(&start.mask(target.len()), |s| self.takes_time(s));
        if eventually.is_lt() || eventually.is_eq() && unbounded() {
            return Ok(None);
        }
        // The guess counts every transition, so with instant states it would refuse too much.
        let guess = if self.instant.is_empty() {
            let wanted = chance.to_f64().unwrap_or(0.0);
            guess_turns(&self.rows, &target, start.row(), wanted, &self.context)?
        } else {
            0
        };
        let mut forecast = Forecast::new(guess, self.rows.transitions(), &self.context)?;
        let mut countdown = Countdown::to_reach(self, &target)?;
        let mut turn = 0;
        while start.row().mean(&countdown.values).compare(&wanted).is_lt() {
            turn += 1;
            Error::check("turns", turn as u64, MAX_TURNS as u64)?;
            countdown.add_turn()?;
            forecast.record_values(turn, &countdown.values)?;
        }
        Ok(Some(turn))
    }
}

/// The same search in floats, stopped a little short. It only serves to refuse a long one early.
fn guess_turns(
    rows: &Rows,
    target: &[bool],
    start: Row,
    wanted: f64,
    context: &Context,
) -> Result<usize> {
    let floats = |row: Row| -> Vec<(usize, f64)> {
        let float = |weight| quotient(weight, row.total).to_f64().unwrap_or(0.0);
        row.entries()
            .map(|(next, weight)| (next, float(weight)))
            .collect()
    };
    let mean = |row: &[(usize, f64)], values: &[f64]| -> f64 {
        row.iter()
            .map(|&(next, chance)| chance * values[next])
            .sum()
    };
    let (start, chances): (_, Vec<_>) = (floats(start), rows.iter().map(floats).collect());
    let mut values: Vec<f64> = target.iter().map(|&on| f64::from(u8::from(on))).collect();
    let (mut turns, mut budget) = (0, Budget::new(context));
    while mean(&start, &values) < wanted - 1e-6 && turns <= MAX_TURNS {
        budget.spend(rows.transitions() as u64 * OVERHEAD)?;
        let earlier = chances
            .iter()
            .zip(target)
            .map(|(row, &on)| if on { 1.0 } else { mean(row, &values) });
        values = earlier.collect();
        turns += 1;
    }
    Ok(turns)
}
