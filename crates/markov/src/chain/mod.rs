//! Markov chains: how they are built and read. The questions are in the submodules.

mod classes;
mod countdown;
mod flow;
mod flow_bounds;
mod forward;
mod hitting;
mod power;
mod quantile;
mod query;
mod shorthands;
mod turns;
mod whereabouts;

use std::fmt;
use std::sync::Arc;

use num_traits::{Signed, Zero};

use crate::context::Context;
use crate::error::LISTED;
use crate::integer::quotient;
use crate::limits::MAX_TRANSITIONS;
use crate::rows::{Row, Rows};
use crate::states::{self, Exploration, States};
use crate::{BadRow, BigRational, Control, Distribution, Error, Result, Simd, State};

/// A finite Markov chain with exact chances, stored sparsely, over states of any type.
///
/// A question takes its target as a predicate on states. Starting on the target counts as reaching
/// it after no steps. Every question fails with [`Error::TooLarge`] past the
/// [`limits`](crate::limits). For a start that is drawn at random, explore from all its
/// [`outcomes`](Distribution::outcomes) and read answers with
/// [`starting_from`](crate::Values::starting_from).
///
/// ```
/// use oddsmith_markov::{Chain, Distribution, ratio};
///
/// // Flip a coin until it has shown heads twice running.
/// let coin = Distribution::uniform([true, false])?;
/// let chain = Chain::explore([0], 10, |&run| {
///     coin.map(|&heads| if heads { (run + 1).min(2) } else { 0 })
/// })?;
/// assert_eq!(chain.steps(|&run| run == 2)?.start(), ratio(6, 1));
/// assert_eq!(chain.reach_within(|&run| run == 2, 3)?.start(), ratio(3, 8));
/// # Ok::<(), oddsmith_markov::Error>(())
/// ```
#[derive(Clone)]
pub struct Chain<S = usize> {
    pub(crate) states: States<S>,
    /// Shared, so that a copy with another control or other states costs little.
    pub(crate) rows: Arc<Rows>,
    /// For each state, whether it is left in no time; empty if none is.
    instant: Vec<bool>,
    pub(crate) context: Context,
}

impl Chain {
    pub(crate) fn numbered(rows: impl Into<Arc<Rows>>) -> Self {
        let rows = rows.into();
        Self::new((0..rows.len()).collect(), rows)
    }

    /// The chain on the states `0..n` in which `matrix[i][j]` is the chance of a step from `i` to `j`.
    ///
    /// # Errors
    ///
    /// If the matrix is empty or not square, or a row is not a distribution.
    pub fn from_matrix(matrix: &[impl AsRef<[BigRational]>]) -> Result<Self> {
        let expected = matrix.len();
        if expected == 0 {
            return Err(Error::NoStates);
        }
        let mut rows = Rows::default();
        let mut bad = Vec::new();
        for (row, entries) in matrix.iter().map(AsRef::as_ref).enumerate() {
            if entries.len() != expected {
                let found = entries.len();
                return Err(Error::NotSquare {
                    row,
                    found,
                    expected,
                });
            }
            match Distribution::new(entries.iter().cloned().enumerate()) {
                Ok(next) => rows.push(next.into_weights().collect())?,
                Err(error @ oddsmith_exact::Error::TooLarge { .. }) => return Err(error.into()),
                Err(_) => bad.push((row, entries)),
            }
        }
        if bad.is_empty() {
            return Ok(Self::numbered(rows));
        }
        let describe = |&(row, entries): &(usize, &[BigRational])| BadRow {
            row,
            sum: entries.iter().sum(),
            negative: entries.iter().find(|entry| entry.is_negative()).cloned(),
        };
        Err(Error::NotStochastic {
            rows: bad.iter().take(LISTED).map(describe).collect(),
            more: bad.len().saturating_sub(LISTED),
        })
    }
}

impl<S: State> Chain<S> {
    /// The chain of all states that `step` leads to from the `starts`.
    ///
    /// The starts come first in [`states`](Self::states), then the others as they are found.
    /// `step` is called once for each state.
    ///
    /// # Errors
    ///
    /// If there is no start, or there are more than `max_states` states.
    pub fn explore(
        starts: impl IntoIterator<Item = S>,
        max_states: usize,
        mut step: impl FnMut(&S) -> Distribution<S>,
    ) -> Result<Self> {
        Self::try_explore(starts, max_states, |state| Ok(step(state)))
    }

