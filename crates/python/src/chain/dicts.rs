//! Reads `{state: outcomes}` and `{state: {action: outcomes}}`. Outcomes are a dict from the next states
//! to their probabilities or, for an action, a list of Gymnasium's.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use oddsmith::exact::{BigRational, Number, Numbers};
use oddsmith::markov::format::ListedRow;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping, PyTuple};

use super::listed::{Listed, place};
use crate::error::{bad_type, bad_value, located};
use crate::numbers;

type Object<'py> = Bound<'py, PyAny>;

/// The rows are held until all states have been found, since the endings are numbered after them.
pub(super) struct Found<'py> {
    /// The index of each state. Those with rows come first.
    pub(super) states: Bound<'py, PyDict>,
    /// An episode can end in a state that other episodes pass through, so each such ending gets a state
    /// of its own. These are the states that they stand for.
    pub(super) endings: Vec<u32>,
    rows: Vec<Row>,
    targets: Vec<u32>,
    probabilities: Vec<Number>,
    rewards: Vec<Number>,
    /// The places among the `targets` that end the episode.
    terminal: Vec<usize>,
}

struct Row {
    state: usize,
    name: Option<Arc<str>>,
    entries: Range<usize>,
    rewards: Range<usize>,
}

/// The keys and values of a mapping or a pandas series.
fn items<'py>(labelled: &Object<'py>, expected: &str) -> PyResult<Vec<(Object<'py>, Object<'py>)>> {
    let py = labelled.py();
    if let Ok(dict) = labelled.cast_exact::<PyDict>() {
        return Ok(dict.iter().collect());
    }
    let is_vector = labelled
        .getattr_opt("ndim")?
        .map(|ndim| ndim.eq(1))
        .transpose()?
        == Some(true);
    if !(labelled.cast::<PyMapping>().is_ok() || is_vector && labelled.hasattr("items")?) {
        return Err(bad_type(expected, labelled));
    }
    let pairs = labelled.call_method0(intern!(py, "items"))?.try_iter()?;
    pairs.map(|pair| pair?.extract()).collect()
}

/// `rewards` has the reward of each pair of a state and an action that has one.
pub(super) fn read<'py>(
    transitions: &Object<'py>,
    rewards: Option<&Bound<'py, PyDict>>,
    has_choices: bool,
) -> PyResult<Found<'py>> {
    let (py, listed) = (transitions.py(), items(transitions, "a dict by state")?);
    let mut found = Found {
        states: PyDict::new(py),
        endings: Vec::new(),
        rows: Vec::new(),
        targets: Vec::new(),
        probabilities: Vec::new(),
        rewards: Vec::new(),
        terminal: Vec::new(),
    };
    listed
        .iter()
        .try_for_each(|(state, _)| found.number(state).map(drop))?;
    for (index, (state, given)) in listed.iter().enumerate() {
        py.check_signals()?;
        let locate =
            |error, action: Option<&str>| located(py, error, place(&state.to_string(), action));
        if !has_choices {
            found.outcomes(given).map_err(|error| locate(error, None))?;
            if found.rows.last().map_or(0, |row| row.entries.end) < found.targets.len() {
                found.close_row(index, None);
            }
            continue;
        }
        let actions = items(given, "a dict of actions")
            .map_err(|error| located(py, error, format!("state {state}")));
        for (action, outcomes) in actions? {
            let name: Arc<str> = action.str()?.to_str()?.into();
            let reward = rewards
                .map(|rewards| rewards.get_item((state, &action)))
                .transpose()?;
            found
                .action(&outcomes, reward)
                .map_err(|error| locate(error, Some(&name)))?;
            found.close_row(index, Some(name));
        }
    }
    found.number_endings();
    Ok(found)
}

impl<'py> Found<'py> {
    fn number(&self, state: &Object<'py>) -> PyResult<u32> {
        if let Some(index) = self.states.get_item(state)? {
            return index.extract();
        }
        let index = self.states.len();
        self.states.set_item(state, index)?;
        Ok(index as u32)
    }

    fn outcomes(&mut self, outcomes: &Object<'py>) -> PyResult<()> {
        for (next, probability) in items(
            outcomes,
            "a dict from the next states to their probabilities",
        )? {
            self.targets.push(self.number(&next)?);
            self.probabilities.push(numbers::read(&probability)?);
        }
        Ok(())
    }

    /// The outer `reward` is absent if the process was given none, and the inner if this action was.
    fn action(
        &mut self,
        outcomes: &Object<'py>,
        reward: Option<Option<Object<'py>>>,
    ) -> PyResult<()> {
        if !(outcomes.is_instance_of::<PyList>() || outcomes.is_instance_of::<PyTuple>()) {
            if let Some(given) = reward {
                let zero = || Ok(BigRational::default().into());
                self.rewards
                    .push(given.as_ref().map_or_else(zero, numbers::read)?);
            }
            return self.outcomes(outcomes);
        }
        for outcome in outcomes.try_iter()? {
            let fields = outcome?
                .extract::<[Object; 4]>()
                .ok()
                .filter(|_| reward.is_none());
            let [probability, next, reward, is_terminal] = fields.ok_or_else(|| {
                bad_value("a list of outcomes holds (probability, next state, reward, terminated), and takes no other rewards")
            })?;
            if is_terminal.is_truthy()? {
                self.terminal.push(self.targets.len());
            }
            self.targets.push(self.number(&next)?);
            self.probabilities.push(numbers::read(&probability)?);
            self.rewards.push(numbers::read(&reward)?);
        }
        Ok(())
    }

    /// Makes a row of all that was read since the last.
    fn close_row(&mut self, state: usize, name: Option<Arc<str>>) {
        let (entry, reward) = self
            .rows
            .last()
            .map_or((0, 0), |row| (row.entries.end, row.rewards.end));
        let (entries, rewards) = (entry..self.targets.len(), reward..self.rewards.len());
        self.rows.push(Row {
            state,
            name,
            entries,
            rewards,
        });
    }

    fn number_endings(&mut self) {
        let mut numbers = HashMap::new();
        for &place in &self.terminal {
            let state = self.targets[place];
            self.targets[place] = *numbers.entry(state).or_insert_with(|| {
                self.endings.push(state);
                (self.states.len() + self.endings.len() - 1) as u32
            });
        }
    }

    pub(super) fn list(&self, has_choices: bool, normalize: bool) -> PyResult<Listed> {
        let py = self.states.py();
        let name = |state: Object| Ok(state.str()?.to_str()?.to_owned());
        let mut names = self
            .states
            .keys()
            .iter()
            .map(name)
            .collect::<PyResult<Vec<_>>>()?;
        for &state in &self.endings {
            names.push(format!("ended in {}", names[state as usize]));
        }
        let mut listed = Listed::new(names.len(), names, has_choices, normalize)?;
        for row in &self.rows {
            let rewards = &self.rewards[row.rewards.clone()];
            let added = ListedRow {
                state: row.state,
                name: row.name.as_ref(),
                targets: &self.targets[row.entries.clone()],
                probabilities: Numbers::Mixed(&self.probabilities[row.entries.clone()]),
                rewards: (!rewards.is_empty()).then_some(Numbers::Mixed(rewards)),
            };
            let action = row.name.as_deref().unwrap_or_default();
            listed
                .push(py, added)
                .map_err(|error| listed.locate(py, error, row.state, action))?;
        }
        Ok(listed)
    }
}
