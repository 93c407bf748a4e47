//! A model from data in memory. Its fractions are made only when a question needs them.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use oddsmith::exact::{self, BigRational, Bounds, Distribution, Number, ToPrimitive};
use oddsmith::markov::format::{ListedRow, Listing, Model};
use oddsmith::markov::{self, Control, Goal};
use oddsmith_ask::chain::Rewards;
use pyo3::prelude::*;

use crate::error::{OrRaise, bad_value, exception, located};
use crate::watch::detached;

pub(super) struct Listed {
    listing: Listing,
    states: usize,
    /// One for each state, or none if the states are their indices.
    names: Vec<String>,
    has_choices: bool,
    model: OnceLock<Arc<Model>>,
    rewards: OnceLock<Rewards>,
}

impl Listed {
    pub(super) fn new(
        states: usize,
        names: Vec<String>,
        has_choices: bool,
        normalize: bool,
    ) -> PyResult<Self> {
        Ok(Self {
            listing: Listing::new(states, normalize).or_raise()?,
            states,
            names,
            has_choices,
            model: OnceLock::new(),
            rewards: OnceLock::new(),
        })
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    pub(super) fn name(&self, state: usize) -> String {
        (self.names.get(state).cloned()).unwrap_or_else(|| state.to_string())
    }

    pub(super) fn push(&mut self, py: Python<'_>, row: ListedRow) -> PyResult<()> {
        py.check_signals()?;
        self.listing.push(row).map_err(|error| match error {
            markov::Error::Distribution(error) => refusal(error),
            error => exception(error),
        })
    }

    /// Puts the state and the action of a row before the message of an `error` in it.
    pub(super) fn locate(&self, py: Python<'_>, error: PyErr, state: usize, action: &str) -> PyErr {
        located(
            py,
            error,
            place(&self.name(state), self.has_choices.then_some(action)),
        )
    }

    pub(super) fn model(&self, py: Python<'_>) -> PyResult<&Arc<Model>> {
        let convert = if self.has_choices {
            Listing::to_process
        } else {
            Listing::to_chain
        };
        once(py, &self.model, |control| {
            convert(&self.listing, self.names.clone(), control).map(Arc::new)
        })
    }

    pub(super) fn rewards(&self, py: Python<'_>) -> PyResult<Option<Rewards>> {
        let means = |control: &Control| {
            let amounts = Arc::new(self.listing.rewards(control)?);
            Ok(Rewards::Listed {
                amounts,
                is_averaged: true,
            })
        };
        let rewards = self
            .listing
            .has_rewards()
            .then(|| once(py, &self.rewards, means).cloned());
        rewards.transpose()
    }

    pub(super) fn discounted_bounds(
        &self,
        py: Python<'_>,
        goal: Goal,
        target: &HashSet<usize>,
        discount: &BigRational,
        digits: usize,
    ) -> PyResult<Option<Vec<(Bounds, usize)>>> {
        if !self.listing.has_rewards() {
            return Ok(None);
        }
        detached(py, |context| {
            let target = |state| target.contains(&state);
            Ok(self
                .listing
                .discounted_bounds(goal, target, discount, digits, context.control())?)
        })
    }
}

/// Fills `cell` without the GIL. Two threads may both do the work, but neither waits for the other.
fn once<'a, T: Send>(
    py: Python<'_>,
    cell: &'a OnceLock<T>,
    make: impl FnOnce(&Control) -> markov::Result<T> + Send,
) -> PyResult<&'a T> {
    if let Some(made) = cell.get() {
        return Ok(made);
    }
    let made = detached(py, |context| Ok(make(context.control())?))?;
    Ok(cell.get_or_init(|| made))
}

/// How a message names a row of a chain, or an action of a decision process.
pub(super) fn place(state: &str, action: Option<&str>) -> String {
    match action {
        None => format!("row {state}"),
        Some(action) => format!("state {state}, action {action}"),
    }
}

pub(super) fn distribution(chances: &[Number]) -> PyResult<Distribution<usize>> {
    Distribution::from_numbers(chances).map_err(refusal)
}

fn refusal(error: exact::Error) -> PyErr {
    match &error {
        // The exact sum of measured floats can fill a screen.
        exact::Error::BadSum(sum) if sum.denom().bits() > 64 => {
            let excess = (&**sum - exact::ratio(1, 1))
                .to_f64()
                .unwrap_or(f64::INFINITY);
            bad_value(format!(
                "the probabilities sum to 1 {} {:.3e}, not 1; normalize=True divides each row by its sum",
                if excess < 0.0 { '-' } else { '+' },
                excess.abs()
            ))
        }
        _ => exception(error),
    }
}
