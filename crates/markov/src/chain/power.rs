//! Several steps at once: powers of the matrix, and where the chain is after `n` steps.

use crate::budget::{Budget, product_work};
use crate::horizon::Forecast;
use crate::integer::{BitTest, UBig, lcm};
use crate::rows::Rows;
use crate::start::StartRow;
use crate::{Chain, Distribution, Result, Start, State};

impl<S: State> Chain<S> {
    /// The chain whose one step is `exponent` steps of this one: the matrix `Pⁿ`.
    pub fn power(&self, exponent: usize) -> Result<Self> {
        let mut budget = Budget::new(&self.context);
        let mut rows = match exponent {
            0 => identity(self.rows.len())?,
            _ => Rows::clone(&self.rows),
        };
        for bit in (0..exponent.max(1).ilog2()).rev() {
            rows = product(&rows, &rows, &mut budget)?;
            if exponent >> bit & 1 == 1 {
                rows = product(&rows, &self.rows, &mut budget)?;
            }
        }
        Ok(Self::new(self.states.clone(), rows).with_context(&self.context))
    }

    /// Where the chain is after `turns` steps, if it begins as `start` says.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain.
    pub fn distribution_after(
        &self,
        start: &impl Start<S>,
        turns: usize,
    ) -> Result<Distribution<S>> {
        let mut forecast = Forecast::new(turns, self.rows.transitions(), &self.context)?;
        let start = StartRow::new(&self.states, start)?;
        let mut weights: Vec<_> = start.row().entries().map(|(j, w)| (j, w.clone())).collect();
        let mut sums = vec![UBig::ZERO; self.rows.len()];
        for turn in 1..=turns {
            weights = spread(weights.iter().map(|(j, w)| (*j, w)), &self.rows, &mut sums);
            let bits = weights.iter().map(|(_, weight)| weight.bit_len() as u64);
            forecast.record(turn, self.rows.len(), bits.sum())?;
        }
        weights.sort_unstable_by_key(|&(index, _)| index);
        let named = weights
            .into_iter()
            .map(|(j, w)| (self.states[j].clone(), w));
        Ok(Distribution::from_weights(named)?)
    }
}

fn identity(size: usize) -> Result<Rows> {
    let mut rows = Rows::default();
    for state in 0..size {
        rows.push(vec![(state, UBig::ONE)])?;
    }
    Ok(rows)
}

fn product(left: &Rows, right: &Rows, budget: &mut Budget) -> Result<Rows> {
    for row in left.iter() {
        let terms: usize = row.columns().map(|middle| right.row(middle).len()).sum();
        budget.spend(terms as u64 * product_work(row.total.bit_len()))?;
        budget.fit(row.len(), row.total.bit_len())?;
    }
    let mut rows = Rows::default();
    let mut sums = vec![UBig::ZERO; right.len()];
    for row in left.iter() {
        rows.push(spread(row.entries(), right, &mut sums))?;
    }
    Ok(rows)
}

/// Weights in proportion to `weights · rows`. `sums` is all zero before and after.
fn spread<'a>(
    weights: impl Iterator<Item = (usize, &'a UBig)> + Clone,
    rows: &Rows,
    sums: &mut [UBig],
) -> Vec<(usize, UBig)> {
    let totals = weights.clone().map(|(state, _)| rows.row(state).total);
    let common = totals.fold(UBig::ONE, |common, total| lcm(&common, total));
    let mut touched = Vec::new();
    for (state, weight) in weights {
        let row = rows.row(state);
        let scale = match *row.total == common {
            true => weight.clone(),
            false => &common / row.total * weight,
        };
        for (next, chance) in row.entries() {
            if sums[next].is_zero() {
                touched.push(next);
            }
            sums[next] += &scale * chance;
        }
    }
    let take = |next: usize| (next, std::mem::take(&mut sums[next]));
    touched.into_iter().map(take).collect()
}
