//! Markov chains and decision processes. The Python side keeps the states, and asks by their indices.

mod dicts;
mod listed;
mod matrices;

use std::path::PathBuf;
use std::sync::Arc;

use oddsmith::markov::format::{self, Dynamics};
use oddsmith::markov::limits::MAX_FILE;
use oddsmith::markov::{Class, Goal};
use oddsmith_ask::Question;
use oddsmith_ask::chain::{
    Absorption, After, Answer, Assumptions, ByClass, Export, Length, Policy,
};
use oddsmith_ask::chain::{Quantile, Reach, Rewards, Source, Start, StateValues, Stationary};
use oddsmith_ask::chain::{Steps, Target, Visits};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyString};

use self::listed::{Listed, distribution};
use self::matrices::ActionArrays;
use crate::arguments::{Arguments, missing, read_text};
use crate::error::{OrRaise, bad_value, located};
use crate::json;
use crate::numbers::{self, Exact};
use crate::watch::detached;

type Fields<'py> = PyResult<Bound<'py, PyDict>>;

/// The states of a class, whether it is closed, and its period.
type PlainClass = (Vec<usize>, bool, Option<usize>);

/// A chain or decision process on the states `0..n`.
#[pyclass(frozen, module = "oddsmith._native")]
pub(crate) struct Model(Origin);

enum Origin {
    File(Arc<format::Model>),
    Listed(Box<Listed>),
}

impl From<Listed> for Model {
    fn from(listed: Listed) -> Self {
        Self(Origin::Listed(Box::new(listed)))
    }
}

impl Model {
    fn model(&self, py: Python<'_>) -> PyResult<&Arc<format::Model>> {
        match &self.0 {
            Origin::File(model) => Ok(model),
            Origin::Listed(listed) => listed.model(py),
        }
    }

    fn source(&self, py: Python<'_>) -> PyResult<Source> {
        let model = Some(Arc::clone(self.model(py)?));
        Ok(Source {
            model,
            ..Source::default()
        })
    }

    /// The name of one of a file's rewards, a number for each state, or `True` for the model's own.
    fn rewards(&self, request: &Arguments) -> PyResult<Option<Rewards>> {
        request.with("rewards", |rewards| {
            if rewards.is_instance_of::<PyBool>() {
                return self.own_rewards(rewards.py());
            } else if rewards.is_instance_of::<PyString>() {
                return Ok(Rewards::Named(rewards.extract()?));
            }
            let amounts = numbers::read_all(rewards)?.into_iter();
            Ok(Rewards::Listed {
                amounts: Arc::new(amounts.map(|amount| vec![amount.to_fraction()]).collect()),
                is_averaged: false,
            })
        })
    }

    fn own_rewards(&self, py: Python<'_>) -> PyResult<Rewards> {
        let rewards = match &self.0 {
            Origin::File(model) => model.discounted_reward().or_raise()?.map(Rewards::from),
            Origin::Listed(listed) => listed.rewards(py)?,
        };
        let absent =
            || bad_value("give them, or the name of those of a file, when the process is made");
        rewards.ok_or_else(absent)
    }

    /// Bounds on the discounted total of a process's own rewards, if its floats can prove them.
    fn discounted_bounds<'py>(
        &self,
        request: &Arguments<'py>,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let has_own_rewards = request
            .object("rewards")
            .is_some_and(|given| given.is_instance_of::<PyBool>());
        let (Origin::Listed(listed), true) = (&self.0, has_own_rewards) else {
            return Ok(None);
        };
        let settings = (
            request.get::<Goal>("goal")?,
            request.fraction("discount")?,
            request.get("digits")?,
        );
        let (Some(goal), Some(discount), Some(digits)) = settings else {
            return Ok(None);
        };
        let (py, target) = (request.py(), request.or_default("target")?);
        let Some(mut found) = listed.discounted_bounds(py, goal, &target, &discount, digits)?
        else {
            return Ok(None);
        };
        let mut assumptions = Assumptions::default();
        assumptions.goal = Some(goal);
        if let Some(Start::Drawn(start)) = start(request)? {
            let only = start.outcomes().find(|&&state| state < found.len());
            let (1, Some(&only)) = (start.outcomes().len(), only) else {
                return Ok(None);
            };
            assumptions.start = Some(listed.name(only));
            found = vec![found.swap_remove(only)];
        }
        let (values, policy): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let fields = PyDict::new(py);
        fields.set_item("assumptions", json::write(py, &assumptions)?)?;
        fields.set_item("values", values.to_python(py)?)?;
        fields.set_item("policy", policy)?;
        Ok(Some(fields))
    }
}