    /// [`explore`](Self::explore) with a `step` that can fail.
    ///
    /// # Errors
    ///
    /// Those of `explore`, and the first that `step` returns.
    pub fn try_explore<E: From<Error>>(
        starts: impl IntoIterator<Item = S>,
        max_states: usize,
        mut step: impl FnMut(&S) -> Result<Distribution<S>, E>,
    ) -> Result<Self, E> {
        let mut search = Exploration::new(starts, max_states)?;
        let mut rows = Rows::default();
        while let Some(index) = search.visit() {
            let next = step(&search.states[index])?;
            rows.push(search.row(next)?)?;
        }
        Ok(Self::new(search.states, rows))
    }

    /// Where one step from `state` leads, or `None` if the chain does not have it.
    pub fn next(&self, state: &S) -> Option<Distribution<S>> {
        let index = self.states.get_index_of(state)?;
        Some(distribution(&self.states, self.rows.row(index)))
    }

    fn index(&self, state: &S) -> Result<usize> {
        states::index(&self.states, state)
    }
}

impl<S> Chain<S> {
    pub(crate) fn new(states: States<S>, rows: impl Into<Arc<Rows>>) -> Self {
        Self {
            states,
            rows: rows.into(),
            instant: Vec::new(),
            context: Context::default(),
        }
    }

    /// Marks the states that are left in no time, such as those in the middle of a turn.
    ///
    /// Questions about the time to a target then count turns, not transitions:
    /// [`steps`](Self::steps), [`step_moments`](Self::step_moments), [`length`](Self::length),
    /// [`quantile`](Self::quantile), [`reach_within`](Self::reach_within),
    /// [`reach_by_turn`](Self::reach_by_turn), their bounds, and discounts.
    /// All others see every transition, and a stored chain
    /// has no marks.
    #[must_use]
    pub fn with_instant_states(mut self, instant: impl FnMut(&S) -> bool) -> Self {
        self.instant = states::mask(&self.states, instant);
        if !self.instant.contains(&true) {
            self.instant = Vec::new();
        }
        self
    }

    pub(crate) fn with_context(self, context: &Context) -> Self {
        let context = context.clone();
        Self { context, ..self }
    }

    pub(crate) fn takes_time(&self, state: usize) -> bool {
        self.instant.get(state) != Some(&true)
    }

    /// Reports the progress of every question to `control`, and stops with [`Error::Cancelled`]
    /// once it is cancelled.
    #[must_use]
    pub fn with_control(mut self, control: Control) -> Self {
        self.context.control = control;
        self
    }

    /// Solves with these vector instructions, in place of the best that the CPU has. The answers
    /// are the same.
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.context.simd = simd;
        self
    }

    /// The states, in the order that rows, columns and lists of answers follow.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.states.iter()
    }

    /// The same chain with its states renamed.
    ///
    /// # Errors
    ///
    /// If two states get the same name.
    pub fn map_states<T: State>(self, rename: impl FnMut(&S) -> T) -> Result<Chain<T>> {
        let states: States<T> = self.states.iter().map(rename).collect();
        if states.len() < self.states.len() {
            return Err(Error::DuplicateState);
        }
        Ok(Chain {
            states,
            rows: self.rows,
            instant: self.instant,
            context: self.context,
        })
    }

    /// The transition matrix, with its zeros.
    ///
    /// # Errors
    ///
    /// If it would have more than [`MAX_TRANSITIONS`] entries.
    pub fn to_matrix(&self) -> Result<Vec<Vec<BigRational>>> {
        let size = self.states.len();
        check_dense(size, size)?;
        let dense = |row: Row| {
            let mut entries = vec![BigRational::zero(); size];
            for (column, weight) in row.entries() {
                entries[column] = quotient(weight, row.total);
            }
            entries
        };
        Ok(self.rows.iter().map(dense).collect())
    }
}

pub(crate) fn check_dense(rows: usize, columns: usize) -> Result<()> {
    let entries = rows as u64 * columns as u64;
    Error::check("entries in a dense matrix", entries, MAX_TRANSITIONS as u64)
}

pub(crate) fn distribution<S: State>(states: &States<S>, row: Row) -> Distribution<S> {
    let weights = row
        .entries()
        .map(|(j, weight)| (states[j].clone(), weight.clone()));
    Distribution::from_weights(weights).expect("every row of a model has an entry")
}

/// Chains are equal if they have the same states in the same order, the same chances and the same
/// instant states.
impl<S: PartialEq> PartialEq for Chain<S> {
    fn eq(&self, other: &Self) -> bool {
        self.states().eq(other.states()) && self.rows == other.rows && self.instant == other.instant
    }
}

impl<S: Eq> Eq for Chain<S> {}

impl<S: State + fmt::Debug> fmt::Debug for Chain<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows.iter().map(|row| distribution(&self.states, row));
        f.debug_map().entries(self.states().zip(rows)).finish()
    }
}
