//! The questions about where a chain goes from a start, each evaluated exactly or with bounds.

use super::check_dense;
use super::forward::{Extent, forward};
use crate::answers::{Answers, Method};
use crate::enclosure::{Enclosure, depth_in_bits};
use crate::fixed::Precision;
use crate::fraction::{Denominator, Fraction};
use crate::integer::{IBig, UBig};
use crate::start::StartRow;
use crate::states::mask;
use crate::{Chain, Distribution, Query, Result, Start, State, Values};

impl<'a, S: State, P, E> Query<'a, Chain<S>, P, E> {
    /// The probability of being in each state after `turns` steps from `start`.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain.
    pub fn distribution_after(
        &self,
        start: &impl Start<S>,
        turns: usize,
    ) -> Result<Values<'a, S, P>> {
        let (chain, size) = (self.model, self.model.rows.len());
        let Method::Bounded(precision, finish) = self.chance else {
            return Ok(self.listed(&chain.distribution_after(start, turns)?));
        };
        let start = StartRow::new(&chain.states, start)?;
        let mut run = forward(chain, &start, extent(turns, precision, size))?;
        (0..turns).try_for_each(|_| run.advance())?;
        let mut ends = vec![[Fraction::zero(), Fraction::zero()]; size];
        run.chances()
            .into_iter()
            .for_each(|(state, own)| ends[state] = own);
        let answers = Answers::bounded(
            Enclosure::of_chances(&ends, precision),
            vec![true; size],
            finish,
        );
        Ok(Values::new(&chain.states, answers))
    }

    /// The probability of first reaching the target at step 0, 1, ..., `turns` from `start`, and last
    /// that of reaching it later or never.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain.
    pub fn length(
        &self,
        start: &impl Start<S>,
        target: impl FnMut(&S) -> bool,
        turns: usize,
    ) -> Result<Vec<P>> {
        let chain = self.model;
        let (Method::Bounded(precision, finish), true) = (self.chance, chain.instant.is_empty())
        else {
            let chances = chain.length_chances(start, target, turns)?;
            return Ok(self.chance.of_chances(chances, None).to_vec());
        };
        let (start, target) = (
            StartRow::new(&chain.states, start)?,
            mask(&chain.states, target),
        );
        let mut run = forward(chain, &start, extent(turns, precision, turns))?;
        let mut ends = vec![run.take(&target)];
        for _ in 0..turns {
            run.advance()?;
            ends.push(run.take(&target));
        }
        ends.push(run.take(&vec![true; target.len()]));
        let bounds = Enclosure::of_chances(&ends, precision);
        Ok(Answers::bounded(bounds, vec![true; ends.len()], finish).to_vec())
    }

    /// The expected number of visits to each state from `start`, the start included. It is infinite
    /// in each closed class that can be reached.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the chain.
    pub fn visits(&self, start: &impl Start<S>) -> Result<Values<'a, S, E>> {
        let chain = self.model;
        let start = StartRow::new(&chain.states, start)?;
        let (transient, finite) = chain.transient_states(&start);
        let answers = match self.mean {
            Method::Exact(finish) => {
                Answers::exact(chain.exact_visits(&start, &transient)?, finite, finish)
            }
            Method::Bounded(precision, finish) => Answers::bounded(
                chain.bounded_visits(&start, &transient, precision)?,
                finite,
                finish,
            ),
        };
        Ok(Values::new(&chain.states, answers))
    }

    /// The stationary distribution of each closed class, in the order of
    /// [`classes`](Chain::classes). The states outside the class have the probability 0.
    pub fn stationary(&self) -> Result<Vec<Values<'a, S, P>>> {
        let (chain, size) = (self.model, self.model.rows.len());
        let closed = chain.partition().closed();
        check_dense(closed.len(), size)?;
        let Method::Bounded(precision, finish) = self.chance else {
            return Ok(chain
                .stationary()?
                .iter()
                .map(|shares| self.listed(shares))
                .collect());
        };
        let all = chain.bounded_stationary(&closed, precision)?;
        let of_class = |class: &Vec<usize>| {
            let [lower, upper] = [&all.lower, &all.upper].map(|side| {
                let mut own = vec![IBig::ZERO; size];
                class
                    .iter()
                    .for_each(|&state| own[state] = side[state].clone());
                own
            });
            let bounds = Enclosure {
                lower,
                upper,
                ..all
            };
            Values::new(
                &chain.states,
                Answers::bounded(bounds, vec![true; size], finish),
            )
        };
        Ok(closed.iter().map(of_class).collect())
    }

    fn listed(&self, distribution: &Distribution<S>) -> Values<'a, S, P> {
        let states = &self.model.states;
        let total: UBig = distribution.weights().map(|(_, weight)| weight).sum();
        let (total, mut chances) = (
            Denominator::new(total),
            vec![Fraction::zero(); states.len()],
        );
        for (state, weight) in distribution.weights() {
            let index = (states.get_index_of(state)).expect("it is the chain's own state");
            chances[index] = Fraction::new(weight.clone().into(), total.clone());
        }
        Values::new(states, self.chance.of_chances(chances, None))
    }
}

/// For a run that gives so many `answers`.
fn extent(turns: usize, precision: Precision, answers: usize) -> Extent {
    Extent {
        turns,
        bits: precision.digits * 10 / 3 + 3,
        depth: depth_in_bits(answers),
    }
}