fn target(request: &Arguments) -> PyResult<Target> {
    optional_target(request)?.ok_or_else(|| missing("target"))
}

fn optional_target(request: &Arguments) -> PyResult<Option<Target>> {
    request.with("target", |states| states.extract().map(Target::States))
}

/// Reads a list of states and a list of their probabilities.
fn start(request: &Arguments) -> PyResult<Option<Start>> {
    request.with("start", |start| {
        let (states, chances): (Vec<usize>, Bound<'_, PyAny>) = start.extract()?;
        let entries = distribution(&numbers::read_all(&chances)?)?;
        let state = |&entry: &usize| states.get(entry).copied().unwrap_or(usize::MAX);
        Ok(Start::Drawn(entries.map(state)))
    })
}

/// Answers a question, and lets `fill` add the result to the fields that every answer has.
fn ask<'py, T: Send>(
    py: Python<'py>,
    question: impl Question<Answer = Answer<T>> + Sync,
    fill: impl FnOnce(&Bound<'py, PyDict>, T) -> PyResult<()>,
) -> Fields<'py> {
    let answer = detached(py, |context| question.answer(context))?;
    let fields = PyDict::new(py);
    let assumptions = json::write(py, &answer.assumptions)?;
    fields.set_item(intern!(py, "assumptions"), assumptions)?;
    fill(&fields, answer.result)?;
    Ok(fields)
}

fn state_values<V: Exact>(fields: &Bound<'_, PyDict>, result: StateValues<V>) -> PyResult<()> {
    let py = fields.py();
    fields.set_item(intern!(py, "values"), result.values.to_python(py)?)?;
    if let Some(variances) = result.variances {
        fields.set_item("variances", variances.to_python(py)?)?;
    }
    policy(fields, result.policy)
}

fn policy(fields: &Bound<'_, PyDict>, policy: Option<Policy>) -> PyResult<()> {
    let Some(policy) = policy else {
        return Ok(());
    };
    fields.set_item(
        "policy",
        Vec::from_iter(policy.actions.iter().map(format::Action::index)),
    )?;
    fields.set_item("plan", policy.indices_by_turns_left)
}

fn by_class(fields: &Bound<'_, PyDict>, result: ByClass) -> PyResult<()> {
    fields.set_item("first_states", result.first_states)?;
    fields.set_item("lists", result.lists.to_python(fields.py())?)
}

#[pymethods]
impl Model {
    /// A chain from one matrix, or a decision process from those of its actions. There are `names` for
    /// all states, or for none.
    #[staticmethod]
    fn from_matrices(
        py: Python<'_>,
        states: usize,
        names: Option<Vec<String>>,
        actions: Bound<'_, PyAny>,
        has_choices: bool,
        normalize: bool,
    ) -> PyResult<Self> {
        let mut listed = Listed::new(states, names.unwrap_or_default(), has_choices, normalize)?;
        for (index, arrays) in actions.try_iter()?.enumerate() {
            arrays?
                .extract::<ActionArrays>()?
                .list(py, index, &mut listed)?;
        }
        Ok(listed.into())
    }

