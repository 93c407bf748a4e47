//! Numbers the states of a model in the order in which they are found.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::integer::UBig;
use crate::limits::MAX_STATES;
use crate::{Distribution, Error, Result};

/// What can be a state: any type that is `Clone + Eq + Hash`.
pub trait State: Clone + Eq + Hash {}

impl<S: Clone + Eq + Hash> State for S {}

/// The states of a model, each with its index.
pub(crate) type States<S> = IndexSet<S, FxBuildHasher>;

/// A search from some start states, under a limit.
pub(crate) struct Exploration<S> {
    pub(crate) states: States<S>,
    limit: usize,
    visited: usize,
}

impl<S: State> Exploration<S> {
    pub(crate) fn new(starts: impl IntoIterator<Item = S>, limit: usize) -> Result<Self> {
        let mut exploration = Self {
            states: States::default(),
            limit: limit.min(MAX_STATES),
            visited: 0,
        };
        for start in starts {
            exploration.number(start)?;
        }
        if exploration.states.is_empty() {
            return Err(Error::NoStates);
        }
        Ok(exploration)
    }

    /// The index of the next state that has not been visited.
    pub(crate) fn visit(&mut self) -> Option<usize> {
        self.visited += 1;
        (self.visited <= self.states.len()).then_some(self.visited - 1)
    }

    pub(crate) fn row(&mut self, next: Distribution<S>) -> Result<Vec<(usize, UBig)>> {
        let entries = next.into_weights();
        entries
            .map(|(state, weight)| Ok((self.number(state)?, weight)))
            .collect()
    }

    fn number(&mut self, state: S) -> Result<usize> {
        let (index, _) = self.states.insert_full(state);
        Error::check("states", self.states.len() as u64, self.limit as u64)?;
        Ok(index)
    }
}

pub(crate) fn index<S: State>(states: &States<S>, state: &S) -> Result<usize> {
    states.get_index_of(state).ok_or(Error::UnknownState)
}

pub(crate) fn indices<S: State>(states: &States<S>, chosen: &[S]) -> Result<Vec<usize>> {
    chosen.iter().map(|state| index(states, state)).collect()
}

pub(crate) fn mask<S>(states: &States<S>, member: impl FnMut(&S) -> bool) -> Vec<bool> {
    states.iter().map(member).collect()
}
