//! How many steps it takes to be sure enough.

use num_traits::ToPrimitive;

use super::hitting::Hitting;
use super::turns::step_back;
use crate::budget::{Budget, OVERHEAD};
use crate::fraction::Fraction;
use crate::horizon::Forecast;
use crate::integer::quotient;
use crate::limits::MAX_TURNS;
use crate::rows::Rows;
use crate::states::mask;
use crate::{BigRational, Chain, Error, Result, State, Stop};

impl<S: State> Chain<S> {
    /// The fewest steps from `from` after which the target has been reached with at least `chance`,
    /// or `None` if no number is enough.
    ///
    /// # Errors
    ///
    /// If `from` is not a state of the chain, or the answer is more than [`MAX_TURNS`].
    pub fn quantile(
        &self,
        from: &S,
        target: impl FnMut(&S) -> bool,
        chance: &BigRational,
    ) -> Result<Option<usize>> {
        let (from, target) = (self.index(from)?, mask(&self.states, target));
        let wanted = Fraction::from(chance);
        let hitting = Hitting::new(&self.rows, target.clone());
        let eventually = hitting.chances(&mut Budget::new(&self.stop))?[from].compare(&wanted);
        // The limit itself is met only if every way to the target has a bounded length.
        if eventually.is_lt() || eventually.is_eq() && hitting.can_cycle_from(from) {
            return Ok(None);
        }
        let guess = guess_turns(
            &self.rows,
            &target,
            from,
            chance.to_f64().unwrap_or(0.0),
            &self.stop,
        )?;
        let mut forecast = Forecast::new(guess, self.rows.transitions(), &self.stop)?;
        let mut values = Fraction::indicators(&target);
        let mut turn = 0;
        while values[from].compare(&wanted).is_lt() {
            turn += 1;
            Error::check("turns", turn as u64, MAX_TURNS as u64)?;
            values = step_back(&self.rows, &target, &values);
            forecast.record_values(turn, &values)?;
        }
        Ok(Some(turn))
    }
}

/// The same search in floats, stopped a little short. It only serves to refuse a long one early.
fn guess_turns(
    rows: &Rows,
    target: &[bool],
    from: usize,
    wanted: f64,
    stop: &Stop,
) -> Result<usize> {
    let float = |weight, total| quotient(weight, total).to_f64().unwrap_or(0.0);
    let floats = |state| {
        let row = rows.row(state);
        row.entries()
            .map(|(next, weight)| (next, float(weight, row.total)))
            .collect()
    };
    let chances: Vec<Vec<(usize, f64)>> = (0..rows.len()).map(floats).collect();
    let mut values: Vec<f64> = target.iter().map(|&on| f64::from(u8::from(on))).collect();
    let (mut turns, mut budget) = (0, Budget::new(stop));
    while values[from] < wanted - 1e-6 && turns <= MAX_TURNS {
        budget.spend(rows.transitions() as u64 * OVERHEAD)?;
        let mean = |row: &Vec<(usize, f64)>| row.iter().map(|&(next, p)| p * values[next]).sum();
        let earlier = chances
            .iter()
            .zip(target)
            .map(|(row, &on)| if on { 1.0 } else { mean(row) });
        values = earlier.collect();
        turns += 1;
    }
    Ok(turns)
}