    /// A model from nested dicts, its states, and for each further state the one in which it ends play.
    #[staticmethod]
    fn from_dicts<'py>(
        transitions: &Bound<'py, PyAny>,
        rewards: Option<&Bound<'py, PyDict>>,
        has_choices: bool,
        normalize: bool,
    ) -> PyResult<(Self, Bound<'py, PyList>, Vec<u32>)> {
        let found = dicts::read(transitions, rewards, has_choices)?;
        let listed = found.list(has_choices, normalize)?;
        Ok((listed.into(), found.states.keys(), found.endings))
    }

    #[staticmethod]
    fn open(path: PathBuf, request: Arguments) -> PyResult<Self> {
        let py = request.py();
        let source = Source {
            text: read_text(py, &path, MAX_FILE)?,
            repair: request.or_default("repair")?,
            transpose: request.or_default("transpose")?,
            form: request.parsed("form")?,
            model: None,
        };
        let model =
            detached(py, |_| source.read()).map_err(|error| located(py, error, path.display()))?;
        Ok(Self(Origin::File(Arc::new(model))))
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        Ok(self.model(py)?.names().collect())
    }

    /// The names of each state's actions, or `None` for a chain.
    fn actions(&self, py: Python<'_>) -> PyResult<Option<Vec<Vec<String>>>> {
        let Dynamics::Process(process) = self.model(py)?.dynamics() else {
            return Ok(None);
        };
        let names = |state| {
            process
                .actions(state)
                .map(|(action, _)| action.to_string())
                .collect()
        };
        Ok(Some(process.states().map(names).collect()))
    }

    fn repairs(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        Ok(self.model(py)?.repairs().to_vec())
    }

    fn select(&self, py: Python<'_>, name: &str) -> PyResult<Vec<usize>> {
        self.model(py)?.select(name).map(Vec::from_iter).or_raise()
    }

    fn export(&self, request: Arguments) -> PyResult<String> {
        let question = Export {
            source: self.source(request.py())?,
            format: request.required("format")?,
        };
        Ok(detached(request.py(), |context| question.answer(context))?
            .result
            .text)
    }

    fn classes(&self, py: Python<'_>) -> PyResult<Vec<PlainClass>> {
        let model = self.model(py)?;
        let classes = py.detach(|| match model.dynamics() {
            Dynamics::Chain(chain) => chain.classes(),
            Dynamics::Process(process) => process.classes(),
        });
        let plain = |class: Class<'_, usize>| {
            (
                class.states.into_iter().copied().collect(),
                class.closed,
                class.period,
            )
        };
        Ok(classes.into_iter().map(plain).collect())
    }

    fn stationary<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let (source, digits) = (self.source(request.py())?, request.get("digits")?);
        ask(request.py(), Stationary { source, digits }, by_class)
    }

    fn absorption<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let (source, digits) = (self.source(request.py())?, request.get("digits")?);
        ask(request.py(), Absorption { source, digits }, by_class)
    }

    fn reach<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let question = Reach {
            source: self.source(request.py())?,
            target: target(&request)?,
            from: start(&request)?,
            turns: request.get("turns")?,
            goal: request.get("goal")?,
            digits: request.get("digits")?,
        };
        ask(request.py(), question, state_values)
    }

    fn steps<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        if let Some(fields) = self.discounted_bounds(&request)? {
            return Ok(fields);
        }
        let question = Steps {
            source: self.source(request.py())?,
            target: optional_target(&request)?,
            from: start(&request)?,
            reward: self.rewards(&request)?,
            variance: request.or_default("variance")?,
            goal: request.get("goal")?,
            discount: request.fraction("discount")?,
            digits: request.get("digits")?,
        };
        ask(request.py(), question, state_values)
    }

    fn visits<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let (source, from, digits) = (
            self.source(request.py())?,
            start(&request)?,
            request.get("digits")?,
        );
        ask(
            request.py(),
            Visits {
                source,
                from,
                digits,
            },
            state_values,
        )
    }

    fn after<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let question = After {
            source: self.source(request.py())?,
            from: start(&request)?,
            turns: request.required("turns")?,
            digits: request.get("digits")?,
        };
        ask(request.py(), question, state_values)
    }

    fn length<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let question = Length {
            source: self.source(request.py())?,
            from: start(&request)?,
            target: target(&request)?,
            goal: request.get("goal")?,
            turns: request.required("turns")?,
            digits: request.get("digits")?,
        };
        ask(request.py(), question, |fields, result| {
            fields.set_item("values", result.chances.to_python(fields.py())?)
        })
    }

    fn quantile<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let question = Quantile {
            source: self.source(request.py())?,
            from: start(&request)?,
            target: target(&request)?,
            goal: request.get("goal")?,
            chance: (request.fraction("probability")?).ok_or_else(|| missing("probability"))?,
            digits: None,
        };
        ask(request.py(), question, |fields, result| {
            fields.set_item("turns", result.turns.to_python(fields.py())?)
        })
    }
}
