//! A model from the rows that the Python side lists.

use std::collections::HashMap;
use std::sync::Arc;

use oddsmith::exact::{self, BigRational, Distribution, Number, ToPrimitive};
use oddsmith::markov::format::Model;
use oddsmith::markov::limits::MAX_STATES;
use oddsmith::markov::{self, Chain, DecisionProcess};
use oddsmith_ask::chain::Rewards;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use crate::error::{OrRaise, bad_value, exception, located};
use crate::numbers;

/// How many different rows and rewards are read only once. Most large models have a handful.
const REMEMBERED: usize = 4096;

/// An action's name, its next states, their probabilities, and its reward or one for each next state.
type Row<'py> = (String, Vec<usize>, Bound<'py, PyAny>, Bound<'py, PyAny>);

/// Lets exploration pass on an exception.
struct Raised(PyErr);

impl From<markov::Error> for Raised {
    fn from(error: markov::Error) -> Self {
        Self(exception(error))
    }
}

pub(super) struct Builder<'py> {
    names: Vec<String>,
    /// Yields the list of rows of each state in turn.
    states: Bound<'py, PyIterator>,
    normalize: bool,
    known_rows: HashMap<Vec<Number>, Distribution<usize>>,
    known_amounts: HashMap<Number, BigRational>,
    amounts: Vec<Vec<BigRational>>,
    is_averaged: bool,
}

impl<'py> Builder<'py> {
    pub(super) fn new(names: Vec<String>, states: Bound<'py, PyIterator>, normalize: bool) -> Self {
        Self {
            names,
            states,
            normalize,
            known_rows: HashMap::new(),
            known_amounts: HashMap::new(),
            amounts: Vec::new(),
            is_averaged: false,
        }
    }

    pub(super) fn build(mut self, has_choices: bool) -> PyResult<(Model, Option<Rewards>)> {
        let starts = 0..self.names.len();
        let model = if has_choices {
            let process =
                DecisionProcess::try_explore(starts, MAX_STATES, |&state| self.actions(state));
            let process = process.map_err(|Raised(error)| error)?;
            Model::from_process(&process, |&state| self.names[state].clone(), String::clone)
        } else {
            let chain = Chain::try_explore(starts, MAX_STATES, |&state| {
                let only = self.actions(state)?.pop();
                Ok(only.map_or_else(|| Distribution::certain(state), |(_, next)| next))
            });
            let chain = chain.map_err(|Raised(error)| error)?;
            Model::from_chain(&chain, |&state| self.names[state].clone())
        };
        let rewards = (!self.amounts.is_empty()).then(|| Rewards::Listed {
            amounts: Arc::new(self.amounts),
            is_averaged: self.is_averaged,
        });
        Ok((model, rewards))
    }

    fn actions(&mut self, state: usize) -> Result<Vec<(String, Distribution<usize>)>, Raised> {
        let py = self.states.py();
        let rows = self.states.next().ok_or(markov::Error::UnknownState)?;
        let rows: Vec<Row> = rows.and_then(|rows| rows.extract()).map_err(Raised)?;
        let action = |(index, row): (usize, Row)| match self.row(state, index, &row) {
            Ok(next) => Ok((row.0, next)),
            Err(error) => Err(Raised(located(
                py,
                error,
                match row.0.as_str() {
                    "" => format!("row {}", self.names[state]),
                    action => format!("state {}, action {action}", self.names[state]),
                },
            ))),
        };
        rows.into_iter().enumerate().map(action).collect()
    }

    fn row(&mut self, state: usize, index: usize, row: &Row) -> PyResult<Distribution<usize>> {
        let (_, targets, chances, reward) = row;
        let chances = numbers::read_all(chances)?;
        if chances.len() != targets.len() || targets.iter().any(|&to| to >= self.names.len()) {
            return Err(exception(markov::Error::UnknownState));
        }
        let entries = match self.known_rows.get(&chances) {
            Some(entries) => entries.clone(),
            None => {
                let entries = distribution(&chances, self.normalize)?;
                if self.known_rows.len() < REMEMBERED && chances.len() < 100 {
                    self.known_rows.insert(chances, entries.clone());
                }
                entries
            }
        };
        if !reward.is_none() {
            let amount = self.expected(reward, &entries)?;
            self.amounts.resize_with(state + 1, Vec::new);
            self.amounts[state].resize_with(index, BigRational::default);
            self.amounts[state].push(amount);
        }
        Ok(entries.map(|&entry| targets[entry]))
    }

    fn expected(
        &mut self,
        reward: &Bound<'_, PyAny>,
        entries: &Distribution<usize>,
    ) -> PyResult<BigRational> {
        let Ok(list) = reward.cast::<PyList>() else {
            return self.amount(reward);
        };
        let mut amounts = HashMap::new();
        for &entry in entries.outcomes() {
            amounts.insert(entry, self.amount(&list.get_item(entry)?)?);
        }
        let mut all = amounts.values();
        let first = all.next().cloned().unwrap_or_default();
        if all.all(|amount| (amount.numer(), amount.denom()) == (first.numer(), first.denom())) {
            return Ok(first);
        }
        self.is_averaged = true;
        Ok(entries.mean_of(|entry| amounts[entry].clone()))
    }

    fn amount(&mut self, reward: &Bound<'_, PyAny>) -> PyResult<BigRational> {
        let number = numbers::read(reward)?;
        if let Some(amount) = self.known_amounts.get(&number) {
            return Ok(amount.clone());
        }
        let amount = number.to_fraction();
        if self.known_amounts.len() < REMEMBERED {
            self.known_amounts.insert(number, amount.clone());
        }
        Ok(amount)
    }
}

pub(super) fn distribution(chances: &[Number], normalize: bool) -> PyResult<Distribution<usize>> {
    if normalize {
        return Distribution::scaled_from_numbers(chances).or_raise();
    }
    Distribution::from_numbers(chances).map_err(|error| match &error {
        // The exact sum of measured floats can fill a screen.
        exact::Error::BadSum(sum) if sum.denom().bits() > 64 => {
            let excess = (&**sum - exact::ratio(1, 1)).to_f64().unwrap_or(f64::INFINITY);
            bad_value(format!(
                "the probabilities sum to 1 {} {:.3e}, not 1; normalize=True divides each row by its sum",
                if excess < 0.0 { '-' } else { '+' },
                excess.abs()
            ))
        }
        _ => exception(error),
    })
}
