//! Markov chains and decision processes. The Python side keeps the states, and asks by their indices.

mod build;

use std::path::PathBuf;
use std::sync::Arc;

use oddsmith::markov::Class;
use oddsmith::markov::format::{self, Dynamics};
use oddsmith::markov::limits::MAX_FILE;
use oddsmith_ask::Question;
use oddsmith_ask::chain::{Absorption, After, Answer, ByClass, Export, Length, Policy};
use oddsmith_ask::chain::{Quantile, Reach, Rewards, Source, Start, StateValues, Stationary};
use oddsmith_ask::chain::{Steps, Target, Visits};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyIterator, PyString};

use self::build::{Builder, distribution};
use crate::arguments::{Arguments, missing, read_text};
use crate::error::{OrRaise, bad_value, located};
use crate::json;
use crate::numbers::{self, Exact};
use crate::watch::detached;

type Fields<'py> = PyResult<Bound<'py, PyDict>>;

/// A chain or decision process on the states `0..n`.
#[pyclass(frozen, module = "oddsmith._native")]
pub(crate) struct Model {
    model: Arc<format::Model>,
    rewards: Option<Rewards>,
}

impl Model {
    fn source(&self) -> Source {
        let model = Some(Arc::clone(&self.model));
        Source {
            model,
            ..Source::default()
        }
    }

    /// The name of one of a file's rewards, a number for each state, or `True` for the model's own.
    fn rewards(&self, request: &Arguments) -> PyResult<Option<Rewards>> {
        request.with("rewards", |rewards| {
            if rewards.is_instance_of::<PyBool>() {
                return self.own_rewards();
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

    fn own_rewards(&self) -> PyResult<Rewards> {
        let named = self
            .model
            .discounted_reward()
            .or_raise()?
            .map(Rewards::from);
        let absent =
            || bad_value("give them, or the name of those of a file, when the process is made");
        self.rewards.clone().or(named).ok_or_else(absent)
    }
}

fn target(request: &Arguments) -> PyResult<Target> {
    request.required("target").map(Target::States)
}

/// Reads a list of states and a list of their probabilities.
fn start(request: &Arguments) -> PyResult<Option<Start>> {
    request.with("start", |start| {
        let (states, chances): (Vec<usize>, Bound<'_, PyAny>) = start.extract()?;
        let entries = distribution(&numbers::read_all(&chances)?, false)?;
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
    fields.set_item("assumptions", json::write(py, &answer.assumptions)?)?;
    fill(&fields, answer.result)?;
    Ok(fields)
}

fn state_values<V: Exact>(fields: &Bound<'_, PyDict>, result: StateValues<V>) -> PyResult<()> {
    fields.set_item("values", result.values.to_python(fields.py())?)?;
    fields.set_item("variances", result.variances.to_python(fields.py())?)?;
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
    #[new]
    fn new(
        names: Vec<String>,
        states: Bound<'_, PyIterator>,
        has_choices: bool,
        normalize: bool,
    ) -> PyResult<Self> {
        let (model, rewards) = Builder::new(names, states, normalize).build(has_choices)?;
        Ok(Self {
            model: Arc::new(model),
            rewards,
        })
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
        Ok(Self {
            model: Arc::new(model),
            rewards: None,
        })
    }

    fn names(&self) -> Vec<String> {
        self.model.names().collect()
    }

    /// The names of each state's actions, or `None` for a chain.
    fn actions(&self) -> Option<Vec<Vec<String>>> {
        let Dynamics::Process(process) = self.model.dynamics() else {
            return None;
        };
        let names = |state| {
            process
                .actions(state)
                .map(|(action, _)| action.to_string())
                .collect()
        };
        Some(process.states().map(names).collect())
    }

    fn repairs(&self) -> Vec<String> {
        self.model.repairs().to_vec()
    }

    fn select(&self, name: &str) -> PyResult<Vec<usize>> {
        self.model.select(name).map(Vec::from_iter).or_raise()
    }

    fn export(&self, request: Arguments) -> PyResult<String> {
        let question = Export {
            source: self.source(),
            format: request.required("format")?,
        };
        Ok(detached(request.py(), |context| question.answer(context))?
            .result
            .text)
    }

    /// The states of each class, whether it is closed, and its period.
    fn classes(&self, py: Python<'_>) -> Vec<(Vec<usize>, bool, Option<usize>)> {
        let classes = py.detach(|| match self.model.dynamics() {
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
        classes.into_iter().map(plain).collect()
    }

    fn stationary<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let (source, digits) = (self.source(), request.get("digits")?);
        ask(request.py(), Stationary { source, digits }, by_class)
    }

    fn absorption<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let (source, digits) = (self.source(), request.get("digits")?);
        ask(request.py(), Absorption { source, digits }, by_class)
    }

    fn reach<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let question = Reach {
            source: self.source(),
            target: target(&request)?,
            from: start(&request)?,
            turns: request.get("turns")?,
            goal: request.get("goal")?,
            digits: request.get("digits")?,
        };
        ask(request.py(), question, state_values)
    }

    fn steps<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let question = Steps {
            source: self.source(),
            target: request.get("target")?.map(Target::States),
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
        let (source, from, digits) = (self.source(), start(&request)?, request.get("digits")?);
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
            source: self.source(),
            from: start(&request)?,
            turns: request.required("turns")?,
            digits: request.get("digits")?,
        };
        ask(request.py(), question, state_values)
    }

    fn length<'py>(&self, request: Arguments<'py>) -> Fields<'py> {
        let question = Length {
            source: self.source(),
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
            source: self.source(),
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
