//! Where a chain starts: in one state, or in one that is drawn at random.

use crate::fraction::Fraction;
use crate::integer::UBig;
use crate::rows::{Row, Rows};
use crate::states::{States, index};
use crate::{Distribution, Result, State};

/// A state, or a [`Distribution`] from which the first state is drawn.
pub trait Start<S> {
    /// The probability of starting in each state.
    fn to_distribution(&self) -> Distribution<S>;
}

impl<S: State> Start<S> for S {
    fn to_distribution(&self) -> Distribution<S> {
        Distribution::certain(self.clone())
    }
}

impl<S: State> Start<S> for Distribution<S> {
    fn to_distribution(&self) -> Self {
        self.clone()
    }
}

/// A distribution over the indices of a model's states.
#[derive(Clone)]
pub(crate) struct StartRow(Rows);

impl StartRow {
    pub(crate) fn new<S: State>(states: &States<S>, start: &impl Start<S>) -> Result<Self> {
        let start = start.to_distribution();
        let numbered = |(state, weight): (&S, &UBig)| Ok((index(states, state)?, weight.clone()));
        let mut rows = Rows::default();
        rows.push(start.weights().map(numbered).collect::<Result<_>>()?)?;
        Ok(Self(rows))
    }

    pub(crate) fn row(&self) -> Row<'_> {
        self.0.row(0)
    }

    /// For each of so many states, whether it can be the start.
    pub(crate) fn mask(&self, states: usize) -> Vec<bool> {
        let mut mask = vec![false; states];
        self.row().columns().for_each(|state| mask[state] = true);
        mask
    }

    /// Adds to `target` every state that the start cannot reach before it. That changes no answer
    /// for the start, and leaves nothing else to solve.
    pub(crate) fn cut_off<I: Iterator<Item = usize>>(
        &self,
        target: &mut [bool],
        successors: impl Fn(usize) -> I,
    ) {
        let mut reached = self.mask(target.len());
        // States are mostly numbered as they were found, so one pass in order reaches most of them,
        // and reads memory in order.
        let mut passed = Vec::new();
        for cursor in 0..target.len() {
            passed.extend(reached[cursor].then_some(cursor));
            while let Some(state) = passed.pop() {
                for next in successors(state).filter(|_| !target[state]) {
                    if !std::mem::replace(&mut reached[next], true) && next < cursor {
                        passed.push(next);
                    }
                }
            }
        }
        for (target, reached) in target.iter_mut().zip(reached) {
            *target |= !reached;
        }
    }

    pub(crate) fn chance(&self, state: usize) -> Fraction {
        let row = self.row();
        let chance = |weight: &UBig| Fraction::whole(weight.clone().into()).over(row.total);
        row.weight(state).map_or_else(Fraction::zero, chance)
    }

    /// The mean of `value` over the start, unless a state that it can draw has no value.
    pub(crate) fn mean(&self, value: impl Fn(usize) -> Option<Fraction>) -> Option<Fraction> {
        let row = self.row();
        let values: Vec<Fraction> = row.columns().map(value).collect::<Option<_>>()?;
        let weights = row.entries().map(|(_, weight)| weight);
        Some(Fraction::sum(weights.zip(&values)).over(row.total))
    }
}
