//! What a solved game tells: the value of each state, and the action to take there.

use std::fmt;

use crate::answers::Answers;
use crate::optimise::Solved;
use crate::states::States;
use crate::{BigRational, State};

/// The mean payoff still to come from each state under best play, and both players' policies.
///
/// `V` is an exact fraction, or [`Bounds`](crate::Bounds) on it. Whatever the opponent does, the
/// actions of the maximiser achieve at least the value, or its lower bound. Those of the minimiser
/// hold it to at most the value, or its upper bound.
#[doc(alias = "Strategy", alias = "Equilibrium")]
#[derive(Clone)]
pub struct Solution<S, A, V = BigRational> {
    states: States<S>,
    start: V,
    answers: Answers<Option<V>>,
    actions: Vec<Option<A>>,
}

impl<S: State, A, V> Solution<S, A, V> {
    /// From the action of each row; `None` if the start has no finite value.
    pub(super) fn new(
        states: States<S>,
        mut actions: Vec<Option<A>>,
        Solved { answers, policy }: Solved<Option<V>>,
    ) -> Option<Self> {
        Some(Self {
            states,
            start: answers.at(0)?,
            answers,
            actions: policy
                .iter()
                .map(|&row| actions[row as usize].take())
                .collect(),
        })
    }

    /// The value of the start.
    pub fn value(&self) -> V
    where
        V: Clone,
    {
        self.start.clone()
    }

    /// The value of `state`; `None` if it is not among the [`states`](Self::states), or endless
    /// rewards make its payoff infinite.
    pub fn value_of(&self, state: &S) -> Option<V> {
        self.answers.at(self.states.get_index_of(state)?)
    }

    /// The action to take in `state`; `None` if no player acts there, or it is not among the
    /// [`states`](Self::states).
    pub fn action(&self, state: &S) -> Option<&A> {
        self.actions[self.states.get_index_of(state)?].as_ref()
    }

    /// The states that were solved, the start first.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.states.iter()
    }
}

impl<S, A, V: fmt::Debug> fmt::Debug for Solution<S, A, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("value", &self.start)
            .field("states", &self.states.len())
            .finish_non_exhaustive()
    }
}
