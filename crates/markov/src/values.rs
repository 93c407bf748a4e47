//! The answer to a question, for every state of a model.

use std::fmt;

use crate::answers::{Answers, expectation};
use crate::fraction::Fraction;
use crate::fraction::lowest_terms;
use crate::start::StartRow;
use crate::states::States;
use crate::{BigRational, Distribution, Error, Expectation, Result, State};

/// An answer for every state of a model: a probability, an [`Expectation`], or [`Bounds`](crate::Bounds)
/// on either.
///
/// An answer is brought to lowest terms when it is read, so one state of a large model costs less
/// than all of them. After [`only_from`](crate::Query::only_from), it holds only the states of that
/// start.
#[derive(Clone)]
pub struct Values<'a, S, V = BigRational> {
    states: &'a States<S>,
    answers: Answers<V>,
    /// The only start that was solved for, if there is one.
    start: Option<StartRow>,
}

impl<'a, S> Values<'a, S, Expectation> {
    pub(crate) fn expectations(
        states: &'a States<S>,
        fractions: Vec<Fraction>,
        finite: &[bool],
    ) -> Self {
        Self::new(
            states,
            Answers::exact(fractions, finite.to_vec(), expectation),
        )
    }
}

impl<'a, S, V> Values<'a, S, V> {
    pub(crate) fn new(states: &'a States<S>, answers: Answers<V>) -> Self {
        Self {
            states,
            answers,
            start: None,
        }
    }

    pub(crate) fn only_from(self, start: Option<&StartRow>) -> Self {
        Self {
            start: start.cloned(),
            ..self
        }
    }

    fn has(&self, index: usize) -> bool {
        self.start
            .as_ref()
            .is_none_or(|start| start.row().weight(index).is_some())
    }

    /// The answer for the model's first state, which is where an explored model starts. After
    /// [`only_from`](crate::Query::only_from), it is the answer for that start.
    pub fn start(&self) -> V {
        match &self.start {
            Some(start) => self.answers.mean(start),
            None => self.answers.at(0),
        }
    }

    /// The answer for one state, or `None` if the model does not have it or it was not solved for.
    pub fn get(&self, state: &S) -> Option<V>
    where
        S: State,
    {
        self.states
            .get_index_of(state)
            .filter(|&index| self.has(index))
            .map(|index| self.answers.at(index))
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
        let start = StartRow::new(self.states, start)?;
        if !start.row().columns().all(|index| self.has(index)) {
            return Err(Error::UnknownState);
        }
        Ok(self.answers.mean(&start))
    }

    /// Every answer, in the order of the model's states.
    pub fn to_vec(&self) -> Vec<V> {
        match &self.start {
            Some(start) => start
                .row()
                .columns()
                .map(|index| self.answers.at(index))
                .collect(),
            None => self.answers.to_vec(),
        }
    }

    /// Every state with its answer.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, V)> {
        let solved = self
            .states
            .iter()
            .enumerate()
            .filter(|&(index, _)| self.has(index));
        let states: Vec<&S> = solved.map(|(_, state)| state).collect();
        states.into_iter().zip(self.to_vec())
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
        let start = StartRow::new(self.mean.states, start)?;
        let mean = start.mean(|state| self.mean.answers.fraction(state));
        let mean_square = start.mean(|state| {
            let mean = self.mean.answers.fraction(state)?;
            Some(
                self.variance
                    .answers
                    .fraction(state)?
                    .plus(&mean.times(&mean)),
            )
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
