//! The answers for all states of a model, by index: exact fractions, or bounds on them.

use crate::enclosure::{Enclosure, Shortener};
use crate::fixed::Precision;
use crate::fraction::Fraction;
use crate::fraction::{all_lowest_terms, lowest_terms};
use crate::start::StartRow;
use crate::{BigRational, Bounds, Expectation};

/// Makes the public form of an answer. `None` stands for infinity.
type Finish<T, V> = fn(Option<T>) -> V;

/// How a question is to be answered, and what type `V` its answers have.
pub(crate) enum Method<V> {
    Exact(Finish<BigRational, V>),
    Bounded(Precision, Finish<Bounds, V>),
}

impl Method<BigRational> {
    pub(crate) const CHANCE: Self = Self::Exact(Option::unwrap_or_default);
}

impl Method<Expectation> {
    pub(crate) const MEAN: Self = Self::Exact(expectation);
}

impl<V> Clone for Method<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Method<V> {}

impl<V> Method<V> {
    /// The precision of the bounds, unless the answers are exact.
    pub(crate) fn precision(&self) -> Option<Precision> {
        match *self {
            Self::Exact(_) => None,
            Self::Bounded(precision, _) => Some(precision),
        }
    }

    /// The answers for probabilities that are exact, or that a shortener has `rounded` after each of
    /// so many turns.
    pub(crate) fn of_chances(
        self,
        chances: Vec<Fraction>,
        rounded: Option<(&Shortener, usize)>,
    ) -> Answers<V> {
        let finite = vec![true; chances.len()];
        match (self, rounded) {
            (Self::Exact(finish), _) => Answers::exact(chances, finite, finish),
            (Self::Bounded(_, finish), Some((shortener, turns))) => {
                Answers::bounded(shortener.enclose(&chances, turns), finite, finish)
            }
            (Self::Bounded(precision, finish), None) => {
                let ends: Vec<_> = chances
                    .into_iter()
                    .map(|chance| [chance.clone(), chance])
                    .collect();
                Answers::bounded(Enclosure::of_chances(&ends, precision), finite, finish)
            }
        }
    }
}

pub(crate) fn expectation(value: Option<BigRational>) -> Expectation {
    value.map_or(Expectation::Infinite, Expectation::Finite)
}

#[derive(Clone)]
pub(crate) struct Answers<V> {
    numbers: Numbers<V>,
    /// One for each state. There may be more numbers, for states that the solver added.
    finite: Vec<bool>,
}

#[derive(Clone)]
enum Numbers<V> {
    Exact(Vec<Fraction>, Finish<BigRational, V>),
    Bounded(Enclosure, Finish<Bounds, V>),
}

impl<V> Answers<V> {
    pub(crate) fn exact(
        fractions: Vec<Fraction>,
        finite: Vec<bool>,
        finish: Finish<BigRational, V>,
    ) -> Self {
        let numbers = Numbers::Exact(fractions, finish);
        Self { numbers, finite }
    }

    pub(crate) fn bounded(
        enclosure: Enclosure,
        finite: Vec<bool>,
        finish: Finish<Bounds, V>,
    ) -> Self {
        let numbers = Numbers::Bounded(enclosure, finish);
        Self { numbers, finite }
    }

    pub(crate) fn truncate(&mut self, states: usize) {
        self.finite.truncate(states);
    }

    /// A state's answer, if it is exact and finite.
    pub(crate) fn fraction(&self, state: usize) -> Option<Fraction> {
        match &self.numbers {
            Numbers::Exact(fractions, _) if self.finite[state] => Some(fractions[state].clone()),
            _ => None,
        }
    }

    pub(crate) fn at(&self, state: usize) -> V {
        self.read(|value| self.finite[state].then(|| value(state)))
    }

    pub(crate) fn mean(&self, start: &StartRow) -> V {
        self.read(|value| start.mean(|state| self.finite[state].then(|| value(state))))
    }

    /// The answer that `combine` makes from the states' values, or from each side of their bounds.
    fn read(&self, combine: impl Fn(&dyn Fn(usize) -> Fraction) -> Option<Fraction>) -> V {
        match &self.numbers {
            Numbers::Exact(fractions, finish) => finish(
                combine(&|state| fractions[state].clone())
                    .as_ref()
                    .map(lowest_terms),
            ),
            Numbers::Bounded(enclosure, finish) => {
                let Enclosure {
                    lower,
                    upper,
                    precision,
                } = enclosure;
                let [lower, upper] =
                    [lower, upper].map(|side| combine(&|state| precision.fraction(&side[state])));
                let ends = lower.zip(upper);
                finish(ends.map(|(lower, upper)| Bounds::between(&lower, &upper, precision.digits)))
            }
        }
    }

    pub(crate) fn to_vec(&self) -> Vec<V> {
        let Numbers::Exact(fractions, finish) = &self.numbers else {
            return (0..self.finite.len()).map(|state| self.at(state)).collect();
        };
        let marked = fractions.iter().zip(&self.finite);
        let kept = marked.filter_map(|(value, finite)| finite.then_some(value));
        let mut reduced = all_lowest_terms(kept).into_iter();
        let next = |&finite: &bool| finish(if finite { reduced.next() } else { None });
        self.finite.iter().map(next).collect()
    }
}
