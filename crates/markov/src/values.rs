//! The answer to a question, for every state of a model.

use std::fmt;

use crate::fraction::Fraction;
use crate::lowest_terms::{all_lowest_terms, lowest_terms};
use crate::start::Start;
use crate::states::States;
use crate::{BigRational, Distribution, Expectation, Result, State};

/// An exact answer for every state of a model: a chance, or an [`Expectation`].
///
/// An answer is brought to lowest terms when it is read, so one state of a large model costs less
/// than all of them.
#[derive(Clone)]
pub struct Values<'a, S, V = BigRational> {
    states: &'a States<S>,
    /// `None` stands for infinity.
    fractions: Vec<Option<Fraction>>,
    finish: fn(Option<BigRational>) -> V,
}

impl<'a, S> Values<'a, S> {
    pub(crate) fn chances(states: &'a States<S>, fractions: Vec<Fraction>) -> Self {
        Self {
            states,
            fractions: fractions.into_iter().map(Some).collect(),
            finish: Option::unwrap_or_default,
        }
    }
}

impl<'a, S> Values<'a, S, Expectation> {
    pub(crate) fn expectations(
        states: &'a States<S>,
        fractions: Vec<Fraction>,
        finite: &[bool],
    ) -> Self {
        let marked = fractions.into_iter().zip(finite);
        Self {
            states,
            fractions: marked
                .map(|(value, finite)| finite.then_some(value))
                .collect(),
            finish: |value| value.map_or(Expectation::Infinite, Expectation::Finite),
        }
    }
}

impl<S, V> Values<'_, S, V> {
    /// The answer for the model's first state, which is where an explored model starts.
    pub fn start(&self) -> V {
        self.at(0)
    }

    /// The answer for one state, or `None` if the model does not have it.
    pub fn get(&self, state: &S) -> Option<V>
    where
        S: State,
    {
        self.states.get_index_of(state).map(|index| self.at(index))
    }

    /// The answer for a start that is drawn at random: the mean of the answers of its outcomes.
    ///
    /// A variance is no such mean, so [`Moments::starting_from`] gives that.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the model.
    pub fn starting_from(&self, start: &Distribution<S>) -> Result<V>
    where
        S: State,
    {
        let mean = Start::new(self.states, start)?.mean(|state| self.fraction(state));
        Ok((self.finish)(mean.as_ref().map(lowest_terms)))
    }

    /// Every answer, in the order of the model's states.
    pub fn to_vec(&self) -> Vec<V> {
        let mut reduced = all_lowest_terms(self.fractions.iter().flatten()).into_iter();
        let values = self.fractions.iter();
        let values = values.map(|value| value.as_ref().and_then(|_| reduced.next()));
        values.map(self.finish).collect()
    }

    /// Every state with its answer.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, V)> {
        self.states.iter().zip(self.to_vec())
    }

    fn fraction(&self, index: usize) -> Option<Fraction> {
        self.fractions[index].clone()
    }

    fn at(&self, index: usize) -> V {
        (self.finish)(self.fractions[index].as_ref().map(lowest_terms))
    }
}

impl<S: fmt::Debug, V: fmt::Debug> fmt::Debug for Values<'_, S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The mean and variance of the steps taken, or the reward collected, on the way to a target.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Moments<'a, S> {
    /// The mean from each state.
    pub mean: Values<'a, S, Expectation>,
    /// The variance from each state; infinite wherever the mean is.
    pub variance: Values<'a, S, Expectation>,
}

impl<S: State> Moments<'_, S> {
    /// The mean and the variance for a start that is drawn at random.
    ///
    /// # Errors
    ///
    /// If an outcome of `start` is not a state of the model.
    pub fn starting_from(&self, start: &Distribution<S>) -> Result<(Expectation, Expectation)> {
        let start = Start::new(self.mean.states, start)?;
        let mean = start.mean(|state| self.mean.fraction(state));
        let mean_square = start.mean(|state| {
            let mean = self.mean.fraction(state)?;
            Some(self.variance.fraction(state)?.plus(&mean.times(&mean)))
        });
        Ok(match (mean, mean_square) {
            (Some(mean), Some(square)) => {
                let variance = square.minus(&mean.times(&mean));
                (lowest_terms(&mean).into(), lowest_terms(&variance).into())
            }
            _ => (Expectation::Infinite, Expectation::Infinite),
        })
    }
}
